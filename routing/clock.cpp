#include "clock.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "script.hpp"

namespace lw::detail {
namespace {

/// Scene time stops just short of it, so what is due then never comes.
constexpr Nanoseconds never = Nanoseconds::max();

bool comes_later(const Delayed& left, const Delayed& right) {
    return std::tie(left.due, left.order) > std::tie(right.due, right.order);
}

bool is_cancelled(const Delayed& entry) {
    return entry.alarm_of != nullptr && entry.alarm_of->details->alarm != entry.order;
}

Nanoseconds after(Nanoseconds time, Nanoseconds duration) {
    return time + std::min(duration, never - time);
}

}  // namespace

Nanoseconds to_nanoseconds(double seconds) {
    const double count = seconds * 1e9;
    if (count >= 0x1p63) return never;
    return Nanoseconds(count > 0 ? std::llround(count) : 0);
}

Nanoseconds Clock::idle_time() const {
    if (!next_tick_.empty()) return {};
    return (timed_.empty() ? never : timed_.front().due) - now_ - Nanoseconds(1);
}

void Clock::schedule(Delayed delayed, Nanoseconds duration) {
    delayed.due = after(now_, duration);
    delayed.order = ++scheduled_;
    if (delayed.delay.script != nullptr) ++delayed.delay.script->pending_delays;
    if (duration == Nanoseconds::zero()) {
        next_tick_.push_back(std::move(delayed));
    } else {
        insert(std::move(delayed));
    }
}

void Clock::erase_if(auto is_unwanted) {
    std::erase_if(next_tick_, is_unwanted);
    std::erase_if(timed_, is_unwanted);
    std::make_heap(timed_.begin(), timed_.end(), comes_later);
}

void Clock::drop_delays(Script& script) {
    if (std::exchange(script.pending_delays, 0) == 0) return;
    erase_if([&](const Delayed& entry) { return entry.delay.script == &script; });
}

void Clock::set_alarm(Endpoint& endpoint, Nanoseconds duration) {
    cancel_alarm(endpoint);
    schedule({.alarm_of = &endpoint}, duration);
    endpoint.details->alarm = scheduled_;
    ++alarms_;
}

void Clock::cancel_alarm(Endpoint& endpoint) {
    if (std::exchange(endpoint.details->alarm, 0) == 0) return;
    --alarms_;
    if (2 * ++cancelled_ <= size()) return;
    erase_if(is_cancelled);
    cancelled_ = 0;
}

void Clock::begin_tick(Nanoseconds duration) {
    tick_end_ = std::min(after(now_, duration), never - Nanoseconds(1));
    for (Delayed& delayed : next_tick_) {
        delayed.due = now_;
        insert(std::move(delayed));
    }
    next_tick_.clear();
}

std::optional<Delayed> Clock::advance() {
    while (!timed_.empty() && timed_.front().due <= tick_end_) {
        std::pop_heap(timed_.begin(), timed_.end(), comes_later);
        Delayed next = std::move(timed_.back());
        timed_.pop_back();
        if (is_cancelled(next)) {
            --cancelled_;
            continue;
        }
        if (next.alarm_of == nullptr) {
            --next.delay.script->pending_delays;
        } else {
            next.alarm_of->details->alarm = 0;
            --alarms_;
        }
        now_ = next.due;
        return next;
    }
    now_ = tick_end_;
    return std::nullopt;
}

void Clock::insert(Delayed delayed) {
    timed_.push_back(std::move(delayed));
    std::push_heap(timed_.begin(), timed_.end(), comes_later);
}

}  // namespace lw::detail
