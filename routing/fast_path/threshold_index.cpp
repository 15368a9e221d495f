#include "threshold_index.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "script.hpp"

namespace lw::detail {
namespace {

bool is_up_to_date(const Threshold& threshold, bool is_above) {
    return !threshold.last->is_blank() &&
           threshold.last->is_true() == (is_above == threshold.is_true_above);
}

}  // namespace

std::optional<Threshold> threshold_of(NodeRef input, std::span<const std::uint32_t> nodes,
                                      std::uint32_t run) {
    if (nodes.size() < 2) return std::nullopt;
    const NodeRef comparison = input.script->at(nodes[0]);
    const NodeRef gate = input.script->at(nodes[1]);
    const Operator* sign = comparison.plan().operation();
    const Operator* gate_row = gate.plan().operation();
    if (sign == nullptr || gate_row == nullptr || !comparison.plan().is_fleeting)
        return std::nullopt;
    const bool is_rise = gate_row->name == "rise";
    const bool is_changes =
        gate_row->arity == 1 && (gate_row->name == "{" || gate_row->name == "<");
    const bool compares = sign->arity == 2 && (sign->name[0] == '<' || sign->name[0] == '>');
    if (!compares || !(is_rise || is_changes)) return std::nullopt;

    const Inputs& sides = comparison.plan().inputs;
    const bool input_is_left = comparison.cell - sides[0] == input.cell;
    const NodeRef bound{input.script, comparison.cell - sides[input_is_left ? 1 : 0]};
    if (bound.plan().is_active || !bound.cell->tagged().is_numeric()) return std::nullopt;

    const bool is_true_above = (sign->name[0] == '>') == input_is_left;
    const bool bound_is_above = sign->name.ends_with('=') == is_true_above;
    return Threshold{bound.cell->tagged().number(),
                     is_rise ? gate.cell - 1 : gate.cell,
                     run,
                     bound_is_above,
                     is_true_above,
                     is_rise};
}

ThresholdIndex::ThresholdIndex(std::span<const Threshold> thresholds, std::size_t runs)
    : runs_(runs) {
    auto next = thresholds.begin();
    for (std::uint32_t run = 0; run < runs; ++run) {
        if (next == thresholds.end() || next->run != run) {
            others_.push_back(run);
            continue;
        }
        ladders_[next->ignores_blank ? 1 : 0].thresholds.push_back(*next);
        ++next;
    }
    for (Ladder& ladder : ladders_) {
        std::sort(ladder.thresholds.begin(), ladder.thresholds.end(),
                  [](const auto& a, const auto& b) {
                      return std::pair(a.bound, !a.bound_is_above) <
                             std::pair(b.bound, !b.bound_is_above);
                  });
    }
    flipped_.reserve(thresholds.size());
    if (!others_.empty()) chosen_.reserve(runs);
}

const std::vector<std::uint32_t>* ThresholdIndex::choose(Tagged value, std::uint64_t era) {
    const auto number = value.is_blank() ? std::nullopt : number_of(value);
    if (!number || std::exchange(agreed_in_era_, era) != era) return nullptr;
    flipped_.clear();
    for (Ladder& ladder : ladders_) add_flipped(ladder, *number);
    // Sorting that many would take longer than playing the rest.
    if (flipped_.size() > fewest / 2 + runs_ / 4) return nullptr;
    if (flipped_.size() > 1) std::sort(flipped_.begin(), flipped_.end());
    if (others_.empty()) return &flipped_;
    chosen_.clear();
    std::merge(flipped_.begin(), flipped_.end(), others_.begin(), others_.end(),
               std::back_inserter(chosen_));
    return &chosen_;
}

void ThresholdIndex::add_flipped(Ladder& ladder, double number) {
    // Each step is past a gate that flips, so walking costs less than those do.
    const auto& all = ladder.thresholds;
    std::ptrdiff_t& passed = ladder.passed;
    while (passed < std::ssize(all) && all[passed].is_passed_by(number)) ++passed;
    while (passed > 0 && !all[passed - 1].is_passed_by(number)) --passed;
    for (auto at = all.begin() + passed; at != all.begin() && !is_up_to_date(*--at, true);) {
        flipped_.push_back(at->run);
    }
    for (auto at = all.begin() + passed; at != all.end() && !is_up_to_date(*at, false); ++at) {
        flipped_.push_back(at->run);
    }
}

}  // namespace lw::detail
