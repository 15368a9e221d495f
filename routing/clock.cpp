#include "clock.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace lw::detail {
namespace {

/// Scene time stops just short of it, so what is due then never comes.
constexpr Nanoseconds never = Nanoseconds::max();

bool comes_later(const Delayed& left, const Delayed& right) {
    return std::tie(left.due, left.order) > std::tie(right.due, right.order);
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
    delayed.order = scheduled_++;
    if (duration == Nanoseconds::zero()) {
        next_tick_.push_back(std::move(delayed));
    } else {
        insert(std::move(delayed));
    }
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
    if (timed_.empty() || timed_.front().due > tick_end_) {
        now_ = tick_end_;
        return std::nullopt;
    }
    std::pop_heap(timed_.begin(), timed_.end(), comes_later);
    Delayed next = std::move(timed_.back());
    timed_.pop_back();
    now_ = next.due;
    return next;
}

void Clock::insert(Delayed delayed) {
    timed_.push_back(std::move(delayed));
    std::push_heap(timed_.begin(), timed_.end(), comes_later);
}

}  // namespace lw::detail
