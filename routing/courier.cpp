#include "courier.hpp"

#include <fmt/format.h>

#include <utility>

#include <levelwire/spelling.hpp>

namespace lw::detail {
namespace {

std::string spell_input(const Binding& binding) {
    if (binding.channel.is_blank()) return "the alarm of " + binding.endpoint->spelling();
    return fmt::format("the input {} of {}", ticked(spell_channel(binding.channel.text())),
                       binding.endpoint->spelling());
}

}  // namespace

std::uint32_t Courier::number_of(PipeLink& pipe) {
    if (pipe.route) return *pipe.route;
    if (free_routes_.empty()) {
        free_routes_.push_back(static_cast<std::uint32_t>(routes_.size()));
        routes_.emplace_back();
    }
    pipe.route = free_routes_.back();
    free_routes_.pop_back();
    routes_[*pipe.route] = {&pipe, &pipe.input->receiver, pipe.generation};
    return *pipe.route;
}

void Courier::free_route(const PipeLink& pipe) {
    if (pipe.route) free_routes_.push_back(*pipe.route);
}

void Courier::add_observer(Observer& observer) {
    observers_.push_back(&observer);
    is_observed_ = true;
}

void Courier::remove_observer(Observer& observer) {
    std::erase(observers_, &observer);
    is_observed_ = !observers_.empty();
}

void Courier::report(Code code, std::string message, std::string hint) {
    if (const auto where = place_for(code))
        report_.add(code, *where, std::move(message)).hint(std::move(hint));
}

std::optional<Where> Courier::place_for(Code code) {
    const PipeLink* pipe = cause.pipe;
    if (pipe == nullptr) return outside_place_;
    if (!pipe->script->should_warn(pipe->node, Value::finite(code.number))) return std::nullopt;
    return pipe->where();
}

void Courier::send(const Binding& binding, Tagged payload) {
    const Binding* outer = std::exchange(sent_to_, &binding);
    if (binding.is_valid()) call(*binding.endpoint, binding.input->receiver, payload);
    sent_to_ = outer;
}

void Courier::call_observed(Tagged payload) const {
    const Binding& binding = receiving();
    for (Observer* observer : observers_) observer->delivered(binding, payload);
    const Receiver& receiver = binding.input->receiver;
    receiver.call(receiver.handler.get(), *binding.endpoint, payload);
}

void Courier::show_emission(const Output& output, Tagged payload) const {
    for (Observer* observer : observers_) observer->emitted(output, payload);
}

void Courier::report_refusal(Tagged payload) {
    const Binding& binding = receiving();
    report(code::payload_refused,
           fmt::format("{} needs {}, but got {}", spell_input(binding),
                       with_article(binding.input->payload_type), quoted(Payload(payload).text())));
}

void Courier::report_exception() {
    report(code::engine_threw,
           fmt::format("{} failed: {}", spell_input(receiving()), current_exception_text()));
}

std::string current_exception_text() {
    try {
        throw;
    } catch (const std::exception& exception) {
        return exception.what();
    } catch (...) {
        return "an exception that is no std::exception";
    }
}

}  // namespace lw::detail
