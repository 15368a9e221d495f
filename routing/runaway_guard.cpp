#include "runaway_guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "script.hpp"

namespace lw::detail {
namespace {

constexpr std::size_t most_pipes_named = 10;

/// A loop that emits this many times less than the busiest output is taken to be a bystander, such
/// as a heartbeat. If it is not, a later check finds it.
constexpr std::size_t bystander_ratio = 16;

/// Each output has one latest cause, so going back from any ends at an outside event or in a loop.
class CauseTracer {
public:
    explicit CauseTracer(std::uint64_t call) : call_(call) {}

    /// An output of the loop that `start` is in or descends from, or null.
    Output* find_loop(Output* start) {
        path_.clear();
        Output* at = start;
        // Until the walk is over, each output on it leads to itself: meeting one again is a loop.
        for (; is_traceable(at) && loop_behind_.try_emplace(at, at).second;
             at = at->details().trail.caused_by) {
            path_.push_back(at);
        }
        Output* loop = is_traceable(at) ? loop_behind_[at] : nullptr;
        for (Output* passed : path_) loop_behind_[passed] = loop;
        return loop;
    }

    [[nodiscard]] std::size_t steps() const { return loop_behind_.size(); }

private:
    [[nodiscard]] bool is_traceable(Output* output) const {
        return output != nullptr && output->details().trail.call == call_;
    }

    std::uint64_t call_;
    std::unordered_map<const Output*, Output*> loop_behind_;
    std::vector<Output*> path_;
};

std::vector<Output*> members_of(Output* loop) {
    std::vector<Output*> members{loop};
    while (members.back()->details().trail.caused_by != loop)
        members.push_back(members.back()->details().trail.caused_by);
    return members;
}

/// The outputs whose emissions are waiting, or have led to something that is.
class ActiveOutputs {
public:
    ActiveOutputs(const Queue& queue, const Clock& clock, std::uint64_t call) : call_(call) {
        for (const Turn& turn : queue.turns()) {
            add(turn.kind <= Turn::Kind::joined ? turn.output : turn.cause.output);
        }
        clock.for_each_timed([&](const Delayed& delayed) {
            if (delayed.call == call) add(delayed.cause);
        });
    }

    [[nodiscard]] const std::vector<Output*>& in_order() const { return in_order_; }

    [[nodiscard]] bool includes_any(const std::vector<Output*>& outputs) const {
        return std::any_of(outputs.begin(), outputs.end(),
                           [&](Output* one) { return set_.contains(one); });
    }

private:
    void add(Output* output) {
        if (output == nullptr) return;
        const Trail& trail = output->details().trail;
        if (trail.call == call_ && !trail.is_blocked && set_.insert(output).second)
            in_order_.push_back(output);
    }

    std::uint64_t call_;
    std::vector<Output*> in_order_;
    std::unordered_set<const Output*> set_;
};

}  // namespace

void RunawayGuard::check(const Queue& queue, const Clock& clock) {
    const ActiveOutputs active(queue, clock, call_);
    CauseTracer tracer(call_);
    std::unordered_set<const Output*> loops_seen;
    for (Output* suspect : active.in_order()) {
        const std::size_t emissions = suspect->details().trail.emissions;
        if (emissions * bystander_ratio < busiest_) continue;
        Output* loop = tracer.find_loop(suspect);
        if (loop != nullptr && loops_seen.insert(loop).second) {
            const auto members = members_of(loop);
            if (active.includes_any(members)) {
                has_found_loop_ = true;
                for (Output* member : members) block(*member);
            }
        }
        // Without a loop, events can still multiply from one component to the next.
        if (!is_blocked(loop) && emissions > 1) block(*suspect);
    }
    if (blamed_.empty() && !queue.empty()) blame(queue.turns().back().cause.pipe);

    // Checks come sooner each time, but never so soon that they cost more than the waves between.
    checks_ = std::min<std::size_t>(checks_ + 1, 20);
    const std::size_t cost = queue.turns().size() + clock.size() + tracer.steps();
    next_check_ = emissions_ + std::max({budget_ >> checks_, cost, std::size_t{256}});
    busiest_ = 0;
}

bool RunawayGuard::follow(Output& output, const Cause& cause) {
    if (is_blocked(&output)) {
        drop(output, cause);
        return false;
    }
    Trail& trail = output.details().trail;
    if (trail.call != call_) trail = {.call = call_};
    trail.caused_by = cause.output;
    trail.pipe = cause.pipe;
    busiest_ = std::max(busiest_, ++trail.emissions);
    return true;
}

bool RunawayGuard::is_blocked(Output* output) const {
    return output != nullptr && output->details().trail.call == call_ &&
           output->details().trail.is_blocked;
}

void RunawayGuard::drop(Output& output, const Cause& cause) {
    output.must_resend = output.is_state;
    output.close_fast_path();
    if (is_blocked(cause.output)) blame(cause.pipe);
}

void RunawayGuard::block(Output& output) {
    output.details().trail.is_blocked = true;
    if (first_blocked_ == nullptr) first_blocked_ = &output;
    blame(output.details().trail.pipe);
}

void RunawayGuard::blame(NodeRef pipe) {
    if (!pipe || blamed_.size() > most_pipes_named) return;
    if (std::find(blamed_.begin(), blamed_.end(), pipe) == blamed_.end()) blamed_.push_back(pipe);
}

void RunawayGuard::report_runaway(Report& report) {
    std::sort(blamed_.begin(), blamed_.end(), written_earlier);
    const char* format =
        has_found_loop_ ? "this loop does not settle, and was stopped at the limit of {} emissions"
                        : "one event caused more emissions than the limit of {}";
    auto entry = report.add(code::runaway, blamed_.empty() ? Where{} : blamed_[0].where(),
                            fmt::format(fmt::runtime(format), grouped(budget_)));
    entry.hint(has_found_loop_
                   ? "give it an end with `when` or `{...}`, or spread it over time with `delay`"
                   : limit_hint("spread them over time with `delay`", "emissions"));
    for (std::size_t i = 1; i < blamed_.size(); ++i) {
        entry.note(blamed_[i].where(), i < most_pipes_named ? "this pipe has a part in it"
                                                            : "so has this one, and perhaps more");
    }
    if (blamed_.empty() && first_blocked_ != nullptr) {
        entry.note({},
                   fmt::format("no pipe is at fault; many came from the output {} of {}",
                               ticked(first_blocked_->name()), first_blocked_->owner().spelling()));
    }
    first_blocked_ = nullptr;
    blamed_.clear();
    has_found_loop_ = false;
}

}  // namespace lw::detail
