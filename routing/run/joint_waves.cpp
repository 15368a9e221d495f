#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "dispatcher.hpp"

// The part of the dispatcher that keeps together what belongs together: the emissions of one
// `emit_together`, and all that one wave delivers to the ports of one instance.

namespace lw::detail {

void Dispatcher::queue_gathered() {
    deliverer().tell(&Observer::joining, false);
    JointWave wave;
    for (const Accepted& accepted : gathered_) enqueue_joined(accepted, wave);
    gathered_.clear();
}

void Dispatcher::pass_through_port(Recipient instance, std::uint32_t port, Direction direction,
                                   Value payload) {
    const OutputIndex output = SlotHandle(*instance.self).slot + port;
    const ComponentIndex index = components_.index_of(instance);
    payload = texts_.keep(payload);
    if (in_.loader.is_any_starting() && direction == Direction::input) [[unlikely]] {
        if (hold(index, {output, payload, is_sending_, deliverer().wave, deliverer().cause}))
            return;
    }
    const Output& row = world_.outputs[output];
    if ((row.key & Output::careful_bit) == 0 && !payload.is_text() && take_turn_early(output, row))
        return wave_.go_on_with(row, payload);
    queue_from_port(index, output, payload, is_sending_);
}

LEVELWIRE_INLINE JointWave& Dispatcher::port_wave_of(ComponentIndex instance) {
    if (std::exchange(port_waves_of_, deliverer().wave) != deliverer().wave) port_waves_.clear();
    if (instance >= port_wave_places_.size()) [[unlikely]]
        port_wave_places_.resize(world_.components.size());
    std::uint32_t& place = port_wave_places_[instance];
    if (place >= port_waves_.size() || port_waves_[place].instance != instance) {
        place = port_waves_.size();
        port_waves_.push_back({instance, {}});
    }
    return port_waves_[place].wave;
}

LEVELWIRE_INLINE void Dispatcher::queue_from_port(ComponentIndex instance, OutputIndex port,
                                                  Value payload, bool is_sent) {
    Output& row = world_.outputs[port];
    if (mode_ == busy && !is_sent && (row.key & (Output::careful_bit | Output::state_bit)) == 0)
        [[likely]] {
        return enqueue_joined({port, payload, {}}, port_wave_of(instance));
    }
    const std::optional<Accepted> accepted = accept(port, payload);
    if (!accepted) return;
    if ((mode_ & gathering) != 0) return gathered_.push_back(*accepted);
    JointWave& wave = port_wave_of(instance);
    // Sends are commands, such as a rule's "heal, then damage", so each keeps its place in line.
    if (is_sent) wave = {};
    is_sent ? enqueue(*accepted, nullptr) : enqueue_joined(*accepted, wave);
}

bool Dispatcher::hold(ComponentIndex instance, const Held& held) {
    const StartUp awaited = in_.loader.awaited_by(instance);
    if (awaited != 0) held_.emplace(awaited, held);
    return awaited != 0;
}

void Dispatcher::reset(ComponentIndex instance) {
    if (is_silent()) return;
    run([&] {
        if (!hold(instance,
                  {components_.row(instance).slot, {}, false, deliverer().wave, deliverer().cause}))
            in_.loader.queue_reset(instance);
    });
}

void Dispatcher::open_ports(StartUp start_up) {
    in_.loader.end_start_up(start_up);
    std::uint64_t arrived_in = 0;
    // What comes after a reset is held anew, and then lies behind these.
    for (std::size_t left = held_.count(start_up); left > 0; --left) {
        const Held held = held_.extract(held_.lower_bound(start_up)).mapped();
        if (std::exchange(arrived_in, held.wave) != held.wave) ++deliverer().wave;
        // With its own cause, or `rise` would take it for a part of the instance's start-up.
        deliverer().cause = held.cause;
        const ComponentIndex instance = components_.owner(held.port);
        if (!components_.row(instance).exists() || hold(instance, held)) continue;
        held.payload.is_blank() ? in_.loader.queue_reset(instance)
                                : queue_from_port(instance, held.port, held.payload, held.is_sent);
    }
    deliverer().cause.pipe = 0;
}

void Dispatcher::emit_changes(std::span<const Change> changes) {
    const auto has_changed = [&](const Change& change) {
        const Output& output = world_.outputs[change.state];
        return output.last != change.heard && !output.last.is_blank() && output.generation != 0;
    };
    for (auto first = changes.begin(); first != changes.end();) {
        const auto end = std::find_if(first, changes.end(), [&](const Change& change) {
            return components_.owner(change.state) != components_.owner(first->state);
        });
        const std::span own(std::exchange(first, end), end);
        const auto emit_all = [&] {
            for (const Change& change : own) {
                if (!has_changed(change)) continue;
                const bool is_played = world_.outputs[change.state].is_played();
                emit(change.state, std::exchange(world_.outputs[change.state].last, change.heard));
                world_.outputs[change.state].set_played(is_played);
            }
        };
        std::ranges::count_if(own, has_changed) > 1 ? emit_together(emit_all) : emit_all();
    }
}

/// With no observers and no runaway, and unless it has subscribers, there is only the wave to play.
void Dispatcher::play_usual_joint(std::uint32_t number) {
    // Often all but one have no listeners, and that one's list is the whole wave.
    Emission held{0, {}};
    bool is_alone = true;
    for (std::uint32_t at = number;;) {
        const Turn& turn = queue_.at(at);
        const Output& output = world_.outputs[turn.output];
        if (output.code == 0 && is_heard(turn.output)) {
            wave_.plan().clear();
            return take_turn(queue_.at(number));
        }
        if (output.code == 0) wave_.choose_list(turn.output);
        queue_.note_played(output, turn.payload);
        deliverer().cause.output = turn.output;
        if (output.code != empty_list) {
            is_alone &= held.output == 0 && output.code != planned_wave;
            if (held.output != 0) wave_.plan().add(held.output, held.payload);
            held = {turn.output, turn.payload};
        }
        if (std::exchange(at, turn.next) == turn.next) break;
    }
    while (!queue_.empty() && queue_.at(queue_.popped() + 1).kind == Turn::Kind::joined)
        queue_.pop();
    if (held.output == 0) return;
    if (is_alone) return wave_.play_list(world_.outputs[held.output], held.payload);
    wave_.plan().add(held.output, held.payload);
    wave_.play_emissions();
}

void Dispatcher::play_joint(const Turn& first) {
    Turn turn = first;
    const std::uint64_t last_listener = world_.counters.last_listener;
    bool is_any_heard = deliverer().is_observed();
    for (std::uint32_t number = queue_.popped();;) {
        if (confirm(turn)) {
            deliverer().cause.output = turn.output;
            deliverer().note_emission(turn.output, turn.payload);
            wave_.add_emission(turn.output, turn.payload);
            // One that has its list has no subscribers.
            const bool has_subscribers =
                world_.outputs[turn.output].code == 0 && is_heard(turn.output);
            joined_.push_back(
                {{turn.output, turn.payload}, deliverer().cause.traced, has_subscribers});
            is_any_heard |= has_subscribers;
        }
        if (turn.next == number) break;
        number = turn.next;
        turn = queue_.at(number);
        queue_.at(number).output = 0;
    }
    wave_.play_emissions();
    if (is_any_heard) notify_of_joined(last_listener);
    joined_.clear();
}

void Dispatcher::notify_of_joined(std::uint64_t last_listener) {
    // The events of each component are put side by side.
    joined_events_.clear();
    for (std::uint32_t at = 0; at < joined_.size(); ++at) {
        const OutputIndex output = joined_[at].emission.output;
        if (joined_[at].is_heard && !world_.outputs[output].is_state())
            joined_events_.emplace_back(components_.owner(output), at);
    }
    std::ranges::sort(joined_events_);
    events_.clear();
    for (const auto& [owner, at] : joined_events_) events_.push_back(joined_[at].emission);

    for (std::uint32_t at = 0; at < joined_.size(); ++at) {
        const ComponentIndex owner = components_.owner(joined_[at].emission.output);
        const auto own = std::ranges::equal_range(joined_events_, owner, {},
                                                  &std::pair<ComponentIndex, std::uint32_t>::first);
        const bool is_first = !own.empty() && own.front().second == at;
        deliverer().cause.traced = joined_[at].traced_cause;
        notify(joined_[at].emission,
               std::span(events_).subspan(own.begin() - joined_events_.begin(),
                                          is_first ? own.size() : 0),
               last_listener);
    }
}

}  // namespace lw::detail
