// The part of the dispatcher that plays what is queued, until the outside call has settled.

#include "dispatcher.hpp"

namespace lw::detail {

void Dispatcher::settle() {
    for (std::size_t round = 0;; ++round) {
        drain();
        guard_.end_call(in_.report, deliverer().outside_place());
        queue_.has_news = false;
        if (!wants_tidying_) return;
        if (Tracer* tracer = deliverer().tracer()) {
            tracer->end_call();
            // What a subscriber has emitted may need components and scripts that are about to go.
            if (!queue_.empty() || next_.output != 0 || !waiting_to_settle_.empty()) continue;
        }
        wants_tidying_ = false;
        in_.loader.tidy();
        in_.tidy(round);
    }
}

/// Only running out of memory gets here. What is queued stays, and is played by the next call.
void Dispatcher::recover() {
    wave_.recover();
    gathered_.clear();
    joined_.clear();
    ask_for_tidying();
    mode_ &= observed;
}

void Dispatcher::abandon() {
    wave_.recover();
    queue_.clear();
    next_ = {};
    held_.clear();
    waiting_to_settle_.clear();
    next_to_settle_ = 0;
    jobs_.clear();
    in_.groups.abandon();
    in_.loader.abandon();
}

void Dispatcher::drain() {
    if (unfinished_) [[unlikely]]
        take_turn(*unfinished_);
    for (std::size_t calls = 0;; ++calls) {
        take_turns();
        if (waiting_to_settle_.empty()) return;
        call_next_settled(calls);
    }
}

LEVELWIRE_INLINE void Dispatcher::play_next_event() {
    const auto [payload, index, starting] = next_;
    next_.output = 0;
    ++deliverer().wave;
    deliverer().cause.output = index;
    deliverer().cause.starting = starting;
    const Output& output = world_.outputs[index];
    if (mode_ != busy || starting != 0 || output.code < empty_list) [[unlikely]]
        return play(index, payload);
    wave_.run_list(output, payload);
}

LEVELWIRE_INLINE void Dispatcher::take_turns() {
    Cause& cause = deliverer().cause;
    for (;;) {
        if (texts_.is_worth_collecting()) [[unlikely]]
            in_.collect();
        if (next_.output != 0) {
            play_next_event();
            continue;
        }
        if (queue_.empty()) break;
        const bool is_usual = mode_ == busy && !guard_.is_over_budget();
        if (!is_usual) [[unlikely]]
            guard_.check_if_due(queue_, in_.clock);
        const Turn& turn = queue_.pop();
        ++deliverer().wave;
        cause.starting = turn.cause.starting;
        if (turn.kind == Turn::Kind::emission && is_usual) [[likely]] {
            const Output& output = world_.outputs[turn.output];
            queue_.note_played(output, turn.payload);
            cause.output = turn.output;
            output.code >= empty_list&& cause.starting == 0 ? wave_.run_list(output, turn.payload)
                                                            : play(turn.output, turn.payload);
        } else if (turn.kind == Turn::Kind::joint_emission && is_usual && !wave_.needs_rules()) {
            play_usual_joint(queue_.popped());
        } else if (turn.kind != Turn::Kind::joined) {
            take_turn(turn);
        }
    }
    queue_.clear();
    cause = {};
}

bool Dispatcher::confirm(const Turn& turn) {
    queue_.note_played(world_.outputs[turn.output], turn.payload);
    deliverer().cause.traced = turn.cause.traced;
    if (guard_.confirm(turn.output, turn.cause)) return true;
    trace_drop(turn.output, turn.payload, in_runaway);
    return false;
}

LEVELWIRE_NEVER_INLINE void Dispatcher::take_turn(const Turn& queued) {
    const Turn turn = queued;
    deliverer().cause = turn.cause;
    deliverer().cause.pipe = 0;
    switch (turn.kind) {
        case Turn::Kind::emission:
            deliverer().cause.output = turn.output;
            if (confirm(turn)) play(turn.output, turn.payload);
            break;
        case Turn::Kind::joint_emission: play_joint(turn); break;
        case Turn::Kind::joined: break;
        case Turn::Kind::newcomer: in_.groups.catch_up(turn.next, turn.group); break;
        case Turn::Kind::started: open_ports(turn.cause.starting); break;
        case Turn::Kind::catch_up: wave_.catch_up(turn.output, turn.payload); break;
        case Turn::Kind::reset: in_.reset(restarted_by(turn.cause.starting)); break;
        case Turn::Kind::start_up:
        case Turn::Kind::resumption: play_start_up(turn); break;
    }
}

void Dispatcher::play_start_up(const Turn& turn) {
    const StartUp start_up = turn.cause.starting;
    const std::size_t early = restarted_by(start_up) != 0 ? held_.count(start_up) : 0;
    unfinished_ = turn;
    in_.loader.start_up(start_up, turn.kind == Turn::Kind::resumption);
    unfinished_.reset();
    // An instance that has been reset is told how things stand before it gets what has waited.
    for (std::size_t moved = 0; moved < early; ++moved)
        held_.insert(held_.extract(held_.lower_bound(start_up)));
}

void Dispatcher::play(OutputIndex output, Value payload) {
    const std::uint64_t last_listener = world_.counters.last_listener;
    const Output& row = world_.outputs[output];
    const bool has_subscribers = row.code == 0 && is_heard(output);
    deliverer().note_emission(output, payload);
    if (has_subscribers || wave_.needs_rules()) {
        wave_.add_emission(output, payload);
        wave_.play_emissions();
    } else {
        if (row.code == 0) wave_.choose_list(output);
        row.code == planned_wave ? wave_.play_planned(output, payload)
                                 : wave_.play_list(row, payload);
    }
    const Emission emission{output, payload};
    if (has_subscribers || deliverer().is_observed())
        notify(emission, {&emission, world_.outputs[output].is_state() ? 0U : 1U}, last_listener);
}

void Dispatcher::notify(Emission emission, std::span<const Emission> events,
                        std::uint64_t last_listener) {
    const bool is_observed = deliverer().is_observed();
    if (is_observed) deliverer().tell(&Observer::entered, nullptr);
    if (in_.subscriptions.is_heard(emission.output))
        in_.subscriptions.notify(emission.output, emission.payload, last_listener);
    if (!events.empty())
        in_.groups.pass_up(components_.owner(emission.output), events, last_listener);
    if (is_observed) deliverer().tell(&Observer::left);
}

void Dispatcher::run_next_job() {
    const bool must_wait = !waiting_to_settle_.empty();
    if (must_wait || jobs_.size() > 1) waiting_to_settle_.emplace_back(0, 0);
    if (must_wait) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    job();
}

void Dispatcher::call_next_settled(std::size_t calls_so_far) {
    const auto [component, traced_cause] = waiting_to_settle_[next_to_settle_++];
    const bool is_runaway = calls_so_far > in_.limits.emissions + in_.limits.components;
    if (is_runaway || next_to_settle_ == waiting_to_settle_.size()) {
        waiting_to_settle_.clear();
        next_to_settle_ = 0;
    }
    if (is_runaway) {
        jobs_.clear();
        return deliverer().report(code::runaway,
                                  (component != 0 ? components_.spelling(component) : "streaming") +
                                      " never lets the scene settle");
    }
    if (component == 0) return run_next_job();
    if (!components_.row(component).exists()) return;
    deliverer().cause.traced = traced_cause;
    deliverer().call({component, &*components_.type(component).settled}, Value::truth(true));
}

}  // namespace lw::detail
