#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compile/instruction.hpp"
#include "world/rows.hpp"

namespace lw::detail {

class Wave;

/// A payload that waits for the end of its wave.
struct Delivery {
    CellIndex pipe;
    Value payload;
};

/// An instruction in the form that runs.
struct CodeStep {
    /// Runs the list from `now` on. `held` is the accumulator.
    using Function = void (*)(Wave&, const CodeStep* now, Value* cells, Value held, Value payload);

    /// Which instructions it stands for.
    struct Kind {
        Op op = Op::end_run;
        Form form = Form::rule;
        Then then = Then::go_on;
        bool is_reversed = false;
        bool takes_payload = false;
        bool is_handed_on = false;
        /// The `rule` of a link, or else 0. Of `Op::take`: 1 if it is a whole list. Of
        /// `Op::end_wave`: 1 if there is more to do than to deliver.
        std::uint8_t variant = 0;
        std::uint8_t unused = 0;  ///< Steps are hashed by their bytes.
    };

    Function function = nullptr;  ///< It may be native code.
    std::int32_t cell = 0;
    std::int32_t other = 0;
    std::int32_t source = 0;  ///< If it begins by taking the payload: the cell that gets it.
    std::int32_t skip = 0;
    Kind kind = {};
};

/// The function that interprets such a step.
CodeStep::Function interpreter_of(CodeStep::Kind kind);

// Two values of `Output::code`. Higher ones are other lists.
/// It has no subscribers, but more listeners than one short list serves.
constexpr std::uint32_t planned_wave = 1;
/// It has no listeners.
constexpr std::uint32_t empty_list = 2;

/// Appends the steps of a list. Each jump between steps may be mispredicted, so an operator is one
/// step with the source before it, and with a gate and a pipe after it.
void assemble(std::span<const Instruction> list, std::vector<CodeStep>& steps);

}  // namespace lw::detail
