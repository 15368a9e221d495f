#include "dispatcher.hpp"

#include <utility>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

namespace lw::detail {

Dispatcher::Dispatcher(Parts parts)
    : world_(parts.scripts.world()),
      texts_(parts.scripts.components().texts()),
      components_(parts.scripts.components()),
      guard_(parts.scripts, parts.limits.emissions),
      wave_({parts.scripts, parts.programs, parts.linker, parts.clock, queue_, guard_, parts.limits,
             parts.report, [this] { ask_for_tidying(); }}),
      in_(std::move(parts)) {}

void Dispatcher::emit(OutputIndex output, Value payload) {
    Output& row = world_.outputs[output];
    // A text counts for more in the queue, and an event must not keep one from being freed.
    if ((row.key & Output::careful_bit) != 0 ||
        (payload.is_text() && (!is_idle() || !row.is_state())))
        return emit_carefully(output, payload);
    if (row.last != payload && !is_silent()) row.set_played(true);
    is_idle() ? emit_when_idle(output, row, payload) : emit_when_busy(output, row, payload);
}

void Dispatcher::emit(OutputIndex output, Tagged payload) {
    if (!fits(output, payload)) return;
    emit(output, texts_.keep(payload));
    // A text that nothing listens to causes no turn, and may still be the last straw.
    if (texts_.is_worth_collecting() && !is_busy()) run([&] { ask_for_tidying(); });
}

// These are apart, so that none saves registers that only another needs.

LEVELWIRE_NEVER_INLINE void Dispatcher::emit_to_queue(OutputIndex index, Output& output,
                                                      Value payload) {
    if (queue_.is_full() || !guard_.admit_at_once()) [[unlikely]]
        return emit_carefully(index, payload);
    queue_.push_emission(index, output, payload, std::exchange(output.last, payload),
                         deliverer().cause);
}

LEVELWIRE_NEVER_INLINE void Dispatcher::gather(OutputIndex index, Output& output, Value payload) {
    gathered_.push_back({index, payload, output.last});
    output.last = payload;
}

LEVELWIRE_NEVER_INLINE void Dispatcher::emit_without_list(OutputIndex index, Output& output,
                                                          Value payload) {
    if (output.code != planned_wave) return emit_carefully(index, payload);
    output.last = payload;
    run([&] { wave_.play_planned(index, payload); });
}

LEVELWIRE_NEVER_INLINE void Dispatcher::relay_slowly(OutputIndex output, Value payload) {
    emit(output, texts_.keep(payload));
}

LEVELWIRE_NEVER_INLINE void Dispatcher::emit_carefully(OutputIndex output, Value payload) {
    const std::optional<Accepted> accepted = accept(output, payload);
    if (!accepted || is_silent()) return;
    deliverer().tell(&Observer::told, output, payload);
    if (!is_busy()) return run([&] { play(output, payload); });
    // A state's first payload is no change. Those who link to it catch up.
    const bool is_careful = (world_.outputs[output].key & Output::careful_bit) != 0;
    if (is_careful && world_.outputs[output].is_state() &&
        components_.row(components_.owner(output)).stage == ComponentRow::Stage::being_built)
        return;
    (mode_ & gathering) != 0 ? gathered_.push_back(*accepted) : enqueue(*accepted, nullptr);
}

LEVELWIRE_NEVER_INLINE void Dispatcher::drop_unchanged(OutputIndex output, Value payload) {
    if (!deliverer().is_traced() || is_silent()) return;
    if (components_.row(components_.owner(output)).stage != ComponentRow::Stage::being_built)
        trace_drop(output, payload, "the state is unchanged");
}

std::optional<Dispatcher::Accepted> Dispatcher::accept(OutputIndex output, Value payload) {
    if (is_frozen()) return std::nullopt;
    Output& row = world_.outputs[output];
    if ((row.key & Output::careful_bit) != 0 && world_.output_details[output].must_resend &&
        !is_silent()) {
        components_.set_must_resend(output, false);
    } else if (row.is_state() && row.last == payload) {
        drop_unchanged(output, payload);
        return std::nullopt;
    }
    if (!row.is_played() && row.last != payload && !is_silent() &&
        components_.row(components_.owner(output)).stage != ComponentRow::Stage::being_built)
        row.set_played(true);
    // An event would keep its text from being freed.
    return Accepted{output, payload, row.is_state() ? std::exchange(row.last, payload) : Value()};
}

bool Dispatcher::fits(OutputIndex output, Tagged payload) {
    if (!payload.is_text() || payload.size() <= in_.limits.payload_bytes) return true;
    trace_drop(output, {}, "it is too long");
    if (std::exchange(world_.output_details.edit(output).has_refused_size, true)) return false;
    const std::string subject = fmt::format("a payload from the output {} of {} is dropped: it",
                                            ticked(spell_channel(components_.output_name(output))),
                                            components_.spelling(components_.owner(output)));
    run([&] {
        deliverer().report(code::payload_too_large, too_long(subject, in_.limits.payload_bytes),
                           limit_hint("keep it from growing", "payload_bytes"));
    });
    return false;
}

void Dispatcher::enqueue(const Accepted& accepted, JointWave* wave) {
    const auto [output, payload, former] = accepted;
    const Cause& cause = deliverer().cause;
    if (!guard_.admit(output, cause, payload.is_text() ? texts_.text(payload.symbol()).size() : 0))
        return trace_drop(output, payload, in_runaway);
    queue_.make_room();
    if (wave == nullptr)
        return queue_.push_emission(output, world_.outputs[output], payload, former, cause);
    queue_.push_joined(output, world_.outputs[output], payload, former, cause, *wave);
}

void Dispatcher::trace_drop(OutputIndex output, Value payload, std::string_view reason) {
    if (Tracer* tracer = deliverer().tracer()) run([&] { tracer->drop(output, payload, reason); });
}

void Dispatcher::emit_and_drain(OutputIndex output, Tagged payload) {
    if (const auto accepted =
            fits(output, payload) ? accept(output, texts_.keep(payload)) : std::nullopt) {
        deliverer().tell(&Observer::told, output, accepted->payload);
        play(output, accepted->payload);
    }
    drain();
    deliverer().tell(&Observer::paused);
}

void Dispatcher::send(ComponentIndex component, Symbol input, Value payload) {
    if (const InputChannel* found = components_.find_input(component, input))
        return send_kept({component, found, input}, payload);
    run([&] { deliverer().report_missing(component, Direction::input, texts_.text(input)); });
}

void Dispatcher::send(const Binding& binding, Tagged payload) {
    if (is_silent()) return;
    run([&] {
        // The handler may change what the caller's text lies in.
        if (deliverer().fits(binding.component, payload)) send_kept(binding, texts_.keep(payload));
        if (texts_.is_worth_collecting()) ask_for_tidying();
    });
}

void Dispatcher::send_kept(const Binding& binding, Value payload) {
    if (is_silent()) return;
    deliverer().tell(&Observer::sent, binding, payload);
    in_.groups.note_sent(binding.component, deliverer().cause.pipe);
    const Scoped sending(is_sending_, is_sending_ || !deliverer().is_delivering_to_any_input());
    deliverer().send(binding, payload);
}

void Dispatcher::set_alarm(ComponentIndex component, Nanoseconds duration) {
    if (!may_queue_work()) return;
    Tracer* tracer = deliverer().tracer();
    if (tracer == nullptr) return in_.clock.set_alarm(component, duration);
    run([&] { in_.clock.set_alarm(component, duration, tracer->set_alarm(component, duration)); });
}

void Dispatcher::call_when_settled(ComponentIndex component) {
    if (is_silent()) return;
    run([&] {
        waiting_to_settle_.emplace_back(component, deliverer().cause.traced);
        queue_.has_news = true;
    });
}

void Dispatcher::when_settled(std::function<void()> job) {
    run([&] {
        waiting_to_settle_.reserve(waiting_to_settle_.size() + (jobs_.empty() ? 1 : 0));
        jobs_.emplace_back([this, cause = deliverer().cause.traced, job = std::move(job)] {
            deliverer().cause.traced = cause;
            job();
        });
        if (jobs_.size() == 1) waiting_to_settle_.emplace_back(0, 0);
        queue_.has_news = true;
    });
}

void Dispatcher::add_observer(Observer& observer) {
    deliverer().add_observer(observer);
    mode_ |= observed;
}

void Dispatcher::remove_observer(Observer& observer) {
    deliverer().remove_observer(observer);
    if (!deliverer().is_observed()) mode_ &= ~observed;
}

void Dispatcher::mark() const {
    queue_.for_each([&](const Turn& turn) {
        texts_.mark(turn.payload);
        texts_.mark(turn.heard);
    });
    if (next_.output != 0) texts_.mark(next_.payload);
    for (const auto& [unit, held] : held_) texts_.mark(held.payload);
    for (const Accepted& accepted : gathered_) texts_.mark(accepted.payload);
    in_.loader.mark();
}

}  // namespace lw::detail
