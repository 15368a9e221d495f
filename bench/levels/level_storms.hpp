#pragma once

// The storms that look like levels: many shapes of wiring, and events at random outputs. Each event
// of a state changes it, also when the list starts over.

#include <variant>

#include "levels/dungeon.hpp"
#include "levels/kit.hpp"

namespace lw::bench {

/// Instance `n` is a copy of kit `n % kits.size()`. Outputs and targets are numbered through the
/// instances.
struct KitLevel {
    std::vector<Kit> kits;
    std::uint32_t copies;

    [[nodiscard]] std::uint32_t instances() const {
        return static_cast<std::uint32_t>(kits.size()) * copies;
    }
};

struct LevelEvent {
    /// All but `sensor` and `tick` are states. The payload of an `aim` is the index of a hero.
    enum Kind : std::uint8_t { button, gauge, sensor, aim, tick };

    std::uint32_t output;
    Kind kind;
    double payload;
};

/// A whole number of nanoseconds, so that scene time agrees with a count of ticks.
constexpr double tick_seconds = 1.0 / 64;

struct LevelStorm {
    std::string_view name;
    std::variant<KitLevel, Dungeon> level;
    std::uint32_t outputs;
    std::vector<LevelEvent> events;
};

/// A test can ask for fewer copies of each kit and of the room than the benchmark has.
std::vector<LevelStorm> level_storms(std::uint32_t most_copies = 1'000);

}  // namespace lw::bench
