#include "deliverer.hpp"

#include <new>
#include <utility>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "world/unknown_names.hpp"

namespace lw::detail {

void Deliverer::add_inlet(const InputChannel& input) {
    if (inputs_.size() > Target::most_inputs) throw std::bad_alloc();
    inlets_.resize(inputs_.size() + 1);
    inputs_.push_back(&input);
    inlets_.back() = inlet_for(input);
    input.number = static_cast<std::uint32_t>(inputs_.size() - 1);
}

Deliverer::Inlet Deliverer::inlet_for(const InputChannel& input) {
    if (is_observed()) return {call_observed, this};
    return {input.receiver.call, input.receiver.handler.get()};
}

void Deliverer::point_inlets() {
    for (std::size_t i = 1; i < inputs_.size(); ++i) inlets_[i] = inlet_for(*inputs_[i]);
}

void Deliverer::add_observer(Observer& observer) {
    observers_.push_back(&observer);
    if (observer.wants_traces()) tracer_.add(observer);
    point_inlets();
}

void Deliverer::remove_observer(Observer& observer) {
    std::erase(observers_, &observer);
    tracer_.remove(observer);
    point_inlets();
}

Binding Deliverer::receiving() const {
    if (sent_to_ != nullptr) return *sent_to_;
    return {receiving_.component(), inputs_[receiving_.input()], scripts_.at(cause.pipe).channel()};
}

bool Deliverer::is_delivering_to_any_input() const {
    if (cause.pipe == 0) return false;
    const auto& any =
        components_.type(sent_to_ != nullptr ? sent_to_->component : receiving_.component())
            .any_input;
    return any && &*any == (sent_to_ != nullptr ? sent_to_->input : inputs_[receiving_.input()]);
}

void Deliverer::report(Code code, std::string message, std::string hint) {
    if (const auto where = place_for(code))
        report_.add(code, *where, std::move(message)).hint(std::move(hint));
}

void Deliverer::report_missing(ComponentIndex component, Direction direction,
                               std::string_view channel) {
    if (const auto where = place_for(code::unknown_channel)) {
        report_unknown_channel(components_, component, direction, channel, code::unknown_channel,
                               *where, report_);
    }
}

std::optional<Where> Deliverer::place_for(Code code) {
    if (cause.pipe == 0) return outside_place_;
    const NodeRef pipe = scripts_.at(cause.pipe);
    return scripts_.should_warn(pipe, code.number) ? std::optional(pipe.where()) : std::nullopt;
}

void Deliverer::call(const Binding& binding, Value payload) {
    const Binding* outer = std::exchange(sent_to_, &binding);
    try {
        const Inlet inlet = inlet_for(*binding.input);
        inlet.call(inlet.handler, components_.recipient(binding.component), payload);
    } catch (...) {
        report_exception();
    }
    sent_to_ = outer;
}

void Deliverer::send(const Binding& binding, Value payload) {
    if (components_.row(binding.component).stage == ComponentRow::Stage::being_built) {
        return report(code::misuse, components_.spelling(binding.component) +
                                        " cannot receive while its level is being made");
    }
    if (!may_nest(binding.component)) return;
    ++depth_;
    call(binding, payload);
    --depth_;
}

bool Deliverer::fits(ComponentIndex receiver, Tagged payload) {
    if (!payload.is_text() || payload.size() <= limits_.payload_bytes) return true;
    report(code::payload_too_large,
           too_long("a payload for " + components_.spelling(receiver), limits_.payload_bytes),
           limit_hint("shorten it", "payload_bytes"));
    return false;
}

bool Deliverer::may_nest(ComponentIndex receiver) {
    if (depth_ == 0) {
        nested_ = 0;
        has_refused_ = false;
        return true;
    }
    if (!has_refused_ && depth_ < limits_.nesting && ++nested_ <= limits_.emissions) return true;
    if (!std::exchange(has_refused_, true)) {
        report(code::runaway,
               fmt::format("components keep passing this on to each other, and were stopped at {}",
                           components_.spelling(receiver)),
               "are two groups members of each other?");
    }
    return false;
}

void Deliverer::recover() {
    cause = {};
    sent_to_ = nullptr;
    depth_ = 0;
}

void Deliverer::call_observed(void* deliverer, Recipient /*to*/, Value payload) {
    Deliverer& self = *static_cast<Deliverer*>(deliverer);
    const Binding binding = self.receiving();
    const std::uint64_t outer_cause = self.cause.traced;
    if (self.is_traced()) {
        self.tracer_.deliver(binding, payload,
                             self.sent_to_ != nullptr ? binding.pipe : self.cause.pipe);
    }
    self.tell(&Observer::delivered, binding, payload);
    self.tell(&Observer::entered, &binding);
    try {
        const Receiver& receiver = binding.input->receiver;
        // An observer may have spawned.
        receiver.call(receiver.handler.get(), self.components_.recipient(binding.component),
                      payload);
    } catch (...) {
        self.report_exception();
    }
    self.tell(&Observer::left);
    self.cause.traced = outer_cause;
}

void Deliverer::show_emission(OutputIndex output, Value payload) {
    if (is_traced()) tracer_.begin_wave(Trace::Kind::emission, output, payload);
    tell(&Observer::emitted, output, payload);
}

std::string Deliverer::spell_input(const Binding& binding) const {
    const std::string component = components_.spelling(binding.component);
    if (binding.channel != 0) {
        return fmt::format("the input {} of {}",
                           ticked(spell_channel(components_.texts().text(binding.channel))),
                           component);
    }
    return is_call_when_settled(components_, binding) ? component : "the alarm of " + component;
}

void Deliverer::report_refusal(Value payload) {
    const Binding binding = receiving();
    const std::string needed = with_article(binding.input->payload_type);
    if (is_traced()) tracer_.refuse(binding, payload, "it needs " + needed);
    report(code::payload_refused,
           fmt::format("{} needs {}, but got {}", spell_input(binding), needed,
                       in_quotes(components_.texts().string(payload))));
}

void Deliverer::report_exception() {
    report(code::engine_threw,
           fmt::format("{} failed: {}", spell_input(receiving()), current_exception_text()));
}

}  // namespace lw::detail
