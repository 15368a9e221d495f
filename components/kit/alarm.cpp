#include "alarm.hpp"

namespace lw::kit {

void Alarm::set(std::optional<Time> due, bool needs_next_tick) {
    if (is_due()) return;
    if (needs_next_tick && (!due || *due > tick_end(scene_))) due = tick_start;
    // Setting it again would put it behind the others that are due at the same time.
    if (due == set_for()) return;
    if (!due) return cancel();
    data_ = {*due, *due == tick_start ? tick_end(scene_) : *due};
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

void Alarm::save(SavedData& data) const {
    if (!set_for()) return;
    // If its level streams out just before it goes off, it will do so as that level's next tick
    // starts.
    const bool is_overtaken = scene_.is_ticking() && data_.set_for == now(scene_);
    if (is_overtaken || data_.set_for == tick_start) return data.put("alarm", tick_start);
    put_time(data, "alarm", data_.set_for, scene_);
}

void Alarm::restore(const SavedData& data) {
    // In the first saves of machines, an alarm is always for the next tick.
    const auto saved = data.get<bool>("has_alarm") == true ? tick_start : data.get<Time>("alarm");
    data_ = {};
    if (!saved || *saved < 0) return;
    // For a level that streams in during a tick, the rest of that is its next tick.
    const Time due = after_absence(data, *saved);
    data_ = *saved == tick_start ? Data{tick_start, now(scene_)} : Data{due, due};
}

}  // namespace lw::kit
