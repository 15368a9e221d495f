#include <levelwire/stock.hpp>

namespace lw::stock {
namespace {

struct Spawner {
    Component self;
    Prefab prefab;
};

}  // namespace

void define_spawner(Scene& scene) {
    const auto make = [](const Properties& given) {
        return Spawner{given.self(), given.prefab("prefab")};
    };
    auto type = scene.define<Spawner>("spawner", make)
                    .plain()
                    .replayable()
                    .describe("Makes instances of a prefab.");
    const auto last_spawned =
        type.event<Component>("last_spawned", "The instance that it has just made.");

    const auto spawn = [&scene, last_spawned](const Spawner& spawner) {
        if (!spawner.prefab) return scene.warn("this spawner has no prefab");
        if (const Component made = scene.spawn(spawner.prefab))
            scene.emit(spawner.self, last_spawned, made);
    };
    type.required_property<std::string>("prefab",
                                        "What it makes. Its other properties are the arguments.")
        .input("spawn", spawn, "Makes an instance, where the spawner is.")
        .input(
            "despawn", [&scene](Component /*self*/, Component doomed) { scene.destroy(doomed); },
            "Destroys the component in the payload.");
}

}  // namespace lw::stock
