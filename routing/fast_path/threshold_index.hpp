#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "node_ref.hpp"

namespace lw::detail {

/// A run that does nothing until its value crosses a constant, as in `{x > 10}` or `rise(x <= 0)`.
struct Threshold {
    double bound;
    const Value* last;  ///< The cell in which its gate remembers the comparison.
    std::uint32_t run;
    bool bound_is_above;  ///< Whether the bound itself counts as above it.
    bool is_true_above;
    bool ignores_blank;

    [[nodiscard]] bool is_passed_by(double number) const {
        return bound_is_above ? number >= bound : number > bound;
    }
};

/// `nodes` are those of a run that nothing but `input` leads into, without `input` itself.
std::optional<Threshold> threshold_of(NodeRef input, std::span<const std::uint32_t> nodes,
                                      std::uint32_t run);

/// Finds the runs of a fan that a number concerns, without trying each threshold.
///
/// It asks the gates how they stand, since waves of the general path change them too. Those of one
/// kind have all seen the same number last, so the ones that a new number flips lie next to it.
class ThresholdIndex {
public:
    /// Fewer are as quick to try.
    static constexpr std::size_t fewest = 8;

    ThresholdIndex(std::span<const Threshold> thresholds, std::size_t runs);

    /// The runs to play, in order, or null for all. They last until the next call. `era` is that
    /// of the lists.
    const std::vector<std::uint32_t>* choose(Tagged value, std::uint64_t era);

private:
    struct Ladder {
        std::vector<Threshold> thresholds;  ///< Ascending.
        std::ptrdiff_t passed = 0;          ///< How many the last number was above.
    };

    void add_flipped(Ladder& ladder, double number);

    std::array<Ladder, 2> ladders_;  ///< For each kind of gate.
    std::vector<std::uint32_t> others_;
    std::vector<std::uint32_t> flipped_;
    std::vector<std::uint32_t> chosen_;
    std::size_t runs_;
    /// Scripts that were loaded at different times agree once they have had a number together.
    std::uint64_t agreed_in_era_ = 0;
};

}  // namespace lw::detail
