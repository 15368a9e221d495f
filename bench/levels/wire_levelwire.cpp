// The levels storms in levelwire: level text, and the public API.

#include <memory>

#include <levelwire/stock.hpp>

#include "implementations.hpp"
#include "levels/level_text.hpp"
#include "rig.hpp"

namespace lw::bench {
namespace {

/// An event, with its handles looked up.
struct Call {
    Component from;
    LevelEvent::Kind kind;
    std::uint32_t hero;
    double number;
};

/// The peers know no blanks, so each sensor emits a 0 before the storm. The memory may have
/// counted those, and so is reset.
void prime(Rig& rig, const KitLevel& level) {
    for (std::uint32_t n = 0; n < level.instances(); ++n) {
        for (std::uint32_t sensor = Kit::first_sensor; sensor < Kit::outputs; ++sensor) {
            const Component from = rig.scene.find(component_name(level, n * Kit::outputs + sensor));
            rig.scene.emit(from, rig.out, 0);
        }
        rig.scene.send(rig.scene.find("Copy" + std::to_string(n) + "/count"), "reset");
    }
}

/// Every trap starts with the first hero as its victim.
void prime(Rig& rig, const Dungeon& level) {
    const Component hero = rig.scene.find("Hero0");
    for (std::size_t n = 0; n < level.rooms.size(); ++n) {
        for (const char* plate : {"/Trap0/Plate", "/Trap1/Plate"}) {
            rig.scene.emit(rig.scene.find("Room" + std::to_string(n) + plate), rig.aim, hero);
        }
    }
}

Pass wire(const auto& level, const std::vector<LevelEvent>& events, bool native_code) {
    const auto rig = std::make_shared<Rig>(native_code);
    stock::define_timer(rig->scene);
    stock::define_group(rig->scene);
    rig->scene.load(rig->scene.read("storm.level.xml", level_text(level)));
    rig->check();
    prime(*rig, level);

    const auto address = [&](const LevelEvent& event) {
        return Call{rig->scene.find(component_name(level, event.output)), event.kind,
                    static_cast<std::uint32_t>(event.payload), event.payload};
    };
    return [rig, heroes = rig->row("Hero"), calls = translated(events, address)] {
        Rig& on = *rig;
        // A table, since a branch between the two would be mispredicted, and the peers have none.
        const std::array numbers = {on.angle, on.out};
        for (const auto& [from, kind, hero, number] : calls) {
            if (kind == LevelEvent::button) {
                on.scene.emit(from, on.pressed, number > 0);
            } else if (kind <= LevelEvent::sensor) {
                on.scene.emit(from, numbers[kind - LevelEvent::gauge], number);
            } else if (kind == LevelEvent::aim) {
                on.scene.emit(from, on.aim, heroes[hero]);
            } else {
                on.scene.tick(tick_seconds);
            }
        }
        on.check();
    };
}

}  // namespace

Pass wire_level_levelwire(const LevelStorm& storm) {
    return std::visit([&](const auto& level) { return wire(level, storm.events, true); },
                      storm.level);
}

Pass wire_level_interpreter(const LevelStorm& storm) {
    return std::visit([&](const auto& level) { return wire(level, storm.events, false); },
                      storm.level);
}

}  // namespace lw::bench
