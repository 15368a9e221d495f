#include "tracer.hpp"

#include <fmt/format.h>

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

}  // namespace

void Tracer::remove(Observer& observer) {
    if (std::erase(observers_, &observer) == 0 || is_on()) return;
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
    for (Observer* observer : observers_) observer->traced(event);
    has_news_ = event.kind != Kind::settled;
    if (has_news_) ask_for_tidying_();
    return event.id;
}

Event Tracer::at_node(Kind kind, NodeRef node, Value payload, std::string detail) {
    return {.kind = kind,
            .cause = cause_of(node),
            .node = node,
            .payload = payload,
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

void Tracer::begin_wave(Kind kind, OutputIndex output, Value payload) {
    const std::uint64_t asked_by = cause;
    cause = note(
        {kind, asked_by, {}, components_.owner(output), components_.output_name(output), payload});
    if (kind == Kind::emission) note_reaction(asked_by);
}

void Tracer::deliver(const Binding& binding, Value payload, CellIndex pipe_cell) {
    const NodeRef pipe = scripts_.at(pipe_cell);
    // What follows is an effect of whatever asked for the call.
    if (is_call_when_settled(components_, binding)) return;
    const bool is_alarm = binding.channel == 0;
    if (is_alarm) {
        const auto tick = ticks_.extract(binding.component);
        is_last_alarm_for_tick_ = !tick.empty();
        if (tick) cause = tick.mapped().hold;
    }
    const std::uint64_t asked_by = pipe ? cause_of(pipe) : cause;
    cause = note({is_alarm ? Kind::alarm : Kind::delivery, asked_by, pipe, binding.component,
                  components_.texts().text(binding.channel), is_alarm ? Value() : payload});
    if (is_alarm) last_alarm_ = cause;
    if (ticks_.contains(binding.component)) deliveries_to_ticking_[cause] = binding.component;
    note_reaction(asked_by);
}

/// A component that works in each tick has its alarm set already when an input gives it other
/// work. So if it emits or sends in answer to an input, that counts as setting the alarm again.
void Tracer::note_reaction(std::uint64_t delivery) {
    const auto to = deliveries_to_ticking_.find(delivery);
    if (to == deliveries_to_ticking_.end()) return;
    ComponentIndex component = to->second;
    const auto tick = ticks_.find(component);
    if (tick != ticks_.end() && tick->second.cause < delivery && clock_.has_alarm(component))
        hold_for_tick(component, until_next_tick, delivery);
}

void Tracer::declare(ScriptIndex script) { note_nodes(Kind::node, script); }

void Tracer::declare_with_links(ScriptIndex script) {
    declare(script);
    scripts_.for_each_node(script, [&](NodeRef node) {
        if (node.plan().is_pipe()) {
            if (node.target() != 0) link(node, node.target(), node.channel());
        } else if (node.plan().kind == Node::Kind::named_source ||
                   node.plan().kind == Node::Kind::computed_source) {
            if (const ComponentIndex owner = scripts_.components().owner(node.output()))
                link(node, owner, scripts_.world().output_details[node.output()].name);
        }
    });
}

void Tracer::note_script_removal(ScriptIndex script) { note_nodes(Kind::removal, script); }

void Tracer::note_nodes(Kind kind, ScriptIndex script) {
    scripts_.for_each_node(script, [&](NodeRef node) {
        held_.erase(node.cell);
        if (node.plan().kind == Node::Kind::memory || node.plan().kind == Node::Kind::inbox) return;
        const bool shows_value = kind == Kind::node && !node.plan().is_pipe();
        note({.kind = kind,
              .cause = cause,
              .node = node,
              .payload = shows_value ? node.value() : Value()});
    });
}

void Tracer::note_removal(ComponentIndex component) {
    ticks_.erase(component);
    alarm_causes_.erase(component);
    note({.kind = Kind::removal, .cause = cause, .component = component});
}

void Tracer::link(NodeRef node, ComponentIndex component, Symbol channel) {
    note({Kind::link, cause_of(node), node, component, components_.texts().text(channel)});
}

void Tracer::seed(NodeRef node) {
    Event event = at_node(Kind::value, node, node.value());
    event.cause = cause;
    emitted_[node.cell] = node.plan().kind == Node::Kind::inbox ? cause : note(std::move(event));
}

void Tracer::update(NodeRef node, InputSet emitted, bool emits) {
    if (emits) {
        const std::uint64_t id = note(at_node(Kind::value, node, node.value()));
        emitted_[node.cell] = id;
        return;
    }
    const Operator* row = node.plan().operation();
    if (row == nullptr || row->why_silent == nullptr || (emitted & 1) == 0) return;
    const Site site{&node.value(), node.program->inputs(node.plan()), emitted};
    const std::string_view reason = site.input(0).is_blank() ? "" : row->why_silent(site);
    if (!reason.empty()) drop(node, site.input(0), reason);
}

void Tracer::carry(NodeRef pipe, Value payload) {
    if (payload.is_blank()) return drop(pipe, payload, "it is blank");
    if (!Target::is_in(pipe.value()))
        held_[pipe.cell] = note(at_node(Kind::hold, pipe, payload, "until it has a target"));
}

void Tracer::release(CellIndex pipe) {
    if (const auto held = held_.extract(pipe)) emitted_[pipe] = held.mapped();
}

std::uint64_t Tracer::schedule(NodeRef delay, Value payload, Nanoseconds duration) {
    return note(at_node(Kind::hold, delay, payload, until(clock_.now(), duration)));
}

std::uint64_t Tracer::set_alarm(ComponentIndex component, Nanoseconds duration) {
    if (duration == Nanoseconds::zero()) return hold_for_tick(component, until_next_tick, cause);
    // A timer that is restarted again and again leaves a time behind each time.
    constexpr std::size_t most_times = 256;
    auto& causes = alarm_causes_[component];
    causes.erase(causes.begin(), causes.upper_bound(clock_.now()));
    if (causes.size() > most_times) causes.erase(causes.begin());
    const Nanoseconds due = due_after(clock_.now(), duration);
    if (cause == last_alarm_ && is_last_alarm_for_tick_ && due == clock_.tick_end() &&
        !causes.contains(due)) {
        return hold_for_tick(component, until_tick_end, cause);
    }
    // A component that waits for several things has one alarm. When that goes off, the component
    // sets it again for the next thing, whose cause is still what asked for that time.
    std::uint64_t& asked_by = causes.try_emplace(due, cause).first->second;
    if (cause != last_alarm_) asked_by = cause;
    ticks_.erase(component);
    return note({.kind = Kind::hold,
                 .cause = asked_by,
                 .component = component,
                 .detail = until(clock_.now(), duration)});
}

std::uint64_t Tracer::hold_for_tick(ComponentIndex component, std::string_view until,
                                    std::uint64_t why) {
    const std::uint64_t hold = note(
        {.kind = Kind::hold, .cause = why, .component = component, .detail = std::string(until)});
    ticks_[component] = {hold, why};
    return hold;
}

void Tracer::drop(NodeRef node, Value payload, std::string_view reason) {
    note(at_node(Kind::drop, node, payload, std::string(reason)));
}

void Tracer::drop(OutputIndex output, Value payload, std::string_view reason) {
    note({Kind::drop,
          cause,
          {},
          components_.owner(output),
          components_.output_name(output),
          payload,
          std::string(reason)});
}

void Tracer::refuse(const Binding& binding, Value payload, std::string reason) {
    note({Kind::drop, cause, {}, binding.component, {}, payload, std::move(reason)});
}

void Tracer::end_wave() {
    emitted_.clear();
    ++wave_;
    // An observer may leave meanwhile.
    for (std::size_t i = observers_.size(); i-- > 0;) {
        if (i < observers_.size()) observers_[i]->after_wave();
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
