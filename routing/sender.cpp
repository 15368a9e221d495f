#include "sender.hpp"

#include <fmt/format.h>

#include <utility>

namespace lw::detail {

void Sender::send(const Binding& binding, Tagged payload) {
    const Endpoint& endpoint = *binding.endpoint;
    if (endpoint.details->is_being_built) {
        return courier_.report(
            code::misuse, endpoint.spelling() + " cannot receive while its level is being made");
    }
    if (payload.is_text() && payload.size() > limits_.payload_bytes) {
        return courier_.report(
            code::payload_too_large,
            too_long("a payload for " + endpoint.spelling(), limits_.payload_bytes),
            limit_hint("shorten it", "payload_bytes"));
    }
    if (!may_nest(endpoint)) return;
    // The handler may change what the caller's texts lie in.
    const Value channel = Value::keep(binding.channel, texts_);
    ++depth_;
    courier_.send({binding.endpoint, binding.input, channel.tagged(), binding.pipe},
                  Value::keep(payload, texts_).tagged());
    --depth_;
}

bool Sender::may_nest(const Endpoint& endpoint) {
    if (depth_ == 0) {
        nested_ = 0;
        has_refused_ = false;
        return true;
    }
    if (!has_refused_ && depth_ < limits_.nesting && ++nested_ <= limits_.emissions) return true;
    if (!std::exchange(has_refused_, true)) {
        courier_.report(
            code::runaway,
            fmt::format("components keep passing this on to each other, and were stopped at {}",
                        endpoint.spelling()),
            "are two groups members of each other?");
    }
    return false;
}

}  // namespace lw::detail
