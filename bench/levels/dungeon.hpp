#pragma once

// A level of nested prefabs with ports, timers, groups, text and computed links. The prefabs are in
// level_text.cpp; this says how they are placed.

#include <cstdint>
#include <string>
#include <vector>

namespace lw::bench {

/// Outputs and targets are numbered through the heroes first, and then through the rooms. A hero's
/// one output is the armor. Times are in ticks.
struct Dungeon {
    static constexpr std::uint32_t targets_a_hero = 2;

    struct Trap {
        std::uint32_t damage;
        std::uint32_t reload_ticks;
    };

    struct Room {
        /// The peers' engine reports a timer's end as an output too. The scripts in peers/ list
        /// their handlers in this order.
        enum Output : std::uint8_t {
            pad0,
            pad1,
            lever,
            chest,
            trigger0,
            plate0,
            trigger1,
            plate1,
            reload0,
            reload1,
            gate_timer,
            alarm_timer,
            outputs
        };
        enum Target : std::uint8_t { lamp0, lamp1, lamp2, sign, gate, spikes0, spikes1, targets };

        std::string title;
        std::uint32_t gold;
        std::uint32_t gate_ticks;
        std::uint32_t alarm_ticks;
        Trap left;
        Trap right;
    };

    std::vector<std::string> heroes;
    std::vector<Room> rooms;
};

}  // namespace lw::bench
