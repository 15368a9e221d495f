#include "courier.hpp"

#include <fmt/format.h>

#include <utility>

#include <levelwire/spelling.hpp>

namespace lw::detail {
namespace {

std::string spell_input(const Binding& binding) {
    if (binding.is_call_when_settled()) return binding.endpoint->spelling();
    if (binding.channel.is_blank()) return "the alarm of " + binding.endpoint->spelling();
    return fmt::format("the input {} of {}", ticked(spell_channel(Payload(binding.channel).text())),
                       binding.endpoint->spelling());
}

}  // namespace

void Courier::add_inlet(const InputChannel& input) {
    input.number = static_cast<std::uint32_t>(inputs_.size());
    inputs_.push_back(&input);
    inlets_.push_back(inlet_for(input));
}

Inlet Courier::inlet_for(const InputChannel& input) {
    if (is_observed_) return {call_observed, this};
    return {input.receiver.call, input.receiver.handler.get()};
}

void Courier::point_inlets() {
    is_observed_ = !observers_.empty() || tracer_.is_on();
    for (std::size_t i = 1; i < inputs_.size(); ++i) inlets_[i] = inlet_for(*inputs_[i]);
}

void Courier::add_observer(Observer& observer) {
    observers_.push_back(&observer);
    point_inlets();
}

void Courier::remove_observer(Observer& observer) {
    std::erase(observers_, &observer);
    point_inlets();
}

void Courier::add_witness(Witness& witness) {
    tracer_.add(witness);
    point_inlets();
}

void Courier::remove_witness(Witness& witness) {
    tracer_.remove(witness);
    point_inlets();
}

Binding Courier::receiving() const {
    if (sent_to_ != nullptr) return *sent_to_;
    const Target target(*cause.pipe.cell);
    return {&target.endpoint(), inputs_[target.input()], cause.pipe.channel()};
}

void Courier::report(Code code, std::string message, std::string hint) {
    if (const auto where = place_for(code))
        report_.add(code, *where, std::move(message)).hint(std::move(hint));
}

std::optional<Where> Courier::place_for(Code code) {
    const NodeRef pipe = cause.pipe;
    if (!pipe) return outside_place_;
    if (!pipe.script->should_warn(pipe.node(), Value::finite(code.number))) return std::nullopt;
    return pipe.where();
}

void Courier::send(const Binding& binding, Tagged payload) {
    const Binding* outer = std::exchange(sent_to_, &binding);
    try {
        const Inlet inlet = inlet_for(*binding.input);
        inlet.call(inlet.handler, *binding.endpoint, payload);
    } catch (...) {
        report_exception();
    }
    sent_to_ = outer;
}

void Courier::call_observed(void* courier, Recipient& to, Tagged payload) {
    Courier& self = *static_cast<Courier*>(courier);
    const Binding binding = self.receiving();
    const std::uint64_t outer_cause = self.tracer_.cause;
    if (self.is_traced()) {
        self.tracer_.deliver(binding, payload,
                             self.sent_to_ != nullptr ? binding.pipe : self.cause.pipe);
    }
    self.tell(&Observer::delivered, binding, payload);
    self.tell(&Observer::entered, &binding);
    try {
        const Receiver& receiver = binding.input->receiver;
        receiver.call(receiver.handler.get(), to, payload);
    } catch (...) {
        self.report_exception();
    }
    self.tell(&Observer::left);
    self.tracer_.cause = outer_cause;
}

void Courier::show_emission(const Output& output, Tagged payload) {
    if (is_traced()) tracer_.begin_wave(Trace::Kind::emission, output, payload);
    tell(&Observer::emitted, output, payload);
}

void Courier::report_refusal(Tagged payload) {
    const Binding binding = receiving();
    if (is_traced())
        tracer_.refuse(binding, payload, "it needs " + with_article(binding.input->payload_type));
    report(code::payload_refused, fmt::format("{} needs {}, but got {}", spell_input(binding),
                                              with_article(binding.input->payload_type),
                                              in_quotes(Payload(payload).text())));
}

void Courier::report_exception() {
    report(code::engine_threw,
           fmt::format("{} failed: {}", spell_input(receiving()), current_exception_text()));
}

}  // namespace lw::detail
