#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/limits.hpp>

#include "queue.hpp"
#include "report.hpp"
#include "tracer.hpp"

namespace lw::detail {

/// Calls the engine's handlers, and reports what goes wrong in them at the pipe that called.
class Deliverer {
public:
    Deliverer(Scripts& scripts, const Clock& clock, const Limits& limits, Report& report,
              std::function<void()> ask_for_tidying)
        : components_(scripts.components()),
          scripts_(scripts),
          limits_(limits),
          report_(report),
          tracer_(scripts, clock, cause.traced, outside_place_, std::move(ask_for_tidying)) {}

    /// Of what is happening now, and so of whatever is queued now.
    Cause cause;
    /// Changes between two waves of one outside call.
    std::uint64_t wave = 0;

    [[nodiscard]] Target target_for(ComponentIndex component, const InputChannel& input) {
        if (input.number == 0) [[unlikely]]
            add_inlet(input);
        return {component, input.number};
    }

    /// For a pipe whose target is live, as the last thing inside `guard`.
    LEVELWIRE_INLINE void deliver_unguarded(CellIndex pipe, Target target, Value payload) {
        cause.pipe = pipe;
        receiving_ = target;
        const Inlet& inlet = inlets_[target.input()];
        return inlet.call(inlet.handler, components_.recipient(target.component()), payload);
    }

    LEVELWIRE_INLINE void guard(auto deliver) {
        try {
            deliver();
        } catch (...) {
            if (cause.pipe == 0) throw;
            report_exception();
        }
        cause.pipe = 0;
    }

    /// Delivers with no pipe of its own, to a component that is alive.
    void call(const Binding& binding, Value payload);
    /// The same, but it stops handlers that keep calling each other so.
    void send(const Binding& binding, Value payload);
    /// Reports it if not.
    bool fits(ComponentIndex receiver, Tagged payload);

    /// The input whose handler is running.
    [[nodiscard]] Binding receiving() const;
    /// The component whose handler is running, or 0.
    [[nodiscard]] ComponentIndex receiver() const {
        if (sent_to_ != nullptr) return sent_to_->component;
        return cause.pipe != 0 ? receiving_.component() : 0;
    }
    /// Whether `call` has called that handler.
    [[nodiscard]] bool is_sending() const { return sent_to_ != nullptr; }
    /// Whether a pipe is delivering to an `any_input`.
    [[nodiscard]] bool is_delivering_to_any_input() const;
    void report_refusal(Value payload);

    void note_emission(OutputIndex output, Value payload) {
        if (is_observed()) show_emission(output, payload);
    }

    [[nodiscard]] bool is_observed() const { return !observers_.empty(); }
    void add_observer(Observer& observer);
    void remove_observer(Observer& observer);
    /// Calls that member of each observer.
    void tell(auto member, const auto&... arguments) const {
        // By index, since an observer may play, and so add another.
        for (std::size_t i = 0; i < observers_.size();) (observers_[i++]->*member)(arguments...);
    }
    [[nodiscard]] bool is_traced() const { return tracer_.is_on(); }
    /// Null unless it is on.
    [[nodiscard]] Tracer* tracer() { return is_traced() ? &tracer_ : nullptr; }

    /// Reports at the pipe that is delivering, and then once for that pipe.
    void report(Code code, std::string message, std::string hint = {});
    void report_missing(ComponentIndex component, Direction direction, std::string_view channel);
    /// Where such reports are placed when no pipe is delivering.
    void set_outside_place(Where where) { outside_place_ = where; }
    [[nodiscard]] const Where& outside_place() const { return outside_place_; }

    /// For when an exception has left the outermost call.
    void recover();

private:
    /// An input's handler.
    struct Inlet {
        decltype(Receiver::call) call;
        void* handler;
    };

    void add_inlet(const InputChannel& input);
    void point_inlets();
    Inlet inlet_for(const InputChannel& input);
    static void call_observed(void* deliverer, Recipient to, Value payload);
    void show_emission(OutputIndex output, Value payload);
    bool may_nest(ComponentIndex receiver);
    /// Nothing if the pipe has had its report.
    std::optional<Where> place_for(Code code);
    [[nodiscard]] std::string spell_input(const Binding& binding) const;
    void report_exception();

    Target receiving_ = Target::cut();
    /// By the inputs' numbers, which start at 1. With observers, each leads to `call_observed`.
    std::vector<Inlet> inlets_{{}};
    Components& components_;
    std::vector<const InputChannel*> inputs_{nullptr};
    const Binding* sent_to_ = nullptr;
    /// Sends that run inside each other, and how many the outermost has led to.
    std::size_t depth_ = 0;
    std::size_t nested_ = 0;
    bool has_refused_ = false;
    Scripts& scripts_;
    const Limits& limits_;
    Report& report_;
    std::vector<Observer*> observers_;
    Where outside_place_;
    Tracer tracer_;
};

}  // namespace lw::detail
