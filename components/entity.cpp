#include <levelwire/stock.hpp>

namespace lw::stock {
namespace {

/// The states hold the only copy.
struct Position {
    Output<Vector> whole;
    Output<double> x;
    Output<double> y;
    Output<double> z;

    void set(Scene& scene, Component self, Vector to) const {
        to.w = 0;
        scene.emit_together([&] {
            scene.emit(self, whole, to);
            scene.emit(self, x, to.x);
            scene.emit(self, y, to.y);
            scene.emit(self, z, to.z);
        });
    }
};

Vector first_position(const Properties& given) {
    if (given.has("transform")) return given.transform().position;
    const auto position = given.get<Vector>("position");
    if (position.w != 0 && position.w != 1)
        given.refuse("position", "it has four numbers; write three, with a point for decimals");
    const Vector point{given.get("x", position.x), given.get("y", position.y),
                       given.get("z", position.z)};
    // In a prefab, `position` has been moved with the instance already.
    return given.has("position") ? point : given.transform() * point;
}

}  // namespace

void define_entity(Scene& scene) {
    auto type = scene.define<Component>("entity").replayable().describe(
        "Has an input and a state for each property.");
    const Position position{
        type.state<Vector>("position", std::nullopt, "Where it is, as \"x,y,z\"."),
        type.state<double>("x", std::nullopt, "A part of `position`."),
        type.state<double>("y", std::nullopt, "A part of `position`."),
        type.state<double>("z", std::nullopt, "A part of `position`.")};

    type.property<Vector>("position", {}, "Where it is at first, unless it has a transform.");
    type.factory([&scene, position](const Properties& given) {
        position.set(scene, given.self(), first_position(given));
        for (const std::string_view name : given.names()) {
            if (name == "transform") continue;
            given.add_input(name);
            given.add_state(name, given.get<std::string_view>(name));
        }
        return given.self();
    });

    type.added_inputs([&scene](Component self, std::string_view name, Payload payload) {
        scene.emit(self, name, payload);
    });
    // Play may have moved it along one axis, and a reload along another.
    type.on_restore([&scene, position](Component self, const SavedData& /*data*/) {
        const auto along = [&](Output<double> axis) { return scene.state(self, axis).value_or(0); };
        position.set(scene, self, {along(position.x), along(position.y), along(position.z)});
    });
    type.input(
        "position",
        [&scene, position](Component self, Vector to) { position.set(scene, self, to); },
        "Moves it.");
    for (const auto& [name, axis] :
         {std::pair("x", &Vector::x), {"y", &Vector::y}, {"z", &Vector::z}}) {
        const auto move = [&scene, position, member = axis](Component self, double coordinate) {
            Vector to = scene.state(self, position.whole).value_or(Vector());
            to.*member = coordinate;
            position.set(scene, self, to);
        };
        type.input(name, move, "Moves it along one axis.");
    }
}

}  // namespace lw::stock
