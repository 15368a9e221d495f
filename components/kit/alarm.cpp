#include "alarm.hpp"

#include <utility>

namespace lw::kit {

void Alarm::set(std::optional<Time> due, bool needs_next_tick) {
    if (is_due()) return;
    if (needs_next_tick && (!due || *due > tick_end(scene_))) due = tick_start;
    // Setting it again would put it behind the others that are due at the same time.
    if (due == set_for_) return;
    if (!due) return cancel();
    restore(due);
    scene_.set_alarm(self_, to_seconds(*due - now(scene_)));
}

void Alarm::cancel() {
    set_for_.reset();
    scene_.cancel_alarm(self_);
}

Time Alarm::ring() { return std::exchange(set_for_, std::nullopt).value_or(tick_start); }

void Alarm::restore(std::optional<Time> set_for) {
    set_for_ = set_for;
    goes_off_at_ = set_for == tick_start ? tick_end(scene_) : set_for.value_or(0);
}

}  // namespace lw::kit
