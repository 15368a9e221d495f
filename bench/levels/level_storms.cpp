#include "levels/level_storms.hpp"

#include <algorithm>

#include "states.hpp"
#include "storms.hpp"

namespace lw::bench {
namespace {

/// An output that the engine drives, with the number of payloads that it can have.
struct Driven {
    std::uint32_t output;
    LevelEvent::Kind kind;
    std::size_t payloads;
};

/// Numbers are quarters below 10, which is about the range of the kits' constants.
constexpr std::size_t quarters = 40;

std::vector<LevelEvent> random_events(const std::vector<Driven>& outputs, Dice& dice) {
    // Too many for a branch predictor to learn, and enough to touch most outputs of a large level.
    const std::size_t count = std::max<std::size_t>(1 << 17, 2 * outputs.size());
    std::vector<LevelEvent> events;
    States states(outputs.size());
    while (events.size() < count) {
        const std::uint32_t n = dice.below(outputs.size());
        const auto [output, kind, payloads] = outputs[n];
        const double choice =
            kind == LevelEvent::sensor ? dice.below(payloads) : states.change(n, payloads, dice);
        const bool is_number = kind == LevelEvent::gauge || kind == LevelEvent::sensor;
        events.push_back({output, kind, is_number ? choice / 4 : choice});
    }
    // The states go back in random order too, or the end of the list would walk through memory.
    states.for_each_changed([&](std::uint32_t n) {
        events.push_back({outputs[n].output, outputs[n].kind, 0});
        std::swap(events.back(), events[count + dice.below(events.size() - count)]);
    });
    return events;
}

LevelStorm kit_storm(std::string_view name, std::uint32_t kits, std::uint32_t copies) {
    const KitLevel level{random_kits(kits), copies};
    const std::uint32_t outputs = level.instances() * Kit::outputs;
    std::vector<Driven> driven;
    for (std::uint32_t output = 0; output < outputs; ++output) {
        const std::uint32_t source = output % Kit::outputs;
        if (source < Kit::first_gauge) {
            driven.push_back({output, LevelEvent::button, 2});
        } else {
            const auto kind = source < Kit::first_sensor ? LevelEvent::gauge : LevelEvent::sensor;
            driven.push_back({output, kind, quarters});
        }
    }
    Dice dice(level_seed());
    return {name, level, outputs, random_events(driven, dice)};
}

Dungeon random_dungeon(std::uint32_t heroes, std::uint32_t rooms, Dice& dice) {
    static constexpr std::array titles = {"Crypt", "Armoury", "Great Hall", "Well", "Library"};
    const auto trap = [&] { return Dungeon::Trap{2 + dice.below(8), 4 + dice.below(16)}; };
    Dungeon level;
    for (std::uint32_t n = 0; n < heroes; ++n) {
        level.heroes.push_back(std::string(dice.pick(Text::names)) + std::to_string(n));
    }
    for (std::uint32_t n = 0; n < rooms; ++n) {
        level.rooms.push_back({std::string(dice.pick(titles)) + ' ' + std::to_string(n),
                               1 + dice.below(99), 4 + dice.below(16), 2 + dice.below(8), trap(),
                               trap()});
    }
    return level;
}

LevelStorm dungeon_storm(std::string_view name, std::uint32_t rooms) {
    using Room = Dungeon::Room;
    constexpr std::uint32_t heroes = 100;
    Dice dice(level_seed());
    LevelStorm storm{name, random_dungeon(heroes, rooms, dice), heroes + rooms * Room::outputs, {}};

    std::vector<Driven> driven;
    driven.reserve(storm.outputs);
    for (std::uint32_t n = 0; n < heroes; ++n) driven.push_back({n, LevelEvent::gauge, quarters});
    for (std::uint32_t first = heroes; first < storm.outputs; first += Room::outputs) {
        driven.push_back({first + Room::lever, LevelEvent::button, 2});
        for (const auto output : {Room::pad0, Room::pad1, Room::trigger0, Room::trigger1}) {
            driven.push_back({first + output, LevelEvent::sensor, quarters});
        }
        for (const auto output : {Room::chest, Room::plate0, Room::plate1}) {
            driven.push_back({first + output, LevelEvent::aim, heroes});
        }
    }
    // An output has an event about as often as a timer lasts, so some timers end and some restart.
    const std::size_t events_a_tick = driven.size() / 16;
    std::size_t played = 0;
    for (const LevelEvent& event : random_events(driven, dice)) {
        storm.events.push_back(event);
        if (++played % events_a_tick == 0) storm.events.push_back({0, LevelEvent::tick, 0});
    }
    return storm;
}

}  // namespace

std::vector<LevelStorm> level_storms(std::uint32_t most_copies) {
    const auto copies = [&](std::uint32_t wanted) { return std::min(wanted, most_copies); };
    return {kit_storm("levels_40x25", 40, copies(25)), kit_storm("levels_500x1", most_kits, 1),
            kit_storm("levels_40x1000", 40, copies(1'000)),
            dungeon_storm("levels_prefabs", copies(500))};
}

}  // namespace lw::bench
