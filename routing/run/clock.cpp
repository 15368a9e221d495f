#include "clock.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_map>
#include <utility>

namespace lw::detail {
namespace {

/// Scene time stops just short of it, so what is due then never comes.
constexpr std::int64_t never = Nanoseconds::max().count();

/// The third memory of a `delay` leads to its pending payloads. The row is kept there as a pipe's
/// target is, so saves leave it out.
constexpr CellIndex list_cell = 3;

std::uint32_t first_row_in(Value cell) {
    return Target::is_live_in(cell) ? Target(cell).component() : 0;
}

std::int64_t after(std::int64_t time, std::int64_t duration) {
    return time + std::min(duration, never - time);
}

}  // namespace

Nanoseconds to_nanoseconds(double seconds) {
    const double count = seconds * 1e9;
    if (count >= 0x1p63) return Nanoseconds::max();
    if (!(count > 0)) return {};
    // As `std::llround`, with no call.
    const auto whole = static_cast<std::int64_t>(count);
    return Nanoseconds(whole + (count - static_cast<double>(whole) >= 0.5 ? 1 : 0));
}

Nanoseconds Clock::idle_time() const {
    if (!world_.next_tick_timers.empty()) return {};
    return Nanoseconds((world_.timers.empty() ? never : world_.timers[0].due) -
                       world_.counters.now - 1);
}

void Clock::list_pending(std::vector<Pending>& all) const {
    all.clear();
    for (const Table<Timer>* timers : {&world_.timers, &world_.next_tick_timers}) {
        for (const Timer& timer : *timers) {
            const Nanoseconds remaining(std::max<std::int64_t>(timer.due - world_.counters.now, 0));
            if (!is_cancelled(timer)) all.push_back({{remaining, timer.order}, due_of(timer)});
        }
    }
    std::ranges::sort(all, {}, [](const Pending& next) { return next.countdown.order; });
    std::unordered_map<std::uint64_t, std::uint64_t> families;
    std::uint64_t order = 0;
    for (auto& [countdown, due] : all) {
        // One that has founded its family is the first of it, and the only one.
        const bool is_founder = due.family == countdown.order;
        countdown.order = order++;
        if (due.delay != 0)
            due.family = is_founder ? order : families.try_emplace(due.family, order).first->second;
    }
}

void Clock::put_back(std::vector<Pending> all) {
    std::ranges::stable_sort(all, {}, [](const Pending& next) { return next.countdown.order; });
    const std::uint64_t last_before = world_.counters.last_timer;
    // The families get numbers that no timer has.
    std::unordered_map<std::uint64_t, std::uint64_t> families;
    for (auto& [countdown, due] : all) {
        if (due.alarm_of != 0) {
            set_alarm(due.alarm_of, countdown.remaining);
            continue;
        }
        due.family = families.try_emplace(due.family, ++world_.counters.last_timer).first->second;
        schedule(due, countdown.remaining);
    }
    if (world_.counters.now == world_.counters.tick_end) return;
    // A level is streaming in during a tick. What has no time left must not wait for the next.
    world_.timers.reserve(size());
    Table<Timer>& waiting = world_.next_tick_timers;
    while (!waiting.empty() && waiting[waiting.size() - 1].order > last_before)
        insert(world_.timers, waiting.pop_back());
}

void Clock::jump_to(Nanoseconds time) {
    for (Timer& timer : world_.timers)
        timer.due = after(time.count(), timer.due - world_.counters.now);
    for (Timer& timer : world_.next_tick_timers) timer.due = time.count();
    std::make_heap(world_.timers.begin(), world_.timers.end(), std::greater());
    world_.counters.now = world_.counters.tick_end = time.count();
}

std::vector<ComponentIndex> Clock::next_tick_alarms() const {
    std::vector<ComponentIndex> components;
    for (const Timer& timer : world_.next_tick_timers) {
        if (timer.delay == 0 && !is_cancelled(timer)) components.push_back(timer.alarm_of);
    }
    return components;
}

void Clock::reorder_next_tick_alarms(std::span<const ComponentIndex> components) {
    const std::set<ComponentIndex> moving(components.begin(), components.end());
    std::vector<Timer*> places;
    for (Timer& timer : world_.next_tick_timers) {
        if (timer.delay == 0 && !is_cancelled(timer) && moving.contains(timer.alarm_of))
            places.push_back(&timer);
    }
    for (std::size_t at = 0; at < places.size(); ++at) {
        places[at]->alarm_of = components[at];
        world_.alarms[components[at]] = places[at]->order;
    }
}

void Clock::forget_causes() {
    causes_.clear();
    traced_alarms_.clear();
}

void Clock::schedule(const Due& delayed, Nanoseconds duration) {
    Table<Timer>& timers = make_room(duration);
    if (causes_.size() <= world_.delays.size()) causes_.resize(world_.delays.size() + 1);
    const std::uint32_t row = world_.free.delays.allocate(world_.delays);
    const std::uint64_t order = ++world_.counters.last_timer;
    const ScriptIndex script = world_.script_of(delayed.delay);
    const std::uint64_t family = delayed.family != 0 ? delayed.family : family_;
    world_.delays[row] = {world_.scripts[script].stamp, family != 0 ? family : order,
                          delayed.payload, delayed.delay, script};
    causes_[row] = delayed.cause;
    if (delayed.may_be_cancelled) list_at_node(row, true);
    ++world_.scripts.edit(script).pending_delays;
    insert(timers, {after(world_.counters.now, duration.count()), order, 0, row});
}

void Clock::cancel_delays(ScriptIndex script) {
    if (world_.scripts[script].pending_delays == 0) return;
    world_.counters.cancelled_timers += world_.scripts[script].pending_delays;
    sweep_if_due();
}

std::optional<Value> Clock::cancel_first_of(CellIndex delay) {
    const std::uint32_t row = first_row_in(world_.cells[delay - list_cell]);
    if (row == 0) return std::nullopt;
    list_at_node(row, false);
    // No script has this stamp. One that has been freed has 0.
    world_.delays[row].script_stamp = UINT64_MAX;
    --world_.scripts.edit(world_.delays[row].script).pending_delays;
    ++world_.counters.cancelled_timers;
    const Value payload = world_.delays[row].payload;
    sweep_if_due();
    return payload;
}

void Clock::list_at_node(std::uint32_t row, bool is_added) {
    using List = Ring<&DelayRow::of_node>;
    Value& cell = world_.cells[world_.delays[row].node - list_cell];
    std::uint32_t first = first_row_in(cell);
    is_added ? List::push_back(world_.delays, first, row) : List::remove(world_.delays, first, row);
    cell = first != 0 ? Target(first, 1).as_cell() : Value();
}

bool Clock::cancel_family() {
    if (family_ != 0) cancelled_families_.insert(family_);
    return family_ != 0;
}

void Clock::set_alarm(ComponentIndex component, Nanoseconds duration, std::uint64_t traced_cause) {
    Table<Timer>& timers = make_room(duration);
    cancel_alarm(component);
    if (traced_cause != 0) traced_alarms_[component] = traced_cause;
    world_.alarms[component] = ++world_.counters.last_timer;
    ++world_.counters.alarms;
    insert(timers,
           {after(world_.counters.now, duration.count()), world_.alarms[component], component, 0});
}

void Clock::cancel_alarm(ComponentIndex component) {
    if (std::exchange(world_.alarms[component], 0) == 0) return;
    if (!traced_alarms_.empty()) traced_alarms_.erase(component);
    --world_.counters.alarms;
    ++world_.counters.cancelled_timers;
    sweep_if_due();
}

Nanoseconds Clock::round_tick(double seconds) {
    const double count = seconds * 1e9;
    // From here on a double has no fraction.
    if (count >= 0x1p52) return to_nanoseconds(seconds);
    const double whole = std::floor(count);
    double& carry = world_.counters.carry;
    carry += count - whole;
    const bool rounds_up = carry >= 0.5;
    if (rounds_up) carry -= 1;
    return Nanoseconds(static_cast<std::int64_t>(whole) + (rounds_up ? 1 : 0));
}

void Clock::begin_tick(Nanoseconds duration) {
    world_.timers.reserve(size());
    world_.counters.tick_end = std::min(after(world_.counters.now, duration.count()), never - 1);
    for (Timer timer : world_.next_tick_timers) {
        timer.due = world_.counters.now;
        insert(world_.timers, timer);
    }
    world_.next_tick_timers.clear();
}

std::optional<Due> Clock::advance() {
    Counters& counters = world_.counters;
    while (!world_.timers.empty() && world_.timers[0].due <= counters.tick_end) {
        const Timer next = take_first();
        if (const bool is_counted = is_cancelled(next);
            is_counted || is_of_cancelled_family(next)) {
            end_delay(next, is_counted);
            continue;
        }
        Due due = due_of(next);
        end_delay(next, false);
        if (due.alarm_of != 0) {
            world_.alarms[due.alarm_of] = 0;
            --counters.alarms;
            const auto traced = traced_alarms_.empty() ? decltype(traced_alarms_)::node_type()
                                                       : traced_alarms_.extract(due.alarm_of);
            if (traced) due.cause.traced = traced.mapped();
        }
        counters.now = next.due;
        family_ = due.family;
        return due;
    }
    counters.now = counters.tick_end;
    if (!cancelled_families_.empty()) sweep();
    cancelled_families_.clear();
    return std::nullopt;
}

void Clock::approach(Nanoseconds time) {
    while (!world_.timers.empty() && is_cancelled(world_.timers[0])) end_delay(take_first(), true);
    Counters& counters = world_.counters;
    counters.now = std::clamp(
        time.count(), counters.now,
        std::min(counters.tick_end, world_.timers.empty() ? never : world_.timers[0].due));
}

bool Clock::is_cancelled(const Timer& timer) const {
    if (timer.delay == 0) return world_.alarms[timer.alarm_of] != timer.order;
    const DelayRow& delay = world_.delays[timer.delay];
    const ScriptRow& script = world_.scripts[delay.script];
    return script.stamp != delay.script_stamp || script.is_removed;
}

bool Clock::is_of_cancelled_family(const Timer& timer) const {
    return !cancelled_families_.empty() && timer.delay != 0 &&
           cancelled_families_.contains(world_.delays[timer.delay].family);
}

Due Clock::due_of(const Timer& timer) const {
    if (timer.delay == 0) return {timer.alarm_of};
    const DelayRow& delay = world_.delays[timer.delay];
    return {0, delay.node, delay.payload, delay.family,
            timer.delay < causes_.size() ? causes_[timer.delay] : DelayCause()};
}

Table<Timer>& Clock::make_room(Nanoseconds duration) {
    Table<Timer>& timers =
        duration == Nanoseconds::zero() ? world_.next_tick_timers : world_.timers;
    timers.reserve(std::size_t{timers.size()} + 1);
    return timers;
}

void Clock::insert(Table<Timer>& timers, Timer timer) {
    timers.push_back(timer);
    if (&timers == &world_.timers) std::push_heap(timers.begin(), timers.end(), std::greater());
}

Timer Clock::take_first() {
    const std::uint32_t delay = world_.timers[0].delay;
    LEVELWIRE_PREFETCH(&world_.delays[delay]);
    if (delay < causes_.size()) LEVELWIRE_PREFETCH(&causes_[delay]);
    std::pop_heap(world_.timers.begin(), world_.timers.end(), std::greater());
    return world_.timers.pop_back();
}

void Clock::end_delay(const Timer& timer, bool is_counted_as_cancelled) {
    if (is_counted_as_cancelled) --world_.counters.cancelled_timers;
    if (timer.delay == 0) return;
    if (!is_counted_as_cancelled) {
        --world_.scripts.edit(world_.delays[timer.delay].script).pending_delays;
        if (world_.delays[timer.delay].of_node.next != 0) list_at_node(timer.delay, false);
    }
    world_.free.delays.release(world_.delays, timer.delay);
}

void Clock::sweep_if_due() {
    if (2 * std::size_t{world_.counters.cancelled_timers} > size()) sweep();
}

void Clock::sweep() {
    for (Table<Timer>* timers : {&world_.timers, &world_.next_tick_timers}) {
        const Timer* const end =
            std::remove_if(timers->begin(), timers->end(), [&](const Timer& timer) {
                const bool is_counted = is_cancelled(timer);
                if (!is_counted && !is_of_cancelled_family(timer)) return false;
                end_delay(timer, is_counted);
                return true;
            });
        timers->resize(end - timers->begin());
    }
    std::make_heap(world_.timers.begin(), world_.timers.end(), std::greater());
}

}  // namespace lw::detail
