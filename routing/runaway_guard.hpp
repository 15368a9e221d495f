#pragma once

#include <vector>

#include "clock.hpp"
#include "queue.hpp"

namespace lw::detail {

/// Counts the emissions of one outside call. Once they pass the budget it follows their causes back
/// to the loop, and blocks the loop's outputs until the call ends. Other events go on.
class RunawayGuard {
public:
    explicit RunawayGuard(std::size_t budget)
        : budget_(budget), unwatched_(budget / 2), next_check_(budget) {}

    /// Changes with each outside call that caused an emission.
    [[nodiscard]] std::uint64_t call() const { return call_; }

    /// Counts a short emission, unless that takes `admit`.
    bool admit_at_once() {
        if (emissions_ >= unwatched_) return false;
        ++emissions_;
        return true;
    }

    /// Counts an emission. False if it is to be dropped.
    bool admit(Output& output, const Cause& cause, Tagged payload) {
        if (emissions_ >= unwatched_ && !follow(output, cause)) return false;
        // Long texts count for more, or a loop that grows one would run out of time or memory
        // first.
        const bool is_long = payload.is_text() && payload.size() > long_text;
        emissions_ += is_long ? payload.size() / bytes_in_emission : 1;
        return true;
    }

    /// Whether an emission that was admitted is still wanted now that its turn has come.
    bool confirm(Output& output, const Cause& cause) {
        if (checks_ == 0 || !is_blocked(&output)) return true;
        drop(output, cause);
        return false;
    }

    [[nodiscard]] bool has_checked() const { return checks_ != 0; }
    [[nodiscard]] bool should_check() const { return emissions_ > next_check_; }

    /// Blocks whatever keeps the call from settling.
    void check(const Queue& queue, const Clock& clock);

    /// Gives the call its whole budget again, unless it has exceeded that.
    void renew() {
        if (!has_checked() && !should_check()) reset();
    }

    /// Reports the runaway, if there was one.
    void end_call(Report& report) {
        if (emissions_ == 0) return;
        if (checks_ != 0) report_runaway(report);
        reset();
    }

private:
    static constexpr std::size_t long_text = 1024;
    static constexpr std::size_t bytes_in_emission = 256;

    void reset() {
        ++call_;
        emissions_ = busiest_ = checks_ = 0;
        next_check_ = budget_;
    }
    bool follow(Output& output, const Cause& cause);
    [[nodiscard]] bool is_blocked(Output* output) const;
    void drop(Output& output, const Cause& cause);
    void block(Output& output);
    void blame(NodeRef pipe);
    void report_runaway(Report& report);

    std::size_t budget_;
    /// Following causes takes time, and the second half of the budget is enough to see a loop.
    std::size_t unwatched_;
    std::size_t next_check_;
    std::uint64_t call_ = 1;
    std::size_t emissions_ = 0;
    /// The highest count of an output that emitted since the last check.
    std::size_t busiest_ = 0;
    std::size_t checks_ = 0;
    bool has_found_loop_ = false;
    const Output* first_blocked_ = nullptr;
    std::vector<NodeRef> blamed_;
};

}  // namespace lw::detail
