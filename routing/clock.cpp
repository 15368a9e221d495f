#include "clock.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace lw::detail {
namespace {

/// Scene time stops just short of it, so what is due then never comes.
constexpr Nanoseconds never = Nanoseconds::max();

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

std::vector<Pending> Clock::pending() const {
    std::vector<Pending> all;
    for_each_pending([&](Countdown countdown, const Delayed& delayed) {
        all.push_back({countdown, &delayed});
    });
    std::ranges::sort(all, {}, [](const Pending& next) { return next.countdown.order; });
    std::uint64_t order = 0;
    for (Pending& next : all) next.countdown.order = order++;
    return all;
}

void Clock::put_back(std::vector<std::pair<Countdown, Delayed>> all) {
    std::ranges::stable_sort(all, {}, [](const auto& next) { return next.first.order; });
    for (auto& [countdown, delayed] : all) {
        if (delayed.alarm_of != nullptr) {
            set_alarm(*delayed.alarm_of, countdown.remaining, 0);
        } else {
            schedule(std::move(delayed), countdown.remaining);
        }
    }
}

void Clock::jump_to(Nanoseconds time) {
    for (Entry& entry : timed_) entry.due = after(time, entry.due - now_);
    for (Entry& entry : next_tick_) entry.due = time;
    std::make_heap(timed_.begin(), timed_.end(), std::greater());
    now_ = tick_end_ = time;
}

void Clock::clear() {
    for (auto* entries : {&timed_, &next_tick_}) {
        for (const Entry& entry : *entries) {
            if (Endpoint* endpoint = vacate(entry.slot).alarm_of) endpoint->details->alarm = 0;
        }
        entries->clear();
    }
    alarms_ = cancelled_ = 0;
    removed_scripts_.clear();
}

void Clock::schedule(Delayed delayed, Nanoseconds duration) {
    if (delayed.delay) ++delayed.delay.script->pending_delays;
    if (free_slots_.empty()) {
        free_slots_.push_back(slots_.size());
        slots_.emplace_back();
    }
    const Entry entry{after(now_, duration), ++scheduled_, free_slots_.back()};
    free_slots_.pop_back();
    slots_[entry.slot] = std::move(delayed);
    duration == Nanoseconds::zero() ? next_tick_.push_back(entry) : insert(entry);
}

void Clock::cancel_delays(const Script& script) { cancelled_ += script.pending_delays; }

void Clock::dispose_of(std::unique_ptr<Script> script) {
    if (script->pending_delays == 0) return;
    script->free_nodes();
    removed_scripts_.push_back(std::move(script));
    sweep_if_due();
}

void Clock::set_alarm(Endpoint& endpoint, Nanoseconds duration, std::uint64_t traced_cause) {
    cancel_alarm(endpoint);
    schedule({.alarm_of = &endpoint, .traced_cause = traced_cause}, duration);
    endpoint.details->alarm = scheduled_;
    ++alarms_;
}

void Clock::cancel_alarm(Endpoint& endpoint) {
    if (std::exchange(endpoint.details->alarm, 0) == 0) return;
    --alarms_;
    ++cancelled_;
    sweep_if_due();
}

Nanoseconds Clock::round_tick(double seconds) {
    const double count = seconds * 1e9;
    // From here on a double has no fraction.
    if (count >= 0x1p52) return to_nanoseconds(seconds);
    const double whole = std::floor(count);
    carry_ += count - whole;
    const bool rounds_up = carry_ >= 0.5;
    if (rounds_up) carry_ -= 1;
    return Nanoseconds(static_cast<std::int64_t>(whole) + (rounds_up ? 1 : 0));
}

void Clock::begin_tick(Nanoseconds duration) {
    tick_end_ = std::min(after(now_, duration), never - Nanoseconds(1));
    for (const Entry& entry : next_tick_) insert({now_, entry.order, entry.slot});
    next_tick_.clear();
}

std::optional<Delayed> Clock::advance() {
    while (!timed_.empty() && timed_.front().due <= tick_end_) {
        const Entry next = take_first();
        if (is_cancelled(next)) {
            vacate(next.slot);
            --cancelled_;
            continue;
        }
        if (Endpoint* endpoint = slots_[next.slot].alarm_of) {
            endpoint->details->alarm = 0;
            --alarms_;
        }
        now_ = next.due;
        return vacate(next.slot);
    }
    now_ = tick_end_;
    return std::nullopt;
}

void Clock::approach(Nanoseconds time) {
    for (; !timed_.empty() && is_cancelled(timed_.front()); --cancelled_) vacate(take_first().slot);
    now_ = std::clamp(time, now_, std::min(tick_end_, timed_.empty() ? never : timed_.front().due));
}

bool Clock::is_cancelled(const Entry& entry) const {
    const Delayed& delayed = slots_[entry.slot];
    return delayed.delay ? delayed.delay.script->is_removed
                         : delayed.alarm_of->details->alarm != entry.order;
}

void Clock::insert(Entry entry) {
    timed_.push_back(entry);
    std::push_heap(timed_.begin(), timed_.end(), std::greater());
}

Clock::Entry Clock::take_first() {
    const Entry first = timed_.front();
    LEVELWIRE_PREFETCH(&slots_[first.slot]);
    std::pop_heap(timed_.begin(), timed_.end(), std::greater());
    timed_.pop_back();
    return first;
}

Delayed Clock::vacate(std::size_t slot) {
    free_slots_.push_back(slot);
    if (slots_[slot].delay) --slots_[slot].delay.script->pending_delays;
    return std::move(slots_[slot]);
}

void Clock::sweep_if_due() {
    if (2 * std::max(cancelled_, removed_scripts_.size()) <= size()) return;
    const auto sweep = [&](const Entry& entry) {
        if (!is_cancelled(entry)) return false;
        vacate(entry.slot);
        return true;
    };
    std::erase_if(next_tick_, sweep);
    std::erase_if(timed_, sweep);
    std::make_heap(timed_.begin(), timed_.end(), std::greater());
    cancelled_ = 0;
    removed_scripts_.clear();
}

}  // namespace lw::detail
