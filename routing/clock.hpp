#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "channels.hpp"

namespace lw::detail {

using Nanoseconds = std::chrono::duration<std::int64_t, std::nano>;

/// To the nearest nanosecond, from 0 up to `Nanoseconds::max()`.
Nanoseconds to_nanoseconds(double seconds);

/// A payload that waits in a `delay` operator, or a component's alarm.
struct Delayed {
    NodeRef delay{};
    Value payload = {};
    /// For following a loop through delays. The output is valid only during that outside call.
    Output* cause = nullptr;
    std::uint64_t call = 0;

    Endpoint* alarm_of = nullptr;
    Nanoseconds due{};
    std::uint64_t order = 0;
};

/// Scene time, and what comes due in it. What has no duration is due at the start of the next tick.
class Clock {
public:
    [[nodiscard]] std::size_t pending_delays() const { return size() - alarms_ - cancelled_; }
    [[nodiscard]] const std::vector<Delayed>& timed() const { return timed_; }

    /// For how long ticks would find nothing due.
    [[nodiscard]] Nanoseconds idle_time() const;

    void schedule(Delayed delayed, Nanoseconds duration);
    void drop_delays(Script& script);

    void set_alarm(Endpoint& endpoint, Nanoseconds duration);
    void cancel_alarm(Endpoint& endpoint);

    void begin_tick(Nanoseconds duration);

    /// Moves on to the next thing that is due within the tick, or else to the tick's end.
    std::optional<Delayed> advance();

private:
    [[nodiscard]] std::size_t size() const { return timed_.size() + next_tick_.size(); }
    void insert(Delayed delayed);
    void erase_if(auto is_unwanted);

    Nanoseconds now_{};
    Nanoseconds tick_end_{};
    std::uint64_t scheduled_ = 0;
    std::vector<Delayed> timed_;  ///< A heap.
    std::vector<Delayed> next_tick_;
    std::size_t alarms_ = 0;
    std::size_t cancelled_ = 0;  ///< Alarms that stay in place until they are half of all.
};

}  // namespace lw::detail
