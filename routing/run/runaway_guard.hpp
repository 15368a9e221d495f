#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "clock.hpp"
#include "queue.hpp"
#include "report.hpp"
#include "scripts.hpp"

namespace lw::detail {

/// Counts the emissions of one outside call. Once they pass the budget it follows their causes back
/// to the loop, and blocks the loop's outputs until the call ends. Other events go on.
class RunawayGuard {
public:
    RunawayGuard(Scripts& scripts, std::size_t budget)
        : scripts_(scripts), budget_(budget), unwatched_(budget / 2), next_check_(budget) {}

    /// Changes with each outside call that caused an emission.
    [[nodiscard]] std::uint64_t call() const { return call_; }

    /// Counts a short emission, unless that takes `admit`.
    bool admit_at_once() {
        if (emissions_ >= unwatched_) return false;
        ++emissions_;
        return true;
    }

    /// Counts an emission of that many bytes. False if it is to be dropped.
    bool admit(OutputIndex output, const Cause& cause, std::size_t bytes) {
        if (emissions_ >= unwatched_ && !follow(output, cause)) return false;
        // Long texts count for more, or a loop that grows one would run out of time or memory
        // first.
        emissions_ += bytes > long_text ? bytes / bytes_in_emission : 1;
        return true;
    }

    /// Whether an emission that was admitted is still wanted now that its turn has come.
    bool confirm(OutputIndex output, const Cause& cause) {
        if (checks_ == 0 || !is_blocked(output)) return true;
        drop(output, cause);
        return false;
    }

    /// From then on each turn needs `check_if_due` and `confirm`.
    [[nodiscard]] bool is_over_budget() const { return emissions_ > budget_; }
    /// Blocks whatever keeps the call from settling.
    void check_if_due(const Queue& queue, const Clock& clock) {
        if (emissions_ > next_check_) check(queue, clock);
    }

    /// Gives the call its whole budget again, unless it has exceeded that.
    void renew() {
        if (!is_over_budget()) reset();
    }

    /// Reports the runaway, if there was one.
    void end_call(Report& report, const Where& outside_place) {
        if (emissions_ == 0) return;
        if (checks_ != 0) [[unlikely]]
            report_runaway(report, outside_place);
        reset();
    }

private:
    /// What has been seen of an output during one outside call.
    struct Trail {
        std::uint64_t call = 0;
        std::size_t emissions = 0;
        OutputIndex caused_by = 0;
        CellIndex pipe = 0;
        bool is_blocked = false;
    };

    class LoopSearch;

    static constexpr std::size_t long_text = 1024;
    static constexpr std::size_t bytes_in_emission = 256;

    void reset() {
        ++call_;
        emissions_ = busiest_ = checks_ = 0;
        next_check_ = budget_;
    }

    /// Null if the output has not been followed in this call.
    [[nodiscard]] const Trail* trail_of(OutputIndex output) const {
        return output < trails_.size() && trails_[output].call == call_ ? &trails_[output]
                                                                        : nullptr;
    }
    [[nodiscard]] bool is_blocked(OutputIndex output) const {
        return trail_of(output) != nullptr && trails_[output].is_blocked;
    }

    void check(const Queue& queue, const Clock& clock);
    /// The outputs whose emissions are waiting, or have led to something that is.
    [[nodiscard]] std::vector<OutputIndex> find_active(
        const Queue& queue, const Clock& clock, std::unordered_set<OutputIndex>& active) const;
    void block_if_active(OutputIndex loop, const std::unordered_set<OutputIndex>& active);
    bool follow(OutputIndex output, const Cause& cause);
    void drop(OutputIndex output, const Cause& cause);
    void block(OutputIndex output);
    void blame(CellIndex pipe);
    void report_runaway(Report& report, Where outside_place);

    Scripts& scripts_;
    std::size_t budget_;
    /// Following causes takes time, and the second half of the budget is enough to see a loop.
    std::size_t unwatched_;
    std::size_t next_check_;
    std::uint64_t call_ = 1;
    std::size_t emissions_ = 0;
    /// The highest count of an output that emitted since the last check.
    std::size_t busiest_ = 0;
    std::size_t checks_ = 0;
    std::vector<Trail> trails_;
    bool has_found_loop_ = false;
    OutputIndex first_blocked_ = 0;
    std::vector<CellIndex> blamed_;
};

}  // namespace lw::detail
