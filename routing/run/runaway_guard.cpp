#include "runaway_guard.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

namespace lw::detail {
namespace {

constexpr std::size_t most_pipes_named = 10;

/// A loop that emits this many times less than the busiest output is taken to be a bystander, such
/// as a heartbeat. If it is not, a later check finds it.
constexpr std::size_t bystander_ratio = 16;

}  // namespace

/// Each output has one latest cause, so going back from any ends at an outside event or in a loop.
class RunawayGuard::LoopSearch {
public:
    explicit LoopSearch(const RunawayGuard& guard) : guard_(guard) {}

    /// An output of the loop that `start` is in or descends from, or 0.
    OutputIndex find_loop(OutputIndex start) {
        path_.clear();
        OutputIndex at = start;
        // Until the walk is over, each output on it leads to itself: meeting one again is a loop.
        for (; guard_.trail_of(at) != nullptr && loop_behind_.try_emplace(at, at).second;
             at = guard_.trail_of(at)->caused_by)
            path_.push_back(at);
        const OutputIndex loop = guard_.trail_of(at) != nullptr ? loop_behind_[at] : 0;
        for (const OutputIndex passed : path_) loop_behind_[passed] = loop;
        return loop;
    }

    [[nodiscard]] std::size_t steps() const { return loop_behind_.size(); }

private:
    const RunawayGuard& guard_;
    std::unordered_map<OutputIndex, OutputIndex> loop_behind_;
    std::vector<OutputIndex> path_;
};

std::vector<OutputIndex> RunawayGuard::find_active(const Queue& queue, const Clock& clock,
                                                   std::unordered_set<OutputIndex>& active) const {
    std::vector<OutputIndex> in_order;
    const auto add = [&](OutputIndex output) {
        if (trail_of(output) != nullptr && !is_blocked(output) && active.insert(output).second)
            in_order.push_back(output);
    };
    queue.for_each([&](const Turn& turn) {
        add(turn.kind <= Turn::Kind::joined ? turn.output : turn.cause.output);
    });
    clock.for_each_timed_cause([&](const DelayCause& cause) {
        if (cause.call == call_) add(cause.output);
    });
    return in_order;
}

void RunawayGuard::check(const Queue& queue, const Clock& clock) {
    std::unordered_set<OutputIndex> active;
    std::unordered_set<OutputIndex> loops_seen;
    LoopSearch search(*this);
    for (const OutputIndex suspect : find_active(queue, clock, active)) {
        const std::size_t emissions = trails_[suspect].emissions;
        if (emissions * bystander_ratio < busiest_) continue;
        const OutputIndex loop = search.find_loop(suspect);
        if (loop != 0 && loops_seen.insert(loop).second) block_if_active(loop, active);
        // Without a loop, events can still multiply from one component to the next.
        if (!is_blocked(loop) && emissions > 1) block(suspect);
    }
    if (blamed_.empty() && !queue.empty()) blame(queue.newest().cause.pipe);

    // Checks come sooner each time, but never so soon that they cost more than the waves between.
    checks_ = std::min<std::size_t>(checks_ + 1, 20);
    const std::size_t cost = queue.size() + clock.size() + search.steps();
    next_check_ = emissions_ + std::max({budget_ >> checks_, cost, std::size_t{256}});
    busiest_ = 0;
}

void RunawayGuard::block_if_active(OutputIndex loop,
                                   const std::unordered_set<OutputIndex>& active) {
    std::vector<OutputIndex> members{loop};
    while (trails_[members.back()].caused_by != loop)
        members.push_back(trails_[members.back()].caused_by);
    if (std::ranges::none_of(members, [&](OutputIndex member) { return active.contains(member); }))
        return;
    has_found_loop_ = true;
    for (const OutputIndex member : members) block(member);
}

bool RunawayGuard::follow(OutputIndex output, const Cause& cause) {
    if (is_blocked(output)) {
        drop(output, cause);
        return false;
    }
    if (output >= trails_.size()) trails_.resize(output + 1);
    Trail& trail = trails_[output];
    if (trail.call != call_) trail = {.call = call_};
    trail.caused_by = cause.output;
    trail.pipe = cause.pipe;
    busiest_ = std::max(busiest_, ++trail.emissions);
    return true;
}

void RunawayGuard::drop(OutputIndex output, const Cause& cause) {
    scripts_.components().set_must_resend(output, scripts_.world().outputs[output].is_state());
    if (is_blocked(cause.output)) blame(cause.pipe);
}

void RunawayGuard::block(OutputIndex output) {
    trails_[output].is_blocked = true;
    if (first_blocked_ == 0) first_blocked_ = output;
    blame(trails_[output].pipe);
}

void RunawayGuard::blame(CellIndex pipe) {
    if (pipe == 0 || blamed_.size() > most_pipes_named) return;
    if (std::ranges::find(blamed_, pipe) == blamed_.end()) blamed_.push_back(pipe);
}

void RunawayGuard::report_runaway(Report& report, Where outside_place) {
    std::vector<CellIndex> blamed = std::exchange(blamed_, {});
    const OutputIndex first_blocked = std::exchange(first_blocked_, 0);
    const bool is_loop = std::exchange(has_found_loop_, false);
    std::ranges::sort(blamed, {}, [&](CellIndex pipe) { return scripts_.at(pipe).order(); });

    const char* format =
        is_loop ? "this loop does not settle, and was stopped at the limit of {} emissions"
                : "one event caused more emissions than the limit of {}";
    auto entry =
        report.add(code::runaway, blamed.empty() ? outside_place : scripts_.at(blamed[0]).where(),
                   fmt::format(fmt::runtime(format), grouped(budget_)));
    entry.hint(is_loop
                   ? "give it an end with `when` or `{...}`, or spread it over time with `delay`"
                   : limit_hint("spread them over time with `delay`", "emissions"));
    for (std::size_t i = 1; i < blamed.size(); ++i) {
        entry.note(scripts_.at(blamed[i]).place(), i < most_pipes_named
                                                       ? "this pipe has a part in it"
                                                       : "so has this one, and perhaps more");
    }
    if (!blamed.empty() || first_blocked == 0) return;
    const Components& components = scripts_.components();
    entry.note({}, fmt::format("no pipe is at fault; many came from the output {} of {}",
                               ticked(components.output_name(first_blocked)),
                               components.spelling(components.owner(first_blocked))));
}

}  // namespace lw::detail
