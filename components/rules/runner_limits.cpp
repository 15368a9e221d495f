// What keeps rules from running or waiting without end.

#include <fmt/format.h>

#include "runner.hpp"

namespace lw::rules {

bool Runner::admit(std::size_t number, std::uint64_t steps) {
    if (workload_.needs_settling(self_)) scene_.call_when_settled(self_);
    kit::Workload::Share& share = shares_[number];
    const auto verdict = workload_.admit(share);
    if (verdict == kit::Workload::Verdict::go_on) {
        workload_.charge(share, steps);
        return true;
    }
    if (verdict == kit::Workload::Verdict::stop) {
        report_halt(number, "runs again and again, and " + workload_.reason(),
                    "look for a loop of events or pipes, or a very short `Delay` or timer");
    }
    halt(number);
    return false;
}

void Runner::delay(const Sequence& sequence, double seconds) {
    const std::size_t limit = scene_.limits().pending_delays;
    if (agenda_.has_room_for_delay(sequence.rule, limit))
        return agenda_.add_delay(now() + kit::to_time(seconds), sequence);
    report_halt(sequence.rule,
                fmt::format("was stopped, since the limit of {} Delays are waiting already",
                            fmt::group_digits(limit)),
                "look for a loop that multiplies them");
    halt(sequence.rule);
}

/// If it stayed enabled, the Delays of the other rules in the loop would set it going again.
void Runner::halt(std::size_t number) {
    set_enabled(number, false);
    agenda_.cancel_delays(number);
}

void Runner::report_halt(std::size_t number, const std::string& what, const std::string& hint) {
    Diagnostic error = kit::diagnostic_at(
        kit::stopped, book_->file, book_->rules[number].spot,
        fmt::format("this rule of {} {}", kit::called(scene_, self_), what), hint);
    error.notes.push_back({"it is disabled now, and its Delays are called off", {}});
    scene_.report(error);
}

bool Runner::has_too_many_occurrences(std::size_t in_a_row, std::size_t at_first) const {
    constexpr std::size_t most_in_a_row = 1000;
    // Each that a rule has caused was an emission too.
    const std::size_t caused = in_a_row + 1 + occurrences_.size() - at_first;
    return in_a_row >= most_in_a_row * at_first || caused > scene_.limits().emissions;
}

/// The scene takes the alarm from a component that keeps a tick from ending. What was due then is
/// called off, and the other rules can wait again.
void Runner::recover_lost_alarm() {
    // Late in a game, scene time in seconds is no longer exact to the nanosecond.
    constexpr kit::Time margin = 1'000'000;
    const auto due = alarm_.set_for();
    if (!due || *due == kit::Alarm::tick_start || *due >= now() - margin) return;
    alarm_.cancel();
    for (auto next = agenda_.first_from(*due); next != agenda_.first_after(*due);
         next = agenda_.first_from(*due)) {
        halt(next->second.rule);
    }
}

}  // namespace lw::rules
