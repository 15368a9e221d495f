#include "tracer.hpp"

#include <fmt/format.h>

#include "target.hpp"

namespace lw::detail {
namespace {

using Kind = Trace::Kind;

Nanoseconds due_after(Nanoseconds now, Nanoseconds duration) {
    return now + std::min(duration, Nanoseconds::max() - now);
}

std::string until(Nanoseconds now, Nanoseconds duration) {
    if (duration == Nanoseconds::zero()) return std::string(until_next_tick);
    return fmt::format("until {} s", Payload(to_seconds(due_after(now, duration))).text());
}

/// Why an operator has not passed on a value of its first input. "" if that is no loss.
std::string_view reason_for_silence(NodeRef node) {
    const std::string_view name = node.plan().operation()->name;
    const Value& first = *node.input(0).cell;
    if (name == "{" || name == "<") return "it is unchanged";
    if (name == "once") return "one has passed already";
    if (name == "rise")
        return first.is_true() ? "it was true before, or at start-up" : "it is false";
    if (node.plan().arity < 2) return "";
    if (!node.input(1).cell->is_blank()) return name == "when" ? "the condition is false" : "";
    if (name == "delay") return node.cell[-1].is_blank() ? "the duration is blank" : "";
    return name == "when" ? "the condition is blank" : "the value to send is blank";
}

}  // namespace

void Tracer::remove(Witness& witness) {
    std::erase(witnesses_, &witness);
    if (is_on()) return;
    cause = 0;
    emitted_.clear();
    held_.clear();
    forget_alarms();
}

void Tracer::forget_alarms() {
    ticks_.clear();
    alarm_causes_.clear();
    deliveries_to_ticking_.clear();
}

std::uint64_t Tracer::note(Event event) {
    event.id = ++last_id_;
    event.wave = wave_;
    event.time = clock_.now();
    if (event.cause == 0 && event.where.file == nullptr) event.where = outside_place_;
    if (event.kind == Kind::restore || event.kind == Kind::reload) forget_alarms();
    for (Witness* witness : witnesses_) witness->see(event);
    has_news_ = event.kind != Kind::settled;
    if (has_news_) ask_for_tidying_();
    return event.id;
}

Event Tracer::at_node(Kind kind, NodeRef node, Tagged payload, std::string detail) {
    return {.kind = kind,
            .cause = cause_of(node),
            .node = node,
            .payload = Value::keep(payload, texts_),
            .detail = std::move(detail)};
}

std::uint64_t Tracer::cause_of(NodeRef node) const {
    if (const auto own = emitted_.find(node.cell); own != emitted_.end()) return own->second;
    const std::size_t inputs = node.plan().arity;
    for (std::size_t i = 0; i < inputs; ++i) {
        // A pipe's payload is its last input.
        const auto found =
            emitted_.find(node.input(node.plan().is_pipe() ? inputs - 1 - i : i).cell);
        if (found != emitted_.end()) return found->second;
    }
    return cause;
}

void Tracer::begin_wave(Kind kind, const Output& output, Tagged payload) {
    const std::uint64_t asked_by = cause;
    cause = note({kind,
                  asked_by,
                  {},
                  &output.owner(),
                  std::string(output.name()),
                  Value::keep(payload, texts_)});
    if (kind == Kind::emission) note_reaction(asked_by);
}

void Tracer::deliver(const Binding& binding, Tagged payload, NodeRef pipe) {
    // What follows is an effect of whatever asked for the call.
    if (binding.is_call_when_settled()) return;
    const bool is_alarm = binding.channel.is_blank();
    if (is_alarm) {
        const auto tick = ticks_.extract(binding.endpoint);
        is_last_alarm_for_tick_ = !tick.empty();
        if (tick) cause = tick.mapped().hold;
    }
    const std::uint64_t asked_by = pipe ? cause_of(pipe) : cause;
    cause =
        note({is_alarm ? Kind::alarm : Kind::delivery, asked_by, pipe, binding.endpoint,
              Payload(binding.channel).text(), is_alarm ? Value() : Value::keep(payload, texts_)});
    if (is_alarm) last_alarm_ = cause;
    if (ticks_.contains(binding.endpoint)) deliveries_to_ticking_[cause] = binding.endpoint;
    note_reaction(asked_by);
}

/// A component that works in each tick has its alarm set already when an input gives it other
/// work. So if it emits or sends in answer to an input, that counts as setting the alarm again.
void Tracer::note_reaction(std::uint64_t delivery) {
    const auto to = deliveries_to_ticking_.find(delivery);
    if (to == deliveries_to_ticking_.end()) return;
    const Endpoint& endpoint = *to->second;
    const auto tick = ticks_.find(&endpoint);
    if (tick != ticks_.end() && tick->second.cause < delivery && endpoint.details->alarm != 0)
        hold_for_tick(endpoint, until_next_tick, delivery);
}

void Tracer::declare(Script& script) { note_nodes(Kind::node, script); }

void Tracer::note_removal(Script& script) { note_nodes(Kind::removal, script); }

void Tracer::note_nodes(Kind kind, Script& script) {
    for (Value& cell : script.cells) {
        const NodeRef node{&script, &cell};
        held_.erase(&cell);
        if (node.plan().kind == Node::Kind::memory || node.plan().kind == Node::Kind::inbox)
            continue;
        const bool shows_value = kind == Kind::node && !node.plan().is_pipe();
        note({.kind = kind, .cause = cause, .node = node, .payload = shows_value ? cell : Value()});
    }
}

void Tracer::note_removal(const Endpoint& endpoint) {
    ticks_.erase(&endpoint);
    alarm_causes_.erase(&endpoint);
    note({.kind = Kind::removal, .cause = cause, .endpoint = &endpoint});
}

void Tracer::link(NodeRef node, const Endpoint* endpoint, Tagged channel) {
    note({Kind::link, cause_of(node), node, endpoint, Payload(channel).text()});
}

void Tracer::seed(NodeRef node) {
    Event event = at_node(Kind::value, node, node.cell->tagged());
    event.cause = cause;
    emitted_[node.cell] = node.plan().kind == Node::Kind::inbox ? cause : note(std::move(event));
}

void Tracer::update(NodeRef node, InputSet emitted, bool emits) {
    if (emits) {
        const std::uint64_t id = note(at_node(Kind::value, node, node.cell->tagged()));
        emitted_[node.cell] = id;
    } else if (node.plan().operation() != nullptr && (emitted & 1) != 0) {
        const Value& offered = *node.input(0).cell;
        const std::string_view reason = offered.is_blank() ? "" : reason_for_silence(node);
        if (!reason.empty()) drop(node, offered.tagged(), reason);
    }
}

void Tracer::carry(NodeRef pipe, Tagged payload) {
    if (payload.is_blank()) return drop(pipe, payload, "it is blank");
    if (!Target::is_in(*pipe.cell))
        held_[pipe.cell] = note(at_node(Kind::hold, pipe, payload, "until it has a target"));
}

void Tracer::release(NodeRef pipe) {
    if (const auto held = held_.extract(pipe.cell)) emitted_[pipe.cell] = held.mapped();
}

std::uint64_t Tracer::schedule(NodeRef delay, Tagged payload, Nanoseconds duration) {
    return note(at_node(Kind::hold, delay, payload, until(clock_.now(), duration)));
}

std::uint64_t Tracer::set_alarm(const Endpoint& endpoint, Nanoseconds duration) {
    if (duration == Nanoseconds::zero()) return hold_for_tick(endpoint, until_next_tick, cause);
    // A timer that is restarted again and again leaves a time behind each time.
    constexpr std::size_t most_times = 256;
    auto& causes = alarm_causes_[&endpoint];
    causes.erase(causes.begin(), causes.upper_bound(clock_.now()));
    if (causes.size() > most_times) causes.erase(causes.begin());
    const Nanoseconds due = due_after(clock_.now(), duration);
    if (cause == last_alarm_ && is_last_alarm_for_tick_ && due == clock_.tick_end() &&
        !causes.contains(due)) {
        return hold_for_tick(endpoint, until_tick_end, cause);
    }
    // A component that waits for several things has one alarm. When that goes off, the component
    // sets it again for the next thing, whose cause is still what asked for that time.
    std::uint64_t& asked_by = causes.try_emplace(due, cause).first->second;
    if (cause != last_alarm_) asked_by = cause;
    ticks_.erase(&endpoint);
    return note({.kind = Kind::hold,
                 .cause = asked_by,
                 .endpoint = &endpoint,
                 .detail = until(clock_.now(), duration)});
}

std::uint64_t Tracer::hold_for_tick(const Endpoint& endpoint, std::string_view until,
                                    std::uint64_t why) {
    const std::uint64_t hold = note(
        {.kind = Kind::hold, .cause = why, .endpoint = &endpoint, .detail = std::string(until)});
    ticks_[&endpoint] = {hold, why};
    return hold;
}

void Tracer::drop(NodeRef node, Tagged payload, std::string_view reason) {
    note(at_node(Kind::drop, node, payload, std::string(reason)));
}

void Tracer::drop(const Output& output, Tagged payload, std::string_view reason) {
    note({Kind::drop,
          cause,
          {},
          &output.owner(),
          std::string(output.name()),
          Value::keep(payload, texts_),
          std::string(reason)});
}

void Tracer::refuse(const Binding& binding, Tagged payload, std::string reason) {
    note({Kind::drop,
          cause,
          {},
          binding.endpoint,
          {},
          Value::keep(payload, texts_),
          std::move(reason)});
}

void Tracer::end_wave() {
    emitted_.clear();
    ++wave_;
    // A witness may leave meanwhile.
    for (std::size_t i = witnesses_.size(); i-- > 0;) {
        if (i < witnesses_.size()) witnesses_[i]->after_wave();
    }
}

void Tracer::end_call() {
    cause = 0;
    if (!has_news_) return;
    deliveries_to_ticking_.clear();
    note({Kind::settled});
    end_wave();
}

}  // namespace lw::detail
