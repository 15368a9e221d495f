#pragma once

#include <memory>
#include <vector>

#include "instruction.hpp"
#include "node_ref.hpp"
#include "threshold_index.hpp"

namespace lw::detail {

/// An instruction list, and the cells that it works on.
struct Run {
    const Instruction* code = nullptr;
    NodeRef start;
};

/// What one value sets off, where that is more than a short list: runs that do not depend on each
/// other, in order. The value is an output's payload, or that of a node.
struct Fan {
    enum class Status : std::uint8_t { unwritten, ready, too_wide };

    /// An output's code is this one instruction, which plays the fan that it is the start of.
    Instruction entry{play_whole_wave, 0, 0};
    std::vector<Run> runs;
    std::size_t pipes = 0;
    std::unique_ptr<ThresholdIndex> thresholds;
    NodeRef source;
    std::size_t borrowed = 0;  ///< See `InstructionLists`.
    Status status = Status::unwritten;

private:
    static void play_whole_wave(Wave& wave, const Instruction* entry, Value* cells, Tagged payload);
};

}  // namespace lw::detail
