#include "router.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

namespace lw::detail {

Router::Router(Directory& directory, TextPool& texts, const Limits& limits, Report& report,
               std::function<void()> tidy)
    : directory_(directory),
      texts_(texts),
      limits_(limits),
      report_(report),
      tidy_(std::move(tidy)),
      wave_(texts, limits, linker_, std::bind_front(&Router::schedule, this), report),
      queue_(courier().cause),
      guard_(limits.emissions),
      lists_(courier()),
      linker_(directory, lists_, queue_, report) {}

LEVELWIRE_INLINE void Router::run_emission(Output& output, Tagged payload) {
    courier().note_emission(output, payload);
    if (output.has_fast_path || lists_.open_fast_path(output)) {
        return wave_.run_list(output.fast_path.data(), payload);
    }
    wave_.begin();
    wave_.seed_listeners(output, payload);
    wave_.finish();
}

LEVELWIRE_INLINE bool Router::enqueue(Turn::Kind kind, Output& output, Value payload) {
    // A state's first payload is no change. Those who link to it catch up.
    if (output.is_state && output.owner().details->is_being_built) return false;
    if (!guard_.admit(output, courier().cause)) return false;
    queue_.push(kind, &output, std::move(payload));
    return true;
}

void Router::run_express(Output& output, Tagged payload) {
    if (courier().is_observed()) [[unlikely]]
        return run_observed(output, payload);
    const Busy busy(is_busy_);
    wave_.run_list(output.fast_path.data(), payload);
    if (is_unsettled()) [[unlikely]]
        settle();
}

LEVELWIRE_NEVER_INLINE void Router::run_observed(Output& output, Tagged payload) {
    run([&] { run_emission(output, payload); });
}

void Router::emit_carefully(Output& output, Tagged payload) {
    if (payload.is_text() && !fits(output, payload)) return;
    Value value = Value::keep(payload, texts_);
    if (!output.takes_as_news(value.tagged())) return;
    if (is_busy_) {
        enqueue(Turn::Kind::emission, output, std::move(value));
    } else {
        run([&] { run_emission(output, value.tagged()); });
    }
}

void Router::emit(std::span<const OutputPayload> emissions) {
    run([&] {
        bool any_is_queued = false;
        for (const auto& [output, payload] : emissions) {
            if (!fits(*output, payload)) continue;
            Value value = Value::keep(payload, texts_);
            if (!output->takes_as_news(value.tagged())) continue;
            any_is_queued |= enqueue(Turn::Kind::joint_emission, *output, std::move(value));
        }
        if (any_is_queued) queue_.newest().kind = Turn::Kind::emission;
    });
}

void Router::send(const Binding& binding, Tagged payload) {
    run([&] { courier().send(binding, Value::keep(payload, texts_).tagged()); });
}

void Router::tick(Nanoseconds duration) {
    run([&] {
        clock_.begin_tick(duration);
        while (const auto delayed = clock_.advance()) {
            run_delayed(*delayed);
            drain();
        }
        guard_.end_call(report_);
    });
}

void Router::forget(Endpoint& endpoint) {
    endpoint.for_each_output([&](Output& output) { linker_.cut_listeners(output); });
}

bool Router::fits(Output& output, Tagged payload) {
    if (!payload.is_text() || payload.size() <= limits_.payload_bytes) return true;
    if (std::exchange(output.details().has_refused_size, true)) return false;
    run([&] {
        courier().report(
            code::payload_too_large,
            fmt::format("the output {} of {} drops a payload longer than the limit of {}",
                        ticked(spell_channel(output.name())), output.owner().spelling(),
                        byte_size(limits_.payload_bytes)),
            limit_hint("keep it from growing", "payload_bytes"));
    });
    return false;
}

void Router::schedule(NodeRef delay, const Value& payload, double seconds) {
    if (clock_.pending() < limits_.pending_delays) {
        clock_.schedule({delay, payload, courier().cause.output, guard_.call()},
                        to_nanoseconds(seconds));
    } else if (delay.script->should_warn(delay.node, Value::finite(code::too_many_delays.number))) {
        report_
            .add(code::too_many_delays, delay.script->blueprint->where(delay.node),
                 fmt::format("this `delay` drops payloads: the limit of {} are waiting already",
                             grouped(limits_.pending_delays)))
            .hint(limit_hint("look for a loop that multiplies them", "pending_delays"));
    }
}

void Router::settle() {
    while (true) {
        drain();
        guard_.end_call(report_);
        if (report_.empty() && !wants_tidying_) return;
        wants_tidying_ = false;
        tidy_();
    }
}

void Router::drain() {
    while (!queue_.empty()) {
        if (guard_.should_check()) guard_.check(queue_, clock_);
        Turn turn = queue_.pop();
        courier().cause = {turn.cause.output, nullptr, turn.cause.starting_level};
        switch (turn.kind) {
            case Turn::Kind::emission:
                courier().cause.output = turn.output;
                if (guard_.confirm(*turn.output, turn.cause))
                    run_emission(*turn.output, turn.payload.tagged());
                break;
            case Turn::Kind::joint_emission: run_joint_emission(std::move(turn)); break;
            case Turn::Kind::catch_up:
                turn.output->details().catch_up_is_waiting = false;
                wave_.catch_up(*turn.output, turn.payload.tagged());
                break;
            case Turn::Kind::start_up: start_up(turn.cause.starting_level); break;
        }
    }
    courier().cause = {};
}

void Router::run_joint_emission(Turn first) {
    wave_.begin();
    for (Turn turn = std::move(first);; turn = queue_.pop()) {
        if (guard_.confirm(*turn.output, turn.cause)) {
            courier().cause.output = turn.output;
            courier().note_emission(*turn.output, turn.payload.tagged());
            wave_.seed_listeners(*turn.output, turn.payload.tagged());
        }
        if (turn.kind == Turn::Kind::emission) break;
    }
    wave_.finish();
}

void Router::run_delayed(const Delayed& delayed) {
    courier().cause = {.output = delayed.call == guard_.call() ? delayed.cause : nullptr};
    wave_.begin();
    wave_.seed_pulse(delayed.delay, delayed.payload.tagged());
    wave_.finish();
}

}  // namespace lw::detail
