#pragma once

#include <cstdint>

#include "kit/alarm.hpp"
#include "kit/quantity.hpp"
#include "kit/random.hpp"

// All that play changes in a machine. It is plain data, which a snapshot copies, so keep it small.
namespace lw::machine {

/// Stands for no state, step or variable where the number of one is expected.
constexpr std::uint32_t none = UINT32_MAX;

/// What one machine remembers while it is in an action.
struct Run {
    kit::Time elapsed = 0;  ///< Since it began, but for the time that the machine has rested.
    double seconds = 0;
    kit::Quantity from = {};
    kit::Quantity to = {};
    StoredPayload memory = {};
    Component object = {};
    bool has_begun = false;
    bool has_heard = false;  ///< The event that it listens for.
    /// Of a gradual action. The action finishes within the same tick, so no save needs this.
    bool has_shown_end = false;
};

/// What a track's flow is waiting for.
enum class Awaits : std::uint8_t {
    event,      ///< It has no work, or its action listens to a component.
    nothing,    ///< It goes on as soon as actions can run.
    next_tick,  ///< Its action works in each tick, or it is in a loop that takes no time.
    time,       ///< See `Machine::time_left`.
};

/// Where one track is.
struct Position {
    std::uint32_t state = 0;
    std::uint32_t step = none;
    /// Counts the states entered. Only the events of one call compare it, so no save needs it.
    std::uint32_t visit = 0;
    Awaits awaits = Awaits::event;

    // These, and the places passed, find loops that take no time. They begin anew in each tick, and
    // when time has passed.
    std::uint8_t waits_cut_short = 0;
    std::uint16_t steps_taken = 0;
    kit::Time last_run = 0;
    kit::Time last_tick_end = 0;

    kit::Time delay = 0;  ///< Until the step begins or goes on; see `Machine::time_ahead`.
    Run run = {};
};

/// What a machine has once, however many tracks it has.
struct MachineData {
    kit::Random random;
    kit::Alarm::Data alarm;
    kit::Time counted_until = 0;
    StoredPayload missing;  ///< The name of the component for lack of which it has broken.
    bool is_running = true;
    bool is_broken = false;
};

}  // namespace lw::machine
