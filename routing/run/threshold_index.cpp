#include "threshold_index.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace lw::detail {

std::optional<ThresholdIndex::Gate> ThresholdIndex::Gate::of(const Threshold& threshold,
                                                             const World& world, CellIndex cells,
                                                             std::size_t run) {
    const Value bound = world.cells[cells + threshold.bound];
    if (!bound.is_numeric()) return std::nullopt;
    return Gate{bound.number(),           cells + threshold.memory, static_cast<std::uint32_t>(run),
                threshold.bound_is_above, threshold.is_true_above,  threshold.ignores_blank};
}

ThresholdIndex::ThresholdIndex(std::span<const Gate> gates, std::size_t runs) : runs_(runs) {
    auto next = gates.begin();
    for (std::uint32_t run = 0; run < runs; ++run) {
        if (next == gates.end() || next->run != run) {
            others_.push_back(run);
            continue;
        }
        ladders_[next->ignores_blank ? 1 : 0].gates.push_back(*next);
        ++next;
    }
    for (Ladder& ladder : ladders_) {
        std::ranges::sort(ladder.gates, {}, [](const Gate& gate) {
            return std::pair(gate.bound, !gate.bound_is_above);
        });
    }
    flipped_.reserve(gates.size());
    if (!others_.empty()) chosen_.reserve(runs);
}

const std::vector<std::uint32_t>* ThresholdIndex::choose(Value value, const Value* cells,
                                                         std::uint64_t era) {
    if (!value.is_numeric() || std::exchange(agreed_in_era_, era) != era) return nullptr;
    flipped_.clear();
    for (Ladder& ladder : ladders_) {
        if (!ladder.gates.empty()) add_flipped(ladder, value.number(), cells);
    }
    // Sorting that many would take longer than playing the rest.
    if (flipped_.size() > fewest / 2 + runs_ / 4) return nullptr;
    if (flipped_.size() > 1) std::ranges::sort(flipped_);
    if (others_.empty()) return &flipped_;
    chosen_.clear();
    std::ranges::merge(flipped_, others_, std::back_inserter(chosen_));
    return &chosen_;
}

LEVELWIRE_INLINE void ThresholdIndex::add_flipped(Ladder& ladder, double number,
                                                  const Value* cells) {
    // Each step is past a gate that flips, so walking costs less than those do.
    const auto& all = ladder.gates;
    std::ptrdiff_t passed = ladder.passed;
    while (passed < std::ssize(all) && all[passed].is_passed_by(number)) ++passed;
    while (passed > 0 && !all[passed - 1].is_passed_by(number)) --passed;

    ladder.passed = passed;
    const auto is_up_to_date = [&](const Gate& gate, bool is_above) {
        return cells[gate.memory] == Value::truth(is_above == gate.is_true_above);
    };
    for (auto at = all.begin() + passed; at != all.begin() && !is_up_to_date(*--at, true);)
        flipped_.push_back(at->run);
    for (auto at = all.begin() + passed; at != all.end() && !is_up_to_date(*at, false); ++at)
        flipped_.push_back(at->run);
}

}  // namespace lw::detail
