#include <string>

#include <levelwire/stock.hpp>

#include "kit/optional_number.hpp"

namespace lw::stock {
namespace {

/// A vector that is spelt out already. Emitting a `Vector` would allocate a string for its text.
struct SpeltVector {
    Payload text;
};

}  // namespace
}  // namespace lw::stock

template <>
struct lw::Convert<lw::stock::SpeltVector> {
    static constexpr std::string_view name = Convert<Vector>::name;
    static std::optional<stock::SpeltVector> read(Payload text) { return stock::SpeltVector{text}; }
    static Payload write(stock::SpeltVector vector) { return vector.text; }
};

namespace lw::stock {
namespace {

/// An entity keeps all that it knows in its states.
struct Entity {};

/// The four states of an entity's position, which change together.
struct Position {
    Output<SpeltVector> whole;
    Output<double> x;
    Output<double> y;
    Output<double> z;
    mutable std::string buffer = {};  ///< Kept for its room.

    [[nodiscard]] Vector get(const Scene& scene, Component self) const {
        const auto spelt = scene.state(self, whole);
        return (spelt ? Convert<Vector>::read(spelt->text) : std::nullopt).value_or(Vector());
    }

    void set(Scene& scene, Component self, Vector to) const {
        buffer.clear();
        for (const double coordinate : {to.x, to.y, to.z}) {
            if (!buffer.empty()) buffer += ',';
            Payload(coordinate).append_to(buffer);
        }
        scene.emit_together([&] {
            scene.emit(self, whole, SpeltVector{buffer});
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
    auto type = scene.define<Entity>("entity").plain().replayable().describe(
        "Has an input and a state for each property.");
    const Position position{
        type.state<SpeltVector>("position", std::nullopt, "Where it is, as \"x,y,z\"."),
        type.state<double>("x", std::nullopt, "A part of `position`."),
        type.state<double>("y", std::nullopt, "A part of `position`."),
        type.state<double>("z", std::nullopt, "A part of `position`.")};

    type.property<Vector>("position", {}, "Where it is at first, unless it has a transform.");
    for (const char* axis : {"x", "y", "z"})
        type.property<kit::OptionalNumber>(axis, {}, "Replaces that part of `position`, if given.");
    type.factory([&scene, position](const Properties& given) {
        position.set(scene, given.self(), first_position(given));
        given.for_each_name([&](std::string_view name) {
            if (name == "transform") return;
            given.add_input(name);
            given.add_state(name, given.get<std::string_view>(name));
        });
        return Entity();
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
            Vector to = position.get(scene, self);
            to.*member = coordinate;
            position.set(scene, self, to);
        };
        type.input(name, move, "Moves it along one axis.");
    }
}

}  // namespace lw::stock
