#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "world/world.hpp"

namespace lw::detail {

using Nanoseconds = std::chrono::duration<std::int64_t, std::nano>;

/// To the nearest nanosecond, from 0 up to `Nanoseconds::max()`.
Nanoseconds to_nanoseconds(double seconds);

inline double to_seconds(Nanoseconds time) { return std::chrono::duration<double>(time).count(); }

/// What has led to a delayed payload. It is no part of the world, since it decides nothing in play.
struct DelayCause {
    /// For following a loop through delays. The output is valid only during that outside call.
    OutputIndex output = 0;
    std::uint64_t call = 0;
    std::uint64_t traced = 0;
};

/// An alarm, or a payload that has waited in a `delay` operator.
struct Due {
    ComponentIndex alarm_of = 0;
    CellIndex delay = 0;
    Value payload = {};
    std::uint64_t family = 0;  ///< See `DelayRow`.
    DelayCause cause = {};
    bool may_be_cancelled = false;  ///< Its operator has a third operand.
};

/// When something comes due, in terms that hold at any scene time.
struct Countdown {
    Nanoseconds remaining;  ///< With none, it is due at the start of the next tick.
    std::uint64_t order;    ///< Among those that are due together.
};

struct Pending {
    Countdown countdown;
    Due due;
};

/// Scene time, and what comes due in it. What has no duration is due at the start of the next tick.
class Clock {
public:
    explicit Clock(World& world) : world_(world) {}

    [[nodiscard]] Nanoseconds now() const { return Nanoseconds(world_.counters.now); }
    [[nodiscard]] Nanoseconds tick_end() const { return Nanoseconds(world_.counters.tick_end); }
    [[nodiscard]] std::size_t size() const {
        return std::size_t{world_.timers.size()} + world_.next_tick_timers.size();
    }
    [[nodiscard]] std::size_t pending_delays() const {
        return size() - world_.counters.alarms - world_.counters.cancelled_timers;
    }

    void for_each_timed_cause(auto visit) const {
        for (const Timer& timer : world_.timers) {
            if (timer.delay != 0 && timer.delay < causes_.size() && !is_cancelled(timer))
                visit(causes_[timer.delay]);
        }
    }

    // These are for use between ticks.

    /// In the order scheduled. Their orders count from 0, and a family is the order of its first
    /// plus one, so they are the same however the scene has come here.
    void list_pending(std::vector<Pending>& all) const;
    /// They come after what is pending already.
    void put_back(std::vector<Pending> all);
    /// What is pending keeps its remaining time.
    void jump_to(Nanoseconds time);
    /// For how long ticks would find nothing due.
    [[nodiscard]] Nanoseconds idle_time() const;
    /// Those whose alarms are for the next tick, in order.
    [[nodiscard]] std::vector<ComponentIndex> next_tick_alarms() const;
    /// Has those of them go off in this order instead, in the places that they have together.
    void reorder_next_tick_alarms(std::span<const ComponentIndex> components);
    /// For when the world has been replaced.
    void forget_causes();

    /// With no family, it is of that of the payload which has come due last, if any.
    void schedule(const Due& delayed, Nanoseconds duration);
    /// For a script that has just been marked as removed.
    void cancel_delays(ScriptIndex script);
    /// For an operator that can be called off: drops the oldest of its payloads, and gives that.
    std::optional<Value> cancel_first_of(CellIndex delay);
    /// Ends the family of the delayed payload that is being played, if one is.
    bool cancel_family();
    [[nodiscard]] bool is_in_cancelled_family() const {
        return !cancelled_families_.empty() && cancelled_families_.contains(family_);
    }

    void set_alarm(ComponentIndex component, Nanoseconds duration, std::uint64_t traced_cause = 0);
    void cancel_alarm(ComponentIndex component);
    [[nodiscard]] bool has_alarm(ComponentIndex component) const {
        return world_.alarms[component] != 0;
    }

    /// How long a tick lasts, in whole nanoseconds. What that rounding takes goes into the next.
    Nanoseconds round_tick(double seconds);
    void begin_tick(Nanoseconds duration);
    /// Moves on to the next thing that is due within the tick, or else to the tick's end.
    std::optional<Due> advance();
    /// For when what came due has settled.
    void end_due() { family_ = 0; }
    /// Towards that time, but past nothing that is due, nor the tick's end.
    void approach(Nanoseconds time);

private:
    [[nodiscard]] bool is_cancelled(const Timer& timer) const;
    [[nodiscard]] bool is_of_cancelled_family(const Timer& timer) const;
    [[nodiscard]] Due due_of(const Timer& timer) const;
    Table<Timer>& make_room(Nanoseconds duration);
    void insert(Table<Timer>& timers, Timer timer);
    Timer take_first();
    void end_delay(const Timer& timer, bool is_counted_as_cancelled);
    /// Adds the row to the list of its operator, or takes it out.
    void list_at_node(std::uint32_t row, bool is_added);
    void sweep_if_due();
    void sweep();

    World& world_;
    std::vector<DelayCause> causes_;  ///< By the rows of the delays.
    std::unordered_map<ComponentIndex, std::uint64_t> traced_alarms_;
    std::uint64_t family_ = 0;
    std::set<std::uint64_t> cancelled_families_;  ///< Until the tick ends.
};

}  // namespace lw::detail
