#include "threshold_index.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace lw::detail {

LEVELWIRE_INLINE double ThresholdIndex::Kind::scaled(double number) const {
    for (const auto& [form, is_reversed, constant] : scalings) {
        if (form == Form::rule || !std::isfinite(number)) break;
        const auto [left, right] =
            is_reversed ? std::pair(constant, number) : std::pair(number, constant);
        const std::array results{left + right, left - right, left * right, left / right};
        number = results[static_cast<int>(form) - static_cast<int>(Form::add)];
    }
    return number;
}

std::optional<ThresholdIndex::Entry> ThresholdIndex::Entry::of(const Threshold& threshold,
                                                               const World& world, CellIndex cells,
                                                               std::size_t run) {
    Kind kind{threshold.ignores_blank, {}};
    bool has_numbers = world.cells[cells + threshold.bound].is_numeric();
    for (std::size_t at = 0; at < kind.scalings.size() && threshold.scalings[at].form != Form::rule;
         ++at) {
        const auto [form, is_reversed, constant] = threshold.scalings[at];
        has_numbers &= world.cells[cells + constant].is_numeric();
        kind.scalings[at] = {form, is_reversed, world.cells[cells + constant].number()};
    }
    if (!has_numbers) return std::nullopt;
    return Entry{
        kind,
        {world.cells[cells + threshold.bound].number(), cells + threshold.memory,
         static_cast<std::uint32_t>(run), threshold.bound_is_above, threshold.is_true_above}};
}

ThresholdIndex::ThresholdIndex(std::vector<Entry> entries, std::size_t runs) : runs_(runs) {
    std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
        return std::tuple(a.kind, a.gate.bound, !a.gate.bound_is_above) <
               std::tuple(b.kind, b.gate.bound, !b.gate.bound_is_above);
    });
    std::vector<bool> has_gate(runs);
    for (const auto& [kind, gate] : entries) {
        if (ladders_.empty() || ladders_.back().kind != kind) ladders_.push_back({kind});
        ladders_.back().gates.push_back(gate);
        has_gate[gate.run] = true;
    }
    for (std::uint32_t run = 0; run < runs; ++run) {
        if (!has_gate[run]) others_.push_back(run);
    }
    flipped_.reserve(entries.size());
    if (!others_.empty()) chosen_.reserve(runs);
}

const std::vector<std::uint32_t>* ThresholdIndex::choose(Value value, const Value* cells,
                                                         std::uint64_t era) {
    if (!value.is_numeric() || std::exchange(agreed_in_era_, era) != era) return nullptr;
    flipped_.clear();
    for (Ladder& ladder : ladders_) {
        const double number = ladder.kind.scaled(value.number());
        if (!std::isfinite(number)) return nullptr;
        add_flipped(ladder, number, cells);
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
