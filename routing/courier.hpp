#pragma once

#include <vector>

#include "observer.hpp"
#include "target.hpp"
#include "tracer.hpp"

namespace lw::detail {

/// Calls the engine's handlers, and reports what goes wrong in them at the pipe that called.
class Courier {
public:
    Courier(const Clock& clock, TextPool& texts, Report& report,
            std::function<void()> ask_for_tidying)
        : report_(report), tracer_(clock, texts, outside_place_, std::move(ask_for_tidying)) {}

    /// Of what is happening now, and so of whatever is queued now.
    Cause cause;
    /// Changes between two waves of one outside call.
    std::uint64_t wave = 0;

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

    void note_emission(const Output& output, Tagged payload) {
        if (is_observed_) show_emission(output, payload);
    }
    [[nodiscard]] bool is_observed() const { return is_observed_; }

    void add_observer(Observer& observer);
    void remove_observer(Observer& observer);
    /// Calls that member of each observer.
    void tell(auto member, const auto&... arguments) const {
        // By index, since an observer may play, and so add another.
        for (std::size_t i = 0; i < observers_.size();) (observers_[i++]->*member)(arguments...);
    }

    void add_witness(Witness& witness);
    void remove_witness(Witness& witness);
    [[nodiscard]] bool is_traced() const { return tracer_.is_on(); }
    /// Null unless it is on.
    [[nodiscard]] Tracer* tracer() { return is_traced() ? &tracer_ : nullptr; }
    [[nodiscard]] std::uint64_t& traced_cause() { return tracer_.cause; }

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
    void show_emission(const Output& output, Tagged payload);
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
    Tracer tracer_;
};

}  // namespace lw::detail
