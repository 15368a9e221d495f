#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "script.hpp"

namespace lw::detail {

using Nanoseconds = std::chrono::duration<std::int64_t, std::nano>;

/// To the nearest nanosecond, from 0 up to `Nanoseconds::max()`.
Nanoseconds to_nanoseconds(double seconds);

inline double to_seconds(Nanoseconds time) { return std::chrono::duration<double>(time).count(); }

/// A payload that waits in a `delay` operator, or a component's alarm.
struct Delayed {
    NodeRef delay{};
    Value payload = {};
    /// For following a loop through delays. The output is valid only during that outside call.
    Output* cause = nullptr;
    std::uint64_t call = 0;

    Endpoint* alarm_of = nullptr;
    std::uint64_t traced_cause = 0;
};

/// When something comes due, in terms that hold at any scene time.
struct Countdown {
    Nanoseconds remaining;  ///< With none, it is due at the start of the next tick.
    std::uint64_t order;    ///< Among those that are due together.
};

struct Pending {
    Countdown countdown;
    const Delayed* delayed;
};

/// Scene time, and what comes due in it. What has no duration is due at the start of the next tick.
class Clock {
public:
    [[nodiscard]] Nanoseconds now() const { return now_; }
    [[nodiscard]] Nanoseconds tick_end() const { return tick_end_; }
    [[nodiscard]] std::size_t pending_delays() const { return size() - alarms_ - cancelled_; }
    [[nodiscard]] std::size_t size() const { return timed_.size() + next_tick_.size(); }

    void for_each_timed(auto visit) const {
        for (const Entry& entry : timed_) {
            if (!is_cancelled(entry)) visit(slots_[entry.slot]);
        }
    }

    // These are for use between ticks.

    /// Calls `visit(countdown, delayed)`, in no order.
    void for_each_pending(auto visit) const {
        for (const auto* entries : {&timed_, &next_tick_}) {
            for (const Entry& entry : *entries) {
                const Countdown countdown{std::max(entry.due - now_, Nanoseconds()), entry.order};
                if (!is_cancelled(entry)) visit(countdown, slots_[entry.slot]);
            }
        }
    }
    /// In the order scheduled, which they count from 0.
    [[nodiscard]] std::vector<Pending> pending() const;
    void put_back(std::vector<std::pair<Countdown, Delayed>> all);
    /// What is pending keeps its remaining time.
    void jump_to(Nanoseconds time);
    /// Cancels all that is pending.
    void clear();

    /// For how long ticks would find nothing due.
    [[nodiscard]] Nanoseconds idle_time() const;

    void schedule(Delayed delayed, Nanoseconds duration);
    void cancel_delays(const Script& script);
    /// Takes over a script whose delays have been cancelled, and frees it once none points to it.
    void dispose_of(std::unique_ptr<Script> script);

    void set_alarm(Endpoint& endpoint, Nanoseconds duration, std::uint64_t traced_cause);
    void cancel_alarm(Endpoint& endpoint);

    /// How long a tick lasts, in whole nanoseconds. What that rounding takes goes into the next.
    Nanoseconds round_tick(double seconds);
    /// What rounding has taken so far: from -0.5 up to 0.5 nanoseconds.
    [[nodiscard]] double carry() const { return carry_; }
    void set_carry(double carry) { carry_ = carry; }

    void begin_tick(Nanoseconds duration);

    /// Moves on to the next thing that is due within the tick, or else to the tick's end.
    std::optional<Delayed> advance();
    /// Towards that time, but past nothing that is due, nor the tick's end.
    void approach(Nanoseconds time);

private:
    /// Small, since a heap moves it often.
    struct Entry {
        Nanoseconds due;
        std::uint64_t order;
        std::size_t slot;

        /// With no branch, which would go either way.
        friend bool operator>(const Entry& a, const Entry& b) {
            return a.due.count() > b.due.count() - (a.order > b.order ? 1 : 0);
        }
    };

    [[nodiscard]] bool is_cancelled(const Entry& entry) const;
    void insert(Entry entry);
    Entry take_first();
    Delayed vacate(std::size_t slot);
    void sweep_if_due();

    Nanoseconds now_{};
    Nanoseconds tick_end_{};
    double carry_ = 0;
    std::uint64_t scheduled_ = 0;
    std::vector<Entry> timed_;  ///< A heap.
    std::vector<Entry> next_tick_;
    std::vector<Delayed> slots_;
    std::vector<std::size_t> free_slots_;
    std::size_t alarms_ = 0;
    /// These stay in place until they are half of all, so that cancelling is no search.
    std::size_t cancelled_ = 0;
    std::vector<std::unique_ptr<Script>> removed_scripts_;
};

}  // namespace lw::detail
