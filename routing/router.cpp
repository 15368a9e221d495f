#include "router.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

namespace lw::detail {
namespace {

constexpr std::string_view in_runaway = "it is part of a runaway";

}  // namespace

Router::Router(Directory& directory, TextPool& texts, const Limits& limits, Report& report,
               std::function<void(std::size_t round)> tidy)
    : texts_(texts),
      limits_(limits),
      report_(report),
      tidy_(std::move(tidy)),
      wave_(texts, limits, linker_, lists_, std::bind_front(&Router::schedule, this), report,
            clock_, [this] { ask_for_tidying(); }),
      sender_(courier(), texts, limits),
      queue_(courier().cause, courier().traced_cause(), is_unsettled_),
      guard_(limits.emissions),
      lists_(courier()),
      linker_(directory, lists_, queue_, courier(), texts, report),
      loader_({directory, texts, limits, report, wave_, queue_, clock_, lists_, linker_,
               [this] { ask_for_tidying(); }}),
      newcomers_(loader_.scripts(), linker_.group_pipes(), wave_, sender_, report) {}

LEVELWIRE_INLINE void Router::trace_drop(const Output& output, Tagged payload,
                                         std::string_view reason) {
    if (Tracer* tracer = courier().tracer()) [[unlikely]]
        run([&] { tracer->drop(output, payload, reason); });
}

void Router::notify(Output& output, Tagged payload, bool has_subscribers,
                    std::span<const Emission> events) {
    const bool is_observed = courier().is_observed();
    if (is_observed) courier().tell(&Observer::entered, nullptr);
    if (has_subscribers) output.notify_subscribers(payload, events);
    if (is_observed) courier().tell(&Observer::left);
}

LEVELWIRE_INLINE void Router::run_emission(Output& output, Tagged payload) {
    ++courier().wave;
    const bool had_subscribers = output.has_subscribers;
    courier().note_emission(output, payload);
    if (output.has_fast_path || lists_.open_fast_path(output, payload)) {
        wave_.run_list(output, payload);
    } else {
        wave_.seed_listeners(output, payload);
        wave_.finish();
    }
    if (!had_subscribers && !courier().is_observed()) return;
    const Emission alone{output.name(), Payload(payload)};
    notify(output, payload, had_subscribers, {&alone, 1});
}

void Router::enqueue(News& news, JointWave* wave) {
    Output& output = *news.output;
    if (!guard_.admit(output, courier().cause, news.payload.tagged()))
        return trace_drop(output, news.payload.tagged(), in_runaway);
    queue_.push(Turn::Kind::emission, &output, std::move(news.payload));
    if (wave != nullptr) queue_.join_newest(*wave);
    output.note_queued(queue_.newest_number(), news.former.tagged());
}

LEVELWIRE_NEVER_INLINE void Router::queue(News news) {
    is_gathering_ ? gathered_.push_back(std::move(news)) : enqueue(news, nullptr);
}

void Router::queue_plain(Output& output, Tagged payload) {
    Tagged former;
    former.set(output.last.tagged());
    output.last.overwrite(payload);
    if (is_gathering_) {
        News& news = gathered_.emplace_back();
        news.output = &output;
        news.payload.overwrite(payload);
        return news.former.overwrite(former);
    }
    if (queue_.is_full() || !guard_.admit_at_once()) [[unlikely]]
        return queue({&output, Value::share(payload), Value::share(former)});
    queue_.push_plain(Turn::Kind::emission, &output, payload);
    output.note_queued(queue_.newest_number(), former);
}

std::optional<Router::News> Router::take_news(Output& output, Tagged payload) {
    if (payload.is_text() && !fits(output, payload)) return std::nullopt;
    News news{&output, Value::keep(payload, texts_), Value::share(output.state())};
    if (output.takes_as_news(news.payload.tagged(), courier().is_observed())) return news;
    if (courier().is_traced() && !is_silent_ && !output.owner().details->is_being_built)
        trace_drop(output, news.payload.tagged(), "the state is unchanged");
    return std::nullopt;
}

LEVELWIRE_INLINE void Router::tell_observers(const News& news) {
    if (courier().is_observed() && !is_silent_)
        courier().tell(&Observer::told, *news.output, news.payload.tagged());
}

void Router::emit_carefully(Output& output, Tagged payload) {
    std::optional<News> news = take_news(output, payload);
    if (!news) return;
    tell_observers(*news);
    if (!is_busy_) return run([&] { run_emission(output, news->payload.tagged()); });
    // A state's first payload is no change. Those who link to it catch up.
    if (output.is_state && output.owner().details->is_being_built) return;
    queue(*std::move(news));
}

void Router::emit_and_drain(Output& output, Tagged payload) {
    if (const auto news = take_news(output, payload)) {
        tell_observers(*news);
        run_emission(output, news->payload.tagged());
    }
    drain();
    courier().tell(&Observer::paused);
}

void Router::send(const Binding& binding, Tagged payload) {
    if (is_silent_) return;
    courier().tell(&Observer::sent, binding, payload);
    newcomers_.note_sent(*binding.endpoint, courier().cause.pipe);
    const bool is_passed_on =
        !is_sending_ && courier().cause.pipe && courier().receiving().is_for_any_input();
    run([&] {
        const bool was_sending = std::exchange(is_sending_, !is_passed_on);
        sender_.send(binding, payload);
        is_sending_ = was_sending;
    });
}

void Router::catch_up(Endpoint& newcomer, Endpoint& group) {
    if (is_silent_ && !allows_alarms_) return;
    run([&] {
        if (newcomers_.add(newcomer, group)) queue_.push(Turn::Kind::newcomer, nullptr, {});
    });
}

void Router::play_due() {
    play_batch([&] {
        const Nanoseconds start = clock_.now();
        std::int64_t second = 0;
        courier().tell(&Observer::paused);
        while (const auto delayed = clock_.advance()) {
            // The end of a second belongs to it, so that a tick of one second has one budget.
            const auto now = (clock_.now() - start - Nanoseconds(1)) / std::chrono::seconds(1);
            if (std::exchange(second, now) != now) {
                guard_.renew();
                ++renewals_;
            }
            courier().tell(&Observer::came_due, delayed->alarm_of);
            run_delayed(*delayed);
            drain();
            courier().tell(&Observer::paused);
        }
    });
}

void Router::set_alarm(Endpoint& endpoint, Nanoseconds duration) {
    if (is_silent_ && !allows_alarms_) return;
    Tracer* tracer = courier().tracer();
    if (tracer == nullptr) return clock_.set_alarm(endpoint, duration, 0);
    run([&] { clock_.set_alarm(endpoint, duration, tracer->set_alarm(endpoint, duration)); });
}

void Router::call_when_settled(Endpoint& endpoint) {
    if (is_silent_) return;
    run([&] {
        waiting_to_settle_.emplace_back(&endpoint, courier().traced_cause());
        is_unsettled_ = true;
    });
}

void Router::call_next_settled(std::size_t calls_so_far) {
    const auto [endpoint, traced_cause] = waiting_to_settle_.front();
    waiting_to_settle_.pop_front();
    if (calls_so_far > limits_.emissions + limits_.components) {
        waiting_to_settle_.clear();
        return courier().report(code::runaway,
                                endpoint->spelling() + " never lets the scene settle");
    }
    if (!endpoint->details->is_alive) return;
    courier().traced_cause() = traced_cause;
    courier().send({endpoint, &*endpoint->channels().settled, {}}, Tagged::of_truth(true));
}

void Router::discard_lists(Endpoint& endpoint) {
    endpoint.for_each_output([&](Output& output) { lists_.discard(output); });
}

void Router::forget(Endpoint& endpoint) {
    endpoint.for_each_output([&](Output& output) { linker_.cut_listeners(output); });
}

bool Router::fits(Output& output, Tagged payload) {
    if (!payload.is_text() || payload.size() <= limits_.payload_bytes) return true;
    trace_drop(output, {}, "it is too long");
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
    Tracer* tracer = courier().tracer();
    if (clock_.pending_delays() < limits_.pending_delays) {
        const Nanoseconds duration = to_nanoseconds(seconds);
        const auto held =
            tracer != nullptr ? tracer->schedule(delay, payload.tagged(), duration) : 0;
        return clock_.schedule(
            {delay, payload, courier().cause.output, guard_.call(), nullptr, held}, duration);
    }
    if (tracer != nullptr) tracer->drop(delay, payload.tagged(), "too many delays are pending");
    if (delay.script->should_warn(delay.node(), Value::finite(code::too_many_delays.number))) {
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
        if (Tracer* tracer = courier().tracer()) {
            tracer->end_call();
            // What a subscriber has emitted may need components and scripts that are about to go.
            if (!queue_.empty() || !waiting_to_settle_.empty()) continue;
        }
        wants_tidying_ = false;
        loader_.tidy();
        tidy_(round);
    }
}

LEVELWIRE_INLINE void Router::run_successors() {
    Tagged payload;
    while (Output* output = queue_.take_successor(payload)) {
        queue_.allow_successor();
        ++courier().wave;
        courier().cause.output = output;
        if (output->express_kind == payload.kind()) [[likely]] {
            wave_.run_list(*output, payload);
        } else {
            take_turn({Turn::Kind::emission, 0, 0, output, Value::share(payload), courier().cause});
        }
    }
}

void Router::drain() {
    take_turns();
    for (std::size_t calls = 0; !waiting_to_settle_.empty(); ++calls) {
        call_next_settled(calls);
        take_turns();
    }
}

void Router::take_turns() {
    Cause& cause = courier().cause;
    while (!queue_.empty()) {
        if (guard_.should_check()) [[unlikely]]
            guard_.check(queue_, clock_);
        Turn& turn = queue_.pop();
        queue_.allow_successor();
        ++courier().wave;
        cause.starting_level = turn.cause.starting_level;
        Tagged payload;
        payload.set(turn.payload.tagged());
        if (turn.kind == Turn::Kind::emission) turn.output->note_dequeued(payload);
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
    courier().traced_cause() = 0;
}

bool Router::confirm(const Turn& turn) {
    courier().traced_cause() = turn.traced_cause;
    if (guard_.confirm(*turn.output, turn.cause)) return true;
    trace_drop(*turn.output, turn.payload.tagged(), in_runaway);
    return false;
}

LEVELWIRE_NEVER_INLINE void Router::take_turn(Turn turn) {
    // A turn of several waves may ask `Output::heard`, which does not know of a successor.
    if (turn.kind > Turn::Kind::catch_up) queue_.forbid_successor();
    courier().cause.output = turn.cause.output;
    courier().traced_cause() = turn.traced_cause;
    switch (turn.kind) {
        case Turn::Kind::emission:
            courier().cause.output = turn.output;
            if (confirm(turn)) run_emission(*turn.output, turn.payload.tagged());
            break;
        case Turn::Kind::joint_emission: run_joint_emission(turn); break;
        case Turn::Kind::joined: break;
        case Turn::Kind::newcomer: newcomers_.catch_up_next(); break;
        case Turn::Kind::started: open_ports(turn.cause.starting_level); break;
        case Turn::Kind::catch_up:
            turn.output->catch_up_is_waiting = false;
            wave_.catch_up(*turn.output, turn.payload.tagged());
            break;
        case Turn::Kind::start_up:
        case Turn::Kind::resumption:
            loader_.start_up(turn.cause.starting_level, turn.kind == Turn::Kind::resumption);
            break;
    }
}

void Router::run_delayed(const Delayed& delayed) {
    courier().traced_cause() = delayed.traced_cause;
    if (Endpoint* endpoint = delayed.alarm_of) {
        return courier().send({endpoint, &*endpoint->channels().alarm, {}}, Tagged::of_truth(true));
    }
    courier().cause = {.output = delayed.call == guard_.call() ? delayed.cause : nullptr};
    wave_.seed_pulse(delayed.delay, delayed.payload.tagged());
    wave_.finish();
}

}  // namespace lw::detail
