#include "router.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

namespace lw::detail {

Router::Router(Directory& directory, TextPool& texts, const Limits& limits, Report& report,
               std::function<void(std::size_t round)> tidy)
    : texts_(texts),
      limits_(limits),
      report_(report),
      tidy_(std::move(tidy)),
      wave_(texts, limits, linker_, lists_, std::bind_front(&Router::schedule, this), report),
      sender_(courier(), texts, limits),
      queue_(courier().cause, is_unsettled_),
      guard_(limits.emissions),
      lists_(courier()),
      linker_(directory, lists_, queue_, courier(), texts, report),
      loader_({directory, texts, limits, report, wave_, queue_, clock_, lists_, linker_,
               [this] { ask_for_tidying(); }}) {}

LEVELWIRE_INLINE void Router::run_emission(Output& output, Tagged payload) {
    // A first subscriber that a handler connects waits for the next emission, as on the inline
    // path.
    const bool had_subscribers = output.has_subscribers;
    courier().note_emission(output, payload);
    if (output.has_fast_path || lists_.open_fast_path(output, payload)) {
        wave_.run_list(output, payload);
    } else {
        wave_.seed_listeners(output, payload);
        wave_.finish();
    }
    if (had_subscribers) output.notify_subscribers(payload);
}

LEVELWIRE_INLINE bool Router::enqueue(Turn::Kind kind, Output& output, Value payload) {
    if (!guard_.admit(output, courier().cause, payload.tagged())) return false;
    queue_.push(kind, &output, std::move(payload));
    return true;
}

LEVELWIRE_NEVER_INLINE void Router::queue(Output& output, Tagged owned) {
    if (is_gathering_) {
        gathered_.emplace_back(&output, Value::share(owned));
    } else {
        enqueue(Turn::Kind::emission, output, Value::share(owned));
    }
}

void Router::queue_plain(Output& output, Tagged payload) {
    if (is_gathering_ || queue_.is_full() || !guard_.admit_at_once()) [[unlikely]]
        return queue(output, payload);
    queue_.push_plain(Turn::Kind::emission, &output, payload);
}

LEVELWIRE_INLINE std::optional<Value> Router::take_news(Output& output, Tagged payload) {
    if (payload.is_text() && !fits(output, payload)) return std::nullopt;
    Value value = Value::keep(payload, texts_);
    if (!output.takes_as_news(value.tagged(), courier().is_observed())) return std::nullopt;
    return value;
}

void Router::emit_carefully(Output& output, Tagged payload) {
    std::optional<Value> news = take_news(output, payload);
    if (!news) return;
    if (!is_busy_) return run([&] { run_emission(output, news->tagged()); });
    // A state's first payload is no change. Those who link to it catch up.
    if (output.is_state && output.owner().details->is_being_built) return;
    queue(output, news->tagged());
}

void Router::queue_gathered() {
    bool any_is_queued = false;
    for (auto& [output, value] : gathered_) {
        any_is_queued |= enqueue(Turn::Kind::joint_emission, *output, std::move(value));
    }
    if (any_is_queued) queue_.newest().kind = Turn::Kind::emission;
    gathered_.clear();
    is_gathering_ = false;
}

void Router::emit_and_drain(Output& output, Tagged payload) {
    if (const auto news = take_news(output, payload)) run_emission(output, news->tagged());
    drain();
}

void Router::send(const Binding& binding, Tagged payload) {
    run([&] { sender_.send(binding, payload); });
}

void Router::play_due() {
    play_batch([&] {
        while (const auto delayed = clock_.advance()) {
            run_delayed(*delayed);
            drain();
        }
    });
}

void Router::discard_lists(Endpoint& endpoint) {
    endpoint.for_each_output([&](Output& output) { lists_.discard(output); });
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
            too_long(fmt::format("a payload from the output {} of {} is dropped: it",
                                 ticked(spell_channel(output.name())), output.owner().spelling()),
                     limits_.payload_bytes),
            limit_hint("keep it from growing", "payload_bytes"));
    });
    return false;
}

void Router::schedule(NodeRef delay, const Value& payload, double seconds) {
    if (clock_.pending_delays() < limits_.pending_delays) {
        clock_.schedule({delay, payload, courier().cause.output, guard_.call()},
                        to_nanoseconds(seconds));
    } else if (delay.script->should_warn(delay.node(),
                                         Value::finite(code::too_many_delays.number))) {
        report_
            .add(code::too_many_delays, delay.where(),
                 fmt::format("this `delay` drops payloads: the limit of {} are waiting already",
                             grouped(limits_.pending_delays)))
            .hint(limit_hint("look for a loop that multiplies them", "pending_delays"));
    }
}

void Router::settle() {
    for (std::size_t round = 0;; ++round) {
        drain();
        guard_.end_call(report_);
        is_unsettled_ = false;
        if (!wants_tidying_) return;
        wants_tidying_ = false;
        loader_.tidy();
        tidy_(round);
    }
}

LEVELWIRE_INLINE void Router::run_successors() {
    Tagged payload;
    while (Output* output = queue_.take_successor(payload)) {
        queue_.allow_successor();
        courier().cause.output = output;
        if (output->express_kind == payload.kind()) [[likely]] {
            wave_.run_list(*output, payload);
        } else {
            take_turn({Turn::Kind::emission, output, Value::share(payload), courier().cause});
        }
    }
}

void Router::drain() {
    Cause& cause = courier().cause;
    while (!queue_.empty()) {
        if (guard_.should_check()) [[unlikely]]
            guard_.check(queue_, clock_);
        Turn& turn = queue_.pop();
        queue_.allow_successor();
        cause.starting_level = turn.cause.starting_level;
        Tagged payload;
        payload.set(turn.payload.tagged());
        if (turn.kind == Turn::Kind::emission && turn.output->express_kind == payload.kind() &&
            !guard_.has_checked()) [[likely]] {
            cause.output = turn.output;
            wave_.run_list(*turn.output, payload);
        } else {
            take_turn(std::move(turn));
        }
        run_successors();
    }
    queue_.forbid_successor();
    cause = {};
}

LEVELWIRE_NEVER_INLINE void Router::take_turn(Turn turn) {
    courier().cause.output = turn.cause.output;
    switch (turn.kind) {
        case Turn::Kind::emission:
            courier().cause.output = turn.output;
            if (guard_.confirm(*turn.output, turn.cause))
                run_emission(*turn.output, turn.payload.tagged());
            break;
        case Turn::Kind::joint_emission: run_joint_emission(std::move(turn)); break;
        case Turn::Kind::catch_up:
            turn.output->catch_up_is_waiting = false;
            wave_.catch_up(*turn.output, turn.payload.tagged());
            break;
        case Turn::Kind::start_up: loader_.start_up(turn.cause.starting_level); break;
    }
}

void Router::run_joint_emission(Turn first) {
    for (Turn turn = std::move(first);; turn = std::move(queue_.pop())) {
        if (guard_.confirm(*turn.output, turn.cause)) {
            courier().cause.output = turn.output;
            courier().note_emission(*turn.output, turn.payload.tagged());
            wave_.seed_listeners(*turn.output, turn.payload.tagged());
            if (turn.output->has_subscribers) joined_.emplace_back(turn.output, turn.payload);
        }
        if (turn.kind == Turn::Kind::emission) break;
    }
    wave_.finish();
    for (const auto& [output, payload] : joined_) {
        output->notify_subscribers(payload.tagged());
    }
    joined_.clear();
}

void Router::run_delayed(const Delayed& delayed) {
    if (Endpoint* endpoint = delayed.alarm_of) {
        return courier().send({endpoint, &*endpoint->channels().alarm, {}}, Tagged::of_truth(true));
    }
    courier().cause = {.output = delayed.call == guard_.call() ? delayed.cause : nullptr};
    wave_.seed_pulse(delayed.delay, delayed.payload.tagged());
    wave_.finish();
}

}  // namespace lw::detail
