#pragma once

#include <vector>

#include "script.hpp"
#include "target.hpp"

namespace lw::detail {

/// Sees what passes between components and scripts.
class Observer {
public:
    virtual void emitted(const Output& output, Tagged payload) = 0;
    virtual void delivered(const Binding& binding, Tagged payload) = 0;

protected:
    ~Observer() = default;
};

/// Calls the engine's handlers, and reports what goes wrong in them at the pipe that called.
class Courier {
public:
    explicit Courier(Report& report) : report_(report) {}

    /// Of what is happening now, and so of whatever is queued now.
    Cause cause;

    [[nodiscard]] Target target_for(Endpoint& endpoint, const InputChannel& input) {
        if (input.number == 0) add_inlet(input);
        return {endpoint, endpoint.generation(), input.number};
    }
    [[nodiscard]] Target no_target() { return Target(nobody_, 0, 0).cut(); }

    /// Null while there are observers, which a list must not bypass.
    [[nodiscard]] const Inlet* lasting_inlet(Target target) const {
        return is_observed_ ? nullptr : &inlets_[target.input()];
    }

    LEVELWIRE_INLINE void deliver(NodeRef pipe, Tagged payload) {
        cause.pipe.script = pipe.script;
        guard([&] { deliver_unguarded(*pipe.cell, inlets_[Target(*pipe.cell).input()], payload); });
    }

    /// For a pipe of `cause.pipe.script`, as the last thing inside `guard`.
    LEVELWIRE_INLINE void deliver_unguarded(Value& pipe, const Inlet& inlet, Tagged payload) {
        const Target target(pipe);
        if (!target.is_valid()) [[unlikely]]
            return;
        cause.pipe.cell = &pipe;
        return inlet.call(inlet.handler, target.endpoint(), payload);
    }

    LEVELWIRE_INLINE void guard(auto deliver) {
        try {
            deliver();
        } catch (...) {
            if (!cause.pipe) throw;
            report_exception();
        }
        cause.pipe.cell = nullptr;
    }

    /// Delivers with no pipe of its own, to a component that is alive.
    void send(const Binding& binding, Tagged payload);

    /// The input whose handler is running.
    [[nodiscard]] Binding receiving() const;
    void report_refusal(Tagged payload);

    void note_emission(const Output& output, Tagged payload) const {
        if (is_observed_) show_emission(output, payload);
    }
    [[nodiscard]] bool is_observed() const { return is_observed_; }

    void add_observer(Observer& observer);
    void remove_observer(Observer& observer);

    /// Reports at the pipe that is delivering, and then once for that pipe.
    void report(Code code, std::string message, std::string hint = {});
    /// Nothing if that pipe has had its report.
    std::optional<Where> place_for(Code code);
    /// Where such reports are placed when no pipe is delivering.
    void set_outside_place(Where where) { outside_place_ = where; }

private:
    void add_inlet(const InputChannel& input);
    void point_inlets();
    Inlet inlet_for(const InputChannel& input);
    static void call_observed(void* courier, Recipient& to, Tagged payload);
    void show_emission(const Output& output, Tagged payload) const;
    void report_exception();

    bool is_observed_ = false;
    /// By the inputs' numbers, which start at 1. With observers, each leads to `call_observed`.
    std::vector<Inlet> inlets_{{}};
    std::vector<const InputChannel*> inputs_{nullptr};
    Endpoint nobody_;
    const Binding* sent_to_ = nullptr;
    Report& report_;
    std::vector<Observer*> observers_;
    Where outside_place_;
};

}  // namespace lw::detail
