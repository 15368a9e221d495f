#pragma once

#include <levelwire/machine.hpp>

#include "kit/dependents.hpp"
#include "kit/quantity.hpp"
#include "kit/time.hpp"

namespace lw::machine {

class Machine;

/// Thrown by an action that cannot be done. It stops the machine.
struct Fault {
    std::string message;
    std::string hint = {};
    /// The name of a component that is not there. If that comes, the machine goes on.
    std::string missing = {};
};

/// What one machine remembers while it is in an action.
struct Run {
    // In saves.
    bool has_begun = false;
    kit::Time elapsed = 0;  ///< Since it began, but for the time that the machine has rested.
    double seconds = 0;
    kit::Quantity from = {};
    kit::Quantity to = {};
    std::string memory = {};
    Component object = {};
    bool has_heard = false;  ///< The event that it listens for.

    // Made again after a restore.
    Field field = {};
    Connection listening = {};
    kit::Dependents::Entry object_entry = {};  ///< While it listens.

    bool has_shown_end = false;  ///< Of a gradual action.
    /// How much of the rest of the tick an action has used, if it finishes ahead of scene time.
    kit::Time time_used = 0;
};

/// A node of a flow. All machines with its graph share it, so it never changes.
class Action {
public:
    // Besides an output pin, `step` may give one of these.
    static constexpr std::size_t next_frame = SIZE_MAX;
    static constexpr std::size_t when_heard = SIZE_MAX - 1;

    Action() = default;
    Action(const Action&) = delete;
    Action& operator=(const Action&) = delete;
    virtual ~Action() = default;

    /// Finds the `object`, and reads what is read only once.
    virtual void begin(Machine& /*machine*/, Run& /*run*/) const {}
    /// How long after `begin` the first `step` comes.
    [[nodiscard]] virtual kit::Time duration(const Run& run) const {
        return kit::to_time(run.seconds);
    }
    /// Called whenever some of the duration has passed, if the action `is_gradual`.
    virtual void show_progress(Machine& /*machine*/, Run& /*run*/) const {}
    /// Gives the pin that it has finished on, or says when to call it again.
    virtual std::size_t step(Machine& /*machine*/, Run& /*run*/) const { return 0; }

    [[nodiscard]] virtual bool may_take(std::size_t /*pin*/) const { return may_finish; }

    std::size_t pins = 1;
    bool may_finish = true;
    bool needs_owner = false;
    bool is_gradual = false;
    /// Whether it must begin again if its `object` is replaced while it waits for the event.
    bool is_lost_with_object = false;
    std::string object_name;    ///< Of its `object`, or "" for the owner.
    std::string awaited_event;  ///< Of its `object`.
    std::string summary;        ///< For a chart.
};

}  // namespace lw::machine
