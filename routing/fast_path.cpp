// What each instruction does. They handle the common cases themselves and leave all else to the
// operators' rules, which are the definition.
//
// Each ends by calling the next, which compilers turn into a jump. That keeps the register in
// registers, and gives each jump few targets: the one shared jump of a switch costs several times
// as much. Where calls stay calls, `pause` instructions bound the stack.

#include <functional>
#include <utility>

#include "wave.hpp"

namespace lw::detail {
namespace {

using Op = Instruction::Op;

LEVELWIRE_INLINE Tagged value_of(const Cell& cell) {
    Tagged value;
    value.set(cell.value.tagged());
    return value;
}

LEVELWIRE_INLINE Tagged other_operand(const Instruction& now) {
    return value_of(now.cell_at(now.offset));
}

// Computations replace the register with their result, or return false to ask for the rule.

template <class Function, bool Reversed = false>
LEVELWIRE_INLINE bool numeric(const Instruction& now, Tagged& held) {
    const Tagged other = other_operand(now);
    if (!both_numeric(held, other)) [[unlikely]] {
        if (!held.is_blank() && !other.is_blank()) return false;
        held = {};
        return true;
    }
    const auto result = Reversed ? Function{}(other.number(), held.number())
                                 : Function{}(held.number(), other.number());
    if constexpr (std::is_same_v<decltype(result), const bool>) {
        held = Tagged::of_truth(result);
    } else {
        if (!Tagged::is_finite(result)) [[unlikely]]
            return false;
        held = Tagged::of_finite(result);
    }
    return true;
}

template <bool IfSame>
LEVELWIRE_INLINE bool compare(const Instruction& now, Tagged& held) {
    const Tagged other = other_operand(now);
    held = held.is_blank() || other.is_blank() ? Tagged()
                                               : Tagged::of_truth(same_text(held, other) == IfSame);
    return true;
}

/// `Function` works on bits, since `&&` would branch on a truth.
template <class Function>
LEVELWIRE_INLINE bool logical(const Instruction& now, Tagged& held) {
    const Tagged other = other_operand(now);
    if (held.kind() == Tagged::Kind::truth && other.kind() == Tagged::Kind::truth) [[likely]] {
        held = bitwise(held, other, Function{});
    } else if (held.is_blank() || other.is_blank()) {
        held = {};
    } else {
        held = Tagged::of_truth(Function{}(held.is_true(), other.is_true()) != 0);
    }
    return true;
}

LEVELWIRE_INLINE bool opposite(const Instruction& /*now*/, Tagged& held) {
    if (!held.is_blank()) held = Tagged::of_truth(!held.is_true());
    return true;
}

}  // namespace

struct FastPath {
    using Result = const Instruction*;

    LEVELWIRE_INLINE static Result next(Wave& wave, const Instruction* now, Tagged held) {
        return instruction_steps[now[1].step](wave, now + 1, held);
    }

    template <auto Compute, bool Keeps, bool KeepsOperand>
    static Result compute(Wave& wave, const Instruction* now, Tagged held) {
        if constexpr (KeepsOperand) wave.emit(now->cell_at(now->kept_offset), held);
        if (!Compute(*now, held)) [[unlikely]]
            return compute_by_rule(wave, now, held);
        if constexpr (Keeps) wave.emit(*now->cell, held);
        return next(wave, now, held);
    }

    LEVELWIRE_NEVER_INLINE static Result compute_by_rule(Wave& wave, const Instruction* now,
                                                         Tagged held) {
        wave.update_by_rule(*now, held);
        return next(wave, now, value_of(*now->cell));
    }

    template <bool Keeps>
    static Result take(Wave& wave, const Instruction* now, Tagged held) {
        held.set(wave.incoming_);
        if constexpr (Keeps) wave.emit(*now->cell, held);
        return next(wave, now, held);
    }

    static Result keep(Wave& wave, const Instruction* now, Tagged held) {
        wave.emit(*now->cell, held);
        return next(wave, now, held);
    }

    static Result load(Wave& wave, const Instruction* now, Tagged /*held*/) {
        return next(wave, now, value_of(*now->cell));
    }

    static Result pulse(Wave& wave, const Instruction* now, Tagged held) {
        wave.pulse(*now->cell, held);
        return next(wave, now, held);
    }

    static Result changes(Wave& wave, const Instruction* now, Tagged held) {
        if (now->cell->value.equals(held)) return next(wave, now + now->number, held);
        wave.emit(*now->cell, held);
        return next(wave, now, held);
    }

    static Result guard(Wave& wave, const Instruction* now, Tagged held) {
        return next(wave, wave.has_updated_input(*now->update) ? now : now + now->number, held);
    }

    static Result by_rule(Wave& wave, const Instruction* now, Tagged /*held*/) {
        const Update& update = *now->update;
        update.rule(update, wave);
        return next(wave, wave.emitted(*update.cell) ? now : now + now->number,
                    value_of(*update.cell));
    }

    static Result deliver(Wave& wave, const Instruction* now, Tagged held) {
        if (!held.is_blank()) wave.add_delivery(*now->pipe, held);
        return next(wave, now, held);
    }

    template <bool HasPulses>
    static Result deliver_alone(Wave& wave, const Instruction* now, Tagged held) {
        const Courier::Route& route = wave.courier_.route(now->number);
        if (!held.is_blank() && now->endpoint->generation() == route.generation) [[likely]] {
            wave.courier_.deliver(*route.pipe, *now->endpoint, *route.receiver, held);
        }
        if constexpr (HasPulses) wave.end_pulses();
        return nullptr;
    }

    static Result jump(Wave& wave, const Instruction* now, Tagged held) {
        LEVELWIRE_PREFETCH(now[1].cell);
        LEVELWIRE_PREFETCH(now->target + 3);
        wave.incoming_.set(held);
        const Instruction* paused = instruction_steps[now->target->step](wave, now->target, held);
        while (paused != nullptr) paused = instruction_steps[paused->step](wave, paused, {});
        return nullptr;
    }

    static Result pause(Wave& /*wave*/, const Instruction* now, Tagged /*held*/) { return now + 1; }

    static Result end(Wave& wave, const Instruction* /*now*/, Tagged /*held*/) {
        wave.deliver_all();
        return nullptr;
    }

    /// `K` and `O` say whether the instruction keeps its result, and its operand.
    template <bool K, bool O>
    static constexpr InstructionStep step_for(Op op) {
        switch (op) {
            case Op::take: return take<K>;
            case Op::keep: return keep;
            case Op::load: return load;
            case Op::add: return compute<numeric<std::plus<>>, K, O>;
            case Op::subtract: return compute<numeric<std::minus<>>, K, O>;
            case Op::subtract_from: return compute<numeric<std::minus<>, true>, K, O>;
            case Op::multiply: return compute<numeric<std::multiplies<>>, K, O>;
            case Op::divide: return compute<numeric<std::divides<>>, K, O>;
            case Op::divide_into: return compute<numeric<std::divides<>, true>, K, O>;
            case Op::less: return compute<numeric<std::less<>>, K, O>;
            case Op::greater: return compute<numeric<std::greater<>>, K, O>;
            case Op::less_equal: return compute<numeric<std::less_equal<>>, K, O>;
            case Op::greater_equal: return compute<numeric<std::greater_equal<>>, K, O>;
            case Op::equal: return compute<compare<true>, K, O>;
            case Op::not_equal: return compute<compare<false>, K, O>;
            case Op::both: return compute<logical<std::bit_and<>>, K, O>;
            case Op::either: return compute<logical<std::bit_or<>>, K, O>;
            case Op::opposite: return compute<opposite, K, O>;
            case Op::pulse: return pulse;
            case Op::changes: return changes;
            case Op::guard: return guard;
            case Op::by_rule: return by_rule;
            case Op::deliver: return deliver;
            case Op::deliver_alone: return deliver_alone<K>;
            case Op::jump: return jump;
            case Op::pause: return pause;
            case Op::end: break;
        }
        return end;
    }
};

constexpr std::array<InstructionStep, Instruction::steps> instruction_steps = [] {
    std::array<InstructionStep, Instruction::steps> table{};
    for (std::uint8_t number = 0; number <= static_cast<std::uint8_t>(Op::end); ++number) {
        const auto op = static_cast<Op>(number);
        table[Instruction::step_of(op, false, false)] = FastPath::step_for<false, false>(op);
        table[Instruction::step_of(op, true, false)] = FastPath::step_for<true, false>(op);
        table[Instruction::step_of(op, false, true)] = FastPath::step_for<false, true>(op);
        table[Instruction::step_of(op, true, true)] = FastPath::step_for<true, true>(op);
    }
    return table;
}();

}  // namespace lw::detail
