// The part of the router that keeps together what belongs together: the emissions of one
// `emit_together`, and all that one wave delivers to the ports of one instance.

#include <algorithm>

#include "router.hpp"

namespace lw::detail {

void Router::queue_gathered() {
    courier().tell(&Observer::joining, false);
    JointWave wave;
    for (News& news : gathered_) enqueue(news, &wave);
    gathered_.clear();
    is_gathering_ = false;
}

void Router::pass_through_port(Output& port, Direction direction, Tagged payload) {
    const LevelId level = port.owner().details->level;
    if (direction == Direction::output || loader_.has_started(level))
        return queue_from_port(port, payload, is_sending_);
    held_[level].push_back({&port, Value::keep(payload, texts_), is_sending_, courier().wave,
                            courier().cause, courier().traced_cause()});
}

void Router::queue_from_port(Output& port, Tagged payload, bool is_sent) {
    std::optional<News> news = take_news(port, payload);
    if (!news) return;
    if (is_gathering_) return queue(*std::move(news));
    JointWave& wave = port_waves_.of(port.owner(), courier().wave);
    // Sends are commands, such as a rule's "heal, then damage", so each keeps its place in line.
    if (is_sent) wave = {};
    enqueue(*news, is_sent ? nullptr : &wave);
}

void Router::open_ports(LevelId level) {
    loader_.end_start_up(level);
    const auto waiting = held_.extract(level);
    if (waiting.empty()) return;
    std::uint64_t arrived_in = waiting.mapped().front().wave;
    for (const Held& held : waiting.mapped()) {
        if (std::exchange(arrived_in, held.wave) != held.wave) ++courier().wave;
        // With its own cause, or `rise` would take it for a part of the instance's start-up.
        courier().cause = held.cause;
        courier().traced_cause() = held.traced_cause;
        if (held.port->owner().details->is_alive)
            queue_from_port(*held.port, held.payload.tagged(), held.is_sent);
    }
    courier().cause.pipe = {};
}

void Router::run_joint_emission(Turn& first) {
    joined_.emplace_back(first);
    for (std::size_t distance = 0; joined_.back().turn.to_next != 0;) {
        distance += joined_.back().turn.to_next;
        Turn& next = queue_.turns()[distance - 1];
        joined_.emplace_back(next);
        next.output = nullptr;
    }
    bool is_heard = courier().is_observed();
    for (Joined& joined : joined_) {
        Turn& turn = joined.turn;
        turn.output->note_dequeued(turn.payload.tagged());
        if (!confirm(turn)) {
            turn.output = nullptr;
            continue;
        }
        courier().cause.output = turn.output;
        courier().note_emission(*turn.output, turn.payload.tagged());
        wave_.seed_listeners(*turn.output, turn.payload.tagged());
        joined.has_subscribers = turn.output->has_subscribers;
        is_heard |= joined.has_subscribers;
        turn.traced_cause = courier().traced_cause();
    }
    wave_.finish();
    if (is_heard) notify_of_joined();
    joined_.clear();
}

void Router::notify_of_joined() {
    joined_events_.clear();
    for (Joined& joined : joined_) {
        if (joined.has_subscribers && !joined.turn.output->is_state)
            joined_events_.push_back(&joined);
    }
    const auto birth = [](const Joined* joined) {
        return joined->turn.output->owner().details->birth;
    };
    std::ranges::sort(joined_events_, {},
                      [&](const Joined* joined) { return std::pair(birth(joined), joined); });
    // With room for all, so that the spans stay valid.
    emissions_.clear();
    emissions_.reserve(joined_events_.size());
    Joined* first = nullptr;
    for (Joined* event : joined_events_) {
        if (first == nullptr || birth(first) != birth(event)) first = event;
        emissions_.push_back({event->turn.output->name(), Payload(event->turn.payload.tagged())});
        first->events = std::span(emissions_).last(first->events.size() + 1);
    }

    for (const auto& [turn, has_subscribers, events] : joined_) {
        if (turn.output == nullptr) continue;
        courier().traced_cause() = turn.traced_cause;
        notify(*turn.output, turn.payload.tagged(), has_subscribers, events);
    }
}

}  // namespace lw::detail
