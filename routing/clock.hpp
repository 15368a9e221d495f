#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "channels.hpp"

namespace lw::detail {

using Nanoseconds = std::chrono::duration<std::int64_t, std::nano>;

/// To the nearest nanosecond, from 0 up to `Nanoseconds::max()`.
Nanoseconds to_nanoseconds(double seconds);

/// A payload that waits in a `delay` operator.
struct Delayed {
    NodeRef delay;
    Value payload;
    /// For following a loop through delays. The output is valid only during that outside call.
    Output* cause;
    std::uint64_t call;

    Nanoseconds due{};
    std::uint64_t order = 0;
};

/// Scene time, and what comes due in it.
class Clock {
public:
    [[nodiscard]] Nanoseconds now() const { return now_; }
    [[nodiscard]] std::size_t pending() const { return timed_.size() + next_tick_.size(); }
    [[nodiscard]] const std::vector<Delayed>& timed() const { return timed_; }

    /// For how long ticks would find nothing due.
    [[nodiscard]] Nanoseconds idle_time() const;

    /// With no duration it comes due at the start of the next tick.
    void schedule(Delayed delayed, Nanoseconds duration);

    void begin_tick(Nanoseconds duration);

    /// Moves on to the next thing that is due within the tick, or else to the tick's end.
    std::optional<Delayed> advance();

private:
    void insert(Delayed delayed);

    Nanoseconds now_{};
    Nanoseconds tick_end_{};
    std::uint64_t scheduled_ = 0;
    std::vector<Delayed> timed_;  ///< A heap.
    std::vector<Delayed> next_tick_;
};

}  // namespace lw::detail
