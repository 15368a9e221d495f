#pragma once

#include <span>
#include <vector>

#include "update.hpp"

namespace lw::detail {

struct Endpoint;
struct PipeLink;
struct Script;
class Wave;

/// One node of a running script, ready to be updated by its rule.
struct Update : Site {
    std::uint32_t link;
    Rule rule;
    Script* script;
};

/// Defined with the rules for links, in wave.cpp.
Update update_for(Script& script, std::uint32_t node);

/// One step of the fast path. The machine has one register, which holds the latest node's value, so
/// a value that only the next step needs never touches memory.
struct Instruction {
    enum class Op : std::uint8_t {
        take,  ///< Holds the emission's payload, as the register does at first.
        keep,  ///< Gives `cell` what the register holds.
        load,  ///< Holds the value of `cell`.

        // The register with the cell at `offset`.
        add,
        subtract,
        subtract_from,
        multiply,
        divide,
        divide_into,
        less,
        greater,
        less_equal,
        greater_equal,
        equal,
        not_equal,
        both,
        either,

        opposite,
        pulse,

        // These skip the next `number` instructions if their node is not to emit.
        changes,
        guard,    ///< Passes if an input of `update` has emitted.
        by_rule,  ///< Any node that has no instruction of its own.

        deliver,
        /// Ends a list that has no other delivery, which so need not wait. It has `endpoint` and
        /// the `number` of a route, and `keeps` if there may be pulses to end.
        deliver_alone,
        /// Runs the list at `target`. The instruction after it only names a `cell` to fetch
        /// meanwhile.
        jump,
        pause,
        end,
    };

    /// Each op has a function for each way of keeping.
    static constexpr std::uint8_t step_of(Op op, bool keeps, bool keeps_operand) {
        return static_cast<std::uint8_t>(4 * static_cast<int>(op) + (keeps ? 1 : 0) +
                                         (keeps_operand ? 2 : 0));
    }
    static constexpr std::size_t steps = 4 * (static_cast<std::size_t>(Op::end) + 1);

    std::uint8_t step = 0;
    Op op = Op::end;
    bool keeps : 1 = false;        ///< Whether `cell` takes the result.
    bool holds_right : 1 = false;  ///< Whether the register holds the right operand, not the left.
    /// If not 0, the cell there first takes what the register holds.
    std::int8_t kept_offset = 0;
    union {
        std::uint32_t number = 0;
        std::int32_t offset;
    };
    union {
        Cell* cell = nullptr;
        const Update* update;
        const PipeLink* pipe;
        Endpoint* endpoint;
        const Instruction* target;
    };

    /// Offsets from `cell` count words, which a processor can add as it loads.
    static constexpr std::int32_t words_in_cell = sizeof(Cell) / 8;
    [[nodiscard]] Cell& cell_at(std::ptrdiff_t words) const {
        return *reinterpret_cast<Cell*>(reinterpret_cast<char*>(cell) + 8 * words);
    }
};

/// Runs the list from `now` on. Returns where to go on after a pause, or null at the end.
using InstructionStep = const Instruction* (*)(Wave&, const Instruction* now, Tagged held);
extern const std::array<InstructionStep, Instruction::steps> instruction_steps;

/// Everything that one output can set off, in order.
struct InstructionList {
    enum class Status : std::uint8_t { stale, ready, too_long };

    std::span<Instruction> instructions;  ///< Unless they fit into the output itself.
    std::vector<Update> updates;          ///< What they point to.
    std::uint32_t borrowed = 0;           ///< See `InstructionLists`.
    Status status = Status::stale;
};

}  // namespace lw::detail
