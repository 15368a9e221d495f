#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "compile/threshold.hpp"
#include "world/world.hpp"

namespace lw::detail {

/// Finds the runs that a number concerns, without trying each threshold.
///
/// It asks the gates how they stand, since other waves change them too. Those of one kind have all
/// seen the same number last, so the ones that a new number flips lie next to it.
class ThresholdIndex {
public:
    /// Fewer are as quick to try.
    static constexpr std::size_t fewest = 8;

    /// What the gates of one ladder have in common, so that they have all seen the same number
    /// last.
    struct Kind {
        bool ignores_blank;
        std::array<std::tuple<Form, bool, double>, Threshold::most_scalings> scalings;

        /// What they compare with their bounds. It is not finite if an operator would turn blank.
        [[nodiscard]] double scaled(double number) const;
        friend auto operator<=>(const Kind&, const Kind&) = default;
    };

    /// The gate of one run, in one script.
    struct Gate {
        double bound;
        CellIndex memory;
        std::uint32_t run;
        bool bound_is_above;
        bool is_true_above;

        [[nodiscard]] bool is_passed_by(double number) const {
            return bound_is_above ? number >= bound : number > bound;
        }
    };

    struct Entry {
        Kind kind;
        Gate gate;

        /// Nothing if a constant is no number. `cells` is the script's first.
        static std::optional<Entry> of(const Threshold& threshold, const World& world,
                                       CellIndex cells, std::size_t run);
    };

    ThresholdIndex(std::vector<Entry> entries, std::size_t runs);

    /// The runs to play, in order, or null for all. They last until the next call. `era` changes
    /// whenever cells are set from outside a wave.
    const std::vector<std::uint32_t>* choose(Value value, const Value* cells, std::uint64_t era);

private:
    struct Ladder {
        Kind kind;
        std::vector<Gate> gates = {};  ///< Ascending.
        std::ptrdiff_t passed = 0;     ///< How many the last number was above.
    };

    void add_flipped(Ladder& ladder, double number, const Value* cells);

    std::vector<Ladder> ladders_;
    std::vector<std::uint32_t> others_;
    std::vector<std::uint32_t> flipped_;
    std::vector<std::uint32_t> chosen_;
    std::size_t runs_;
    /// Scripts that were loaded at different times agree once they have had a number together.
    std::uint64_t agreed_in_era_ = 0;
};

}  // namespace lw::detail
