#include "due_player.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

namespace lw::detail {

void DuePlayer::play() {
    Deliverer& deliverer = wave_.deliverer();
    // The end of a second belongs to it, so that a tick of one second has one budget.
    const Nanoseconds start = clock_.now();
    Nanoseconds renewed_until = std::chrono::seconds(1);
    renew();
    deliverer.tell(&Observer::paused);
    while (const std::optional<Due> due = clock_.advance()) {
        if (clock_.now() - start > renewed_until) [[unlikely]] {
            renewed_until = std::chrono::ceil<std::chrono::seconds>(std::min<Nanoseconds>(
                clock_.now() - start, Nanoseconds::max() - std::chrono::seconds(1)));
            guard_.renew();
            renew();
            ++renewals_;
        }
        deliverer.tell(&Observer::came_due, due->alarm_of);
        play(*due);
        dispatcher_.drain();
        clock_.end_due();
        deliverer.tell(&Observer::paused);
    }
}

void DuePlayer::play(const Due& due) {
    Deliverer& deliverer = wave_.deliverer();
    deliverer.cause = {.output = due.cause.call == guard_.call() ? due.cause.output : 0,
                       .traced = due.cause.traced};
    if (due.alarm_of == 0) {
        wave_.seed_pulse(due.delay, due.payload);
        wave_.finish();
    } else if (may_ring(due.alarm_of)) {
        deliverer.call({due.alarm_of, &*components_.type(due.alarm_of).alarm}, Value::truth(true));
    }
}

bool DuePlayer::may_ring(ComponentIndex component) {
    // Enough for a bystander that rings a thousand times a second.
    constexpr std::size_t most_past_limit = 1024;
    if (++alarms_ <= limits_.emissions || ++alarms_past_limit_[component] <= most_past_limit)
        return true;
    wave_.deliverer().report(
        code::runaway,
        fmt::format("the alarm of {} keeps going off, and was stopped at the limit of {} a second",
                    components_.spelling(component), grouped(limits_.emissions)),
        limit_hint("have it wait longer", "emissions"));
    return false;
}

void DuePlayer::renew() {
    alarms_ = 0;
    if (!alarms_past_limit_.empty()) alarms_past_limit_.clear();
}

}  // namespace lw::detail
