#pragma once

#include <levelwire/machine.hpp>

#include "machine_data.hpp"

namespace lw::machine {

class Machine;

/// Thrown by an action that cannot be done. It stops the machine.
struct Fault {
    std::string message;
    std::string hint = {};
    /// The name of a component that is not there. If that comes, the machine goes on.
    std::string missing = {};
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
    bool takes_frame_time = false;
    /// Whether it must begin again if its `object` is replaced while it waits for the event.
    bool is_lost_with_object = false;
    std::string object_name;    ///< Of its `object`, or "" for the owner.
    std::string awaited_event;  ///< Of its `object`.
    std::string spawned_name;   ///< What it calls the instance that it spawns.
    std::string summary;        ///< For a chart.
};

}  // namespace lw::machine
