#pragma once

#include <levelwire/machine.hpp>

#include "kit/quantity.hpp"
#include "kit/time.hpp"

namespace lw::machine {

class Machine;

/// Thrown by an action that cannot be done. It stops the machine.
struct Fault {
    std::string message;
    std::string hint = {};
};

/// What one machine remembers while it is in an action.
struct Run {
    // In saves.
    bool has_begun = false;
    kit::Time elapsed = 0;
    double seconds = 0;
    kit::Quantity from = {};
    kit::Quantity to = {};
    std::string memory = {};
    Component object = {};
    bool has_heard = false;  ///< The event that it listens for.

    // Made again after a restore.
    Field field = {};
    Connection listening = {};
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
    /// `elapsed` includes this frame.
    virtual std::size_t step(Machine& machine, Run& run) const = 0;

    [[nodiscard]] virtual bool may_take(std::size_t /*pin*/) const { return may_finish; }

    std::size_t pins = 1;
    bool may_finish = true;
    bool needs_owner = false;
    std::string awaited_event;  ///< Of its `object`.
    std::string summary;        ///< For a chart.
};

}  // namespace lw::machine
