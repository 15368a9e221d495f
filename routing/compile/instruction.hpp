#pragma once

#include <cstddef>
#include <cstdint>

#include "operator_table.hpp"

namespace lw::detail {

/// What an instruction does. A list works on the cells of one script and on an *accumulator*, which
/// holds the latest node's value. Cells are named by their offsets from the list's first node, so
/// pipes of one shape share a list.
enum class Op : std::uint8_t {
    take,  ///< Gives the emission's payload to `cell`, and to the accumulator.
    load,  ///< Gives the value of `other` to the accumulator.
    /// Applies an operator to the accumulator, and to `other` if it has two inputs. The result goes
    /// to the accumulator. Unless it is a pulse or a joined text, it goes to `cell` too. A gate
    /// that does not emit skips `skip` instructions.
    compute,
    by_rule,     ///< Updates any node that has no instruction of its own, and may `skip`.
    keep_text,   ///< Gives the joined text in the accumulator to `cell`.
    keep_pulse,  ///< Gives the accumulator to `cell`, until the wave ends.
    mark,        ///< Notes in slot `cell` that the inputs `other` have emitted.
    guard,       ///< Takes the marks of slot `cell`, and skips `skip` if there are none.
    pause,       ///< Unwinds the stack, for builds in which a step's last call is no jump.
    fan_out,     ///< Ends a run, and goes on with what the node `cell` leads to.
    end_run,
    end_wave,  ///< Has the pipes deliver. `other` is 1 if there may be pulses or texts to clear.
};

/// What `take`, `load` or `compute` does with its result, if it emits one.
enum class Then : std::uint8_t {
    go_on,
    deliver,  ///< Gives it to the pipe just after `cell`.
    /// Calls that pipe's handler at once, and ends a wave that has no other pipe and no pulse.
    deliver_now,
    // These two stand for a `compute` of the gate just after `cell`, which delivers.
    deliver_change,
    deliver_rise,
};

/// What `Op::by_rule` needs to know of its node.
struct RuleCall {
    Inputs inputs;
    std::uint8_t rule;  ///< See `rule_of`.
    InputSet sure;      ///< These have emitted.
    InputSet marked;    ///< So have these, if the guard before found their marks.

    std::uint32_t link = 0;  ///< Of a computed source or pipe.
};

struct Instruction {
    Op op;
    std::int32_t cell = 0;
    std::int32_t other = 0;
    Form form = Form::rule;
    bool is_reversed = false;  ///< The accumulator holds the right operand.
    Then then = Then::go_on;
    /// Only the next instruction needs the result, so native code does not store it.
    bool is_handed_on = false;

    std::uint32_t skip = 0;
    RuleCall call = {};
};

/// A rule's number is its operator's row. These come after all rows.
constexpr std::uint8_t first_link_rule = 64;
constexpr std::uint8_t computed_source_rule = first_link_rule;
constexpr std::uint8_t computed_pipe_rule = first_link_rule + 2;
constexpr std::size_t rule_count = first_link_rule + 3;

}  // namespace lw::detail
