#pragma once

#include <algorithm>
#include <cstdint>

#include "world/components.hpp"

namespace lw::detail {

/// In a scene that outgrows the processor's caches, an event waits for memory three times in a row:
/// for its output, for the cells that the output names, and for the object that a cell names. This
/// fetches all three at once.
///
/// Neighbouring outputs are mostly heard by one script, so one guess serves several, and the table
/// of guesses is small enough to stay in a cache. A wrong guess only costs time.
class Prefetcher {
public:
    explicit Prefetcher(Components& components)
        : world_(components.world()), components_(components) {}

    /// The output's list works on the cells from `first` to `last`.
    void note_list(OutputIndex output, CellIndex first, CellIndex last) {
        if (world_.outputs.size() < many_outputs) return;
        if (output >= covered_) {
            guesses_.resize(output / outputs_a_guess + 1);
            covered_ = guesses_.size() * outputs_a_guess;
        }
        Guess& guess = guesses_[output / outputs_a_guess];
        std::uint32_t begin = first / cells_a_line;
        std::uint32_t end = last / cells_a_line + 1;
        const std::uint32_t both_begin = std::min(begin, guess.first_line);
        const std::uint32_t both_end = std::max(end, guess.first_line + guess.lines);
        if (both_end - both_begin <= most_lines) {
            begin = both_begin;
            end = both_end;
        }
        guess.first_line = begin;
        guess.lines = std::min(end - begin, most_lines) & most_lines;
        const Value pipe = world_.cells[last];
        if (Target::is_live_in(pipe))
            guess.target = Target(pipe).component() % (1U << (32 - line_bits));
    }

    LEVELWIRE_INLINE void fetch(OutputIndex output) const {
        if (output >= covered_) [[likely]]
            return;
        const Guess guess = guesses_[output / outputs_a_guess];
        LEVELWIRE_PREFETCH(components_.recipient(guess.target).object);
        // A rollback may have left fewer cells, but the table keeps its room.
        const Value* line = world_.cells.begin() + std::size_t{guess.first_line} * cells_a_line;
        for (std::uint32_t left = guess.lines; left != 0; --left, line += cells_a_line)
            LEVELWIRE_PREFETCH(line);
    }

private:
    static constexpr std::uint32_t many_outputs = 40'000;
    static constexpr std::uint32_t outputs_a_guess = 8;
    static constexpr std::uint32_t cells_a_line = 64 / sizeof(Value);

    static constexpr int line_bits = 4;
    static constexpr std::uint32_t most_lines = (1 << line_bits) - 1;

    struct Guess {
        std::uint32_t first_line = 0;
        std::uint32_t lines : line_bits = 0;
        ComponentIndex target : 32 - line_bits = 0;
    };

    const World& world_;
    const Components& components_;
    Table<Guess> guesses_;
    OutputIndex covered_ = 0;
};

}  // namespace lw::detail
