#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compile/instruction.hpp"

namespace lw::detail {

class Wave;

/// An instruction in the form that runs.
struct CodeStep {
    /// Runs the list from `now` on. `held` is the accumulator.
    using Function = void (*)(Wave&, const CodeStep* now, Value* cells, Value held, Value payload);

    Function function = nullptr;
    std::int32_t cell = 0;
    std::int32_t other = 0;
};

/// The list that an output with no listeners has.
constexpr std::uint32_t empty_list = 1;

/// Appends the steps of a list.
void assemble(std::span<const Instruction> list, std::vector<CodeStep>& steps);

}  // namespace lw::detail
