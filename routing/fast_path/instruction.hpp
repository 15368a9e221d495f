#pragma once

#include <levelwire/component.hpp>

#include "update.hpp"

namespace lw::detail {

class Wave;

/// One step of the fast path. The machine has one register, which holds the latest node's value, so
/// a value that only the next step needs never touches memory.
///
/// Cells are named by their offsets from the first of a run, so pipes of one shape share a list.
struct alignas(16) Instruction {
    /// Runs the list from `now` on.
    using Step = void (*)(Wave&, const Instruction* now, Value* cells, Tagged held);

    /// Offsets count words, which a processor can add as it loads.
    static constexpr std::int32_t words_in_cell = sizeof(Value) / 8;

    Step step;
    std::int32_t cell;
    std::int32_t other;
};

enum class Op : std::uint8_t {
    // These leave a value in the register, and do with it what `Then` says.
    take,  ///< The emission's payload, which the register holds at first.
    load,  ///< That of the cell `other`.
    pass,  ///< What the register holds.
    opposite,
    // So do these, which combine the register with the cell `other`.
    add,
    subtract,
    subtract_from,
    multiply,
    divide,
    divide_into,
    minimum,
    maximum,
    less,
    greater,
    less_equal,
    greater_equal,
    equal,
    not_equal,
    both,
    either,
    append,
    prepend,

    // These skip the next `other` instructions if their node is not to emit.
    changes,
    guard,    ///< Takes the marks of slot `cell`, and passes if there are any.
    by_rule,  ///< Any node that has no instruction of its own. A `RuleCall` follows it.

    pulse,
    mark,     ///< Notes in slot `cell` that the inputs `other` have emitted.
    prepare,  ///< For a later `take`, `append` or `prepend`.
    pause,    ///< Unwinds the stack, for builds in which a step's last call is no jump.
    fan_out,  ///< Ends a run, and goes on with the fan that `cell` and `other` spell.
    end_run,
    end_wave,
    operands,  ///< No instruction, but more for the one before it.
};

/// Whether it takes a `Then`. Those come first.
constexpr bool leaves_value(Op op) { return op <= Op::prepend; }

enum class Then : std::uint8_t {
    go_on,
    keep,     ///< Gives the value to `cell`.
    deliver,  ///< Gives it to the pipe just after `cell`.
    /// Does so at once, and ends a wave that has no other pipe and no pulse. An `Inlet` follows it.
    deliver_alone,
};

/// With `keeps_payload`, a step that computes first gives the register to the run's first cell.
Instruction::Step step_for(Op op, Then then, bool keeps_payload);

/// An input's handler.
struct alignas(Instruction) Inlet {
    decltype(Receiver::call) call;
    void* handler;
};

struct RuleCall {
    Inputs inputs;
    std::uint8_t rule;  ///< See `Wave::rule_of`.
    InputSet sure;      ///< These have emitted.
    InputSet marked;    ///< So have these, if the guard before found their marks.
    std::uint8_t unused = 0;
};

}  // namespace lw::detail
