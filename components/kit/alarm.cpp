#include "alarm.hpp"

namespace lw::kit {

void Alarm::set(std::optional<Time> due, bool needs_next_tick) {
    if (is_due()) return;
    if (needs_next_tick && (!due || *due > tick_end(scene_))) due = tick_start;
    // Setting it again would put it behind the others that are due at the same time.
    if (due == set_for()) return;
    if (!due) return cancel();
    restore(due);
    scene_.set_alarm(self_, to_seconds(*due - now(scene_)));
}

void Alarm::cancel() {
    data_ = {};
    scene_.cancel_alarm(self_);
}

Time Alarm::ring() {
    const Time was_set_for = set_for().value_or(tick_start);
    data_ = {};
    return was_set_for;
}

void Alarm::restore(std::optional<Time> set_for) {
    data_ = set_for ? Data{*set_for, *set_for == tick_start ? tick_end(scene_) : *set_for} : Data();
}

}  // namespace lw::kit
