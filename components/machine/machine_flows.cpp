// Runs the actions of a machine's tracks, each at its own scene time.

#include <fmt/format.h>

#include <algorithm>

#include "machine.hpp"

namespace lw::machine {

std::span<std::uint64_t> Machine::places_passed(const Position& track) const {
    const std::size_t words = (graph_->places + 63) / 64;
    return passed_.subspan(number_of(track) * words, words);
}

bool Machine::pass(const Position& track, std::size_t place) {
    std::uint64_t& word = places_passed(track)[place / 64];
    const std::uint64_t before = std::exchange(word, word | std::uint64_t{1} << place % 64);
    return word != before;
}

void Machine::begin_frame(Position& track) {
    std::ranges::fill(places_passed(track), 0);
    track.steps_taken = 0;
    track.waits_cut_short = 0;
}

void Machine::go_to_step(Position& track, std::size_t step) {
    track.step = static_cast<std::uint32_t>(step);
    track.run = {};
    track.delay = 0;
    if (!links_.empty()) links_of(track) = {};
}

bool Machine::count_time() {
    const kit::Time now = kit::now(scene());
    const kit::Time passed = now - std::exchange(data_.counted_until, now);
    if (passed <= 0 || !data_.is_running) return false;
    for (Position& track : tracks_) {
        track.delay = std::max<kit::Time>(track.delay - passed, 0);
        if (track.run.has_begun) track.run.elapsed = kit::within_reach(track.run.elapsed + passed);
    }
    return true;
}

void Machine::catch_up() {
    if (!count_time()) return;
    for (Position& track : tracks_) {
        if (!track.run.has_begun || !step_of(track).action->is_gradual || !is_running()) continue;
        acting_ = &track;
        try {
            step_of(track).action->show_progress(*this, track.run);
        } catch (const Fault& fault) {
            fail(step_of(track).spot, fault);
        }
        acting_ = nullptr;
    }
}

kit::Time Machine::take_frame_time() {
    return pass(*acting_, step_of(*acting_).place + 1) ? kit::rest_of_tick(scene()) : 0;
}

/// As of `counted_until`.
kit::Time Machine::time_left(const Position& track) const {
    if (!track.run.has_begun) return track.delay;
    return std::max(track.delay, step_of(track).action->duration(track.run) - track.run.elapsed);
}

bool Machine::is_due(const Position& track) const {
    return track.awaits == Awaits::nothing ||
           (track.awaits == Awaits::time &&
            data_.counted_until + time_left(track) <= kit::now(scene()));
}

void Machine::schedule(bool has_just_run) {
    if (!data_.is_running || acting_ != nullptr || alarm_.is_due()) return;
    const bool has_time_left = kit::rest_of_tick(scene()) > 0;
    std::optional<kit::Time> next;
    const auto wake_at = [&](kit::Time time) { next = std::min(next.value_or(time), time); };
    bool is_ready = false;
    bool needs_tick = false;
    for (const Position& track : tracks_) {
        needs_tick |= track.awaits == Awaits::next_tick;
        if (is_due(track)) {
            is_ready = true;
        } else if (track.awaits == Awaits::time) {
            wake_at(data_.counted_until + time_left(track));
            // A Tween writes as each tick ends, so that it is never ahead of scene time.
            if (!track.run.has_begun || !step_of(track).action->is_gradual) continue;
            needs_tick = true;
            if (has_time_left) wake_at(kit::tick_end(scene()));
        }
    }
    // A state's actions see what the pipes have made of its entering. Between ticks no action runs,
    // and the next tick starts at this same scene time.
    const bool runs_now = is_ready && (scene().is_ticking() || has_just_run);
    if (runs_now) scene().call_when_settled(self_);
    alarm_.set(next, needs_tick || (is_ready && !runs_now));
}

void Machine::wake() {
    if (alarm_.ring() == kit::Alarm::tick_start) {
        for (Position& track : tracks_) {
            begin_frame(track);
            if (track.awaits == Awaits::next_tick) track.awaits = Awaits::nothing;
        }
    }
    run_flows();
}

void Machine::settle() {
    if (!destroyer_.finish()) run_flows();
}

void Machine::run_flows() {
    catch_up();
    for (Position& track : tracks_) {
        if (is_due(track) && is_running() && may_run_again(track)) run_flow(track);
    }
    take_queued_events();
    schedule(true);
}

/// A loop of states that takes no time is how a graph polls, so it goes round once in each tick.
bool Machine::may_run_again(Position& track) {
    const kit::Time tick_end = kit::tick_end(scene());
    const bool is_new_tick = std::exchange(track.last_tick_end, tick_end) != tick_end;
    if (data_.counted_until - std::exchange(track.last_run, data_.counted_until) >=
            shortest_pause ||
        is_new_tick) {
        begin_frame(track);
    }
    if (track.awaits == Awaits::time) return true;
    if (pass(track, track.run.has_begun ? step_of(track).place : track.state)) return true;
    track.awaits = Awaits::next_tick;
    return false;
}

void Machine::run_flow(Position& track) {
    acting_ = &track;
    Awaits awaits = Awaits::nothing;
    while (awaits == Awaits::nothing && track.step != none && is_running()) {
        try {
            awaits = run_step(track);
        } catch (const Fault& fault) {
            fail(step_of(track).spot, fault);
        }
    }
    acting_ = nullptr;
    const bool has_finished = awaits == Awaits::nothing && is_running();
    track.awaits = has_finished ? Awaits::event : awaits;
    if (has_finished) queued_.push_back({std::string(finished), &track, track.visit});
}

Awaits Machine::run_step(Position& track) {
    const Step& step = step_of(track);
    const Action& action = *step.action;
    if (!track.run.has_begun) {
        if (track.steps_taken++ >= most_steps_at_once) {
            throw Fault{fmt::format("a flow has taken {} steps in one frame", most_steps_at_once),
                        "a loop needs a Wait, or another action that takes time"};
        }
        action.begin(*this, track.run);
        track.run.has_begun = true;
        listen(track);
        if (!action.awaited_event.empty() && !links_of(track).listening.connection &&
            is_running()) {
            throw Fault{fmt::format("{} has no output `{}`", kit::called(scene(), track.run.object),
                                    action.awaited_event)};
        }
    }
    if (time_left(track) > 0) return Awaits::time;
    const std::size_t pin = action.step(*this, track.run);
    if (pin == Action::next_frame) return Awaits::next_tick;
    if (pin == Action::when_heard) return Awaits::event;
    go_to_step(track, step.next[pin]);
    track.delay = std::exchange(time_used_, 0);
    return track.delay > 0 ? Awaits::time : Awaits::nothing;
}

}  // namespace lw::machine
