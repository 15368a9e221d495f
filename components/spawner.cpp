#include <fmt/format.h>

#include <levelwire/stock.hpp>

#include "kit/messages.hpp"

namespace lw::stock {
namespace {

struct Spawner {
    Component self;
    Prefab prefab;
    std::int64_t count;
};

bool is_possible_count(const Scene& scene, std::int64_t count) {
    return count >= 0 && static_cast<std::uint64_t>(count) <= scene.limits().components;
}

std::string possible_counts(const Scene& scene) {
    return fmt::format("it must be from 0 to the scene's limit of {} components",
                       fmt::group_digits(scene.limits().components));
}

}  // namespace

void define_spawner(Scene& scene) {
    const auto make = [&scene](const Properties& given) {
        const auto count = given.get<std::int64_t>("count");
        if (!is_possible_count(scene, count)) given.refuse("count", possible_counts(scene));
        return Spawner{given.self(), given.prefab("prefab"), count};
    };
    auto type = scene.define<Spawner>("spawner", make)
                    .plain()
                    .replayable()
                    .describe("Makes instances of a prefab.");
    const auto last_spawned =
        type.event<Component>("last_spawned", "The instance that it has just made.");

    const auto spawn_many = [&scene, last_spawned](const Spawner& spawner, std::int64_t count) {
        if (!spawner.prefab) return scene.warn("this spawner has no prefab");
        if (!is_possible_count(scene, count)) {
            return scene.warn(fmt::format("{} cannot make {} instances: {}",
                                          kit::called(scene, spawner.self), count,
                                          possible_counts(scene)));
        }
        for (; count > 0; --count) {
            const Component made = scene.spawn(spawner.prefab);
            // The scene has said why, and would say the same of the rest.
            if (!made) return;
            scene.emit(spawner.self, last_spawned, made);
        }
    };
    type.required_property<std::string>("prefab",
                                        "What it makes. Its other properties are the arguments.")
        .property<std::int64_t>("count", 1, "How many instances `spawn` makes.")
        .input(
            "spawn", [spawn_many](const Spawner& spawner) { spawn_many(spawner, spawner.count); },
            "Makes `count` instances, where the spawner is.")
        .input("spawn_many", spawn_many, "Makes as many instances as the payload says.")
        .input(
            "despawn", [&scene](Component /*self*/, Component doomed) { scene.destroy(doomed); },
            "Destroys the component in the payload.")
        .cumulative("spawn")
        .cumulative("spawn_many");
}

}  // namespace lw::stock
