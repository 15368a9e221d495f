// What each instruction does.
//
// A step ends by calling the next, which compilers turn into a jump. That keeps the register in
// registers, and gives each jump few targets: the one shared jump of a switch costs several times
// as much. Rare cases are last calls too, so that the usual one saves nothing on the stack.

#include <utility>

#include "computations.hpp"
#include "wave.hpp"

namespace lw::detail {
namespace {

LEVELWIRE_INLINE Value& cell_at(Value* cells, std::ptrdiff_t words) {
    return *reinterpret_cast<Value*>(reinterpret_cast<char*>(cells) + 8 * words);
}

LEVELWIRE_INLINE Tagged value_of(const Value& cell) {
    Tagged value;
    value.set(cell.tagged());
    return value;
}

}  // namespace

struct Steps {
    using Now = const Instruction*;

    LEVELWIRE_INLINE static void next(Wave& wave, Now now, Value* cells, Tagged held) {
        return now[1].step(wave, now + 1, cells, held);
    }

    /// The cell of an operator that never gives text holds none, and so has none to let go of.
    template <Then T, bool MayBeText = true>
    LEVELWIRE_INLINE static void finish(Wave& wave, Now now, Value* cells, Tagged held) {
        Value& cell = cell_at(cells, now->cell);
        if constexpr (T == Then::keep) {
            if (MayBeText && either_text(cell.tagged(), held)) [[unlikely]]
                return keep_text(wave, now, cells, held);
            cell.overwrite(held);
        } else if constexpr (T == Then::deliver) {
            if (!held.is_blank()) wave.deliveries_.add({&wave.script(), &cell + 1}, held);
        } else if constexpr (T == Then::deliver_alone) {
            if (held.is_blank()) [[unlikely]]
                return;
            return wave.courier_.deliver_unguarded((&cell)[1],
                                                   *reinterpret_cast<const Inlet*>(now + 1), held);
        }
        return next(wave, now, cells, held);
    }

    LEVELWIRE_NEVER_INLINE static void keep_text(Wave& wave, Now now, Value* cells, Tagged held) {
        cell_at(cells, now->cell) = Value::keep(held, wave.texts());
        return next(wave, now, cells, held);
    }

    template <Instruction::Step Rest>
    static void keep_payload(Wave& wave, Now now, Value* cells, Tagged held) {
        if (either_text(cells->tagged(), held)) [[unlikely]]
            return keep_text_payload(wave, now, cells, held, Rest);
        cells->overwrite(held);
        return Rest(wave, now, cells, held);
    }

    LEVELWIRE_NEVER_INLINE static void keep_text_payload(Wave& wave, Now now, Value* cells,
                                                         Tagged held, Instruction::Step rest) {
        cells->assign(held);
        return rest(wave, now, cells, held);
    }

    template <Then T>
    static void take(Wave& wave, Now now, Value* cells, Tagged held) {
        held.set(wave.payload_);
        return finish<T>(wave, now, cells, held);
    }

    static void load(Wave& wave, Now now, Value* cells, Tagged /*held*/) {
        return next(wave, now, cells, value_of(cell_at(cells, now->other)));
    }

    template <Then T>
    LEVELWIRE_INLINE static void pass(Wave& wave, Now now, Value* cells, Tagged held) {
        return finish<T>(wave, now, cells, held);
    }

    template <Then T>
    LEVELWIRE_INLINE static void opposite(Wave& wave, Now now, Value* cells, Tagged held) {
        if (!held.is_blank()) held = Tagged::of_truth(!held.is_true());
        return finish<T, false>(wave, now, cells, held);
    }

    template <class Computation, Then T>
    LEVELWIRE_INLINE static void compute(Wave& wave, Now now, Value* cells, Tagged held) {
        const Tagged other = value_of(cell_at(cells, now->other));
        if (!Computation::usual(held, other, wave.scratch_)) [[unlikely]]
            return compute_slowly<T>(wave, now, cells, held, Computation::unusual);
        return finish<T, Computation::may_give_text>(wave, now, cells, held);
    }

    template <Then T>
    LEVELWIRE_NEVER_INLINE static void compute_slowly(
        Wave& wave, Now now, Value* cells, Tagged held,
        decltype(&computations::OfTwo::unusual) unusual) {
        const Value& other = cell_at(cells, now->other);
        if (held.is_blank() || other.is_blank()) return finish<T>(wave, now, cells, {});
        Tagged result = unusual(held, other.tagged(), wave.scratch_);
        if (result.is_blank())
            result = wave.compute_by_rule(cell_at(cells, now->cell), held, other);
        return finish<T>(wave, now, cells, result);
    }

    static void changes(Wave& wave, Now now, Value* cells, Tagged held) {
        Value& cell = cell_at(cells, now->cell);
        if (!both_numeric(cell.tagged(), held)) [[unlikely]]
            return changes_slowly(wave, now, cells, held);
        if (same_text(cell.tagged(), held)) return next(wave, now + now->other, cells, held);
        cell.overwrite(held);
        return next(wave, now, cells, held);
    }

    LEVELWIRE_NEVER_INLINE static void changes_slowly(Wave& wave, Now now, Value* cells,
                                                      Tagged held) {
        if (cell_at(cells, now->cell).equals(held))
            return next(wave, now + now->other, cells, held);
        return keep_text(wave, now, cells, held);
    }

    static void mark(Wave& wave, Now now, Value* cells, Tagged held) {
        wave.lists_.marks(now->cell) |= static_cast<InputSet>(now->other);
        return next(wave, now, cells, held);
    }

    static void guard(Wave& wave, Now now, Value* cells, Tagged held) {
        wave.marks_ = std::exchange(wave.lists_.marks(now->cell), 0);
        return next(wave, wave.marks_ != 0 ? now : now + now->other, cells, held);
    }

    LEVELWIRE_NEVER_INLINE static bool call_rule(Wave& wave, Now now, Value& cell) {
        const auto call = std::bit_cast<RuleCall>(now[1]);
        const auto emitted = static_cast<InputSet>(call.sure | (call.marked & wave.marks_));
        return wave.rules_[call.rule]({&cell, call.inputs, emitted}, wave);
    }

    static void by_rule(Wave& wave, Now now, Value* cells, Tagged /*held*/) {
        Value& cell = cell_at(cells, now->cell);
        const bool emits = call_rule(wave, now, cell);
        return next(wave, now + 1 + (emits ? 0 : now->other), cells, value_of(cell));
    }

    LEVELWIRE_NEVER_INLINE static void make_pulse(Wave& wave, Value& cell, Tagged held) {
        wave.pulse(cell, Value::keep(held, wave.texts()).tagged());
    }

    static void pulse(Wave& wave, Now now, Value* cells, Tagged held) {
        make_pulse(wave, cell_at(cells, now->cell), held);
        return next(wave, now, cells, held);
    }

    static void prepare(Wave& wave, Now now, Value* cells, Tagged held) {
        wave.prepare(held);
        return next(wave, now, cells, held);
    }

    static void pause(Wave& wave, Now now, Value* /*cells*/, Tagged /*held*/) {
        wave.resume_at_ = now + 1;
    }

    static void fan_out(Wave& wave, Now now, Value* /*cells*/, Tagged /*held*/) {
        const auto address =
            static_cast<std::uint64_t>(now->other) << 32 | static_cast<std::uint32_t>(now->cell);
        wave.next_fan_ = std::bit_cast<Fan*>(static_cast<std::uintptr_t>(address));
    }

    static void end_run(Wave& /*wave*/, Now /*now*/, Value* /*cells*/, Tagged /*held*/) {}

    static void end_wave(Wave& wave, Now /*now*/, Value* /*cells*/, Tagged /*held*/) {
        wave.deliver_all();
    }

    template <Instruction::Step Step>
    static Instruction::Step maybe_keeping(bool keeps_payload) {
        return keeps_payload ? keep_payload<Step> : Step;
    }

    template <Then T>
    static Instruction::Step step_for(Op op, bool keeps) {
        using namespace computations;
        const auto of = [keeps]<class Computation>(Computation /*computation*/) {
            return maybe_keeping<compute<Computation, T>>(keeps);
        };
        switch (op) {
            case Op::take: return take<T>;
            case Op::load: return load;
            case Op::pass: return maybe_keeping<pass<T>>(keeps);
            case Op::opposite: return maybe_keeping<opposite<T>>(keeps);
            case Op::add: return of(Numeric<std::plus<>>());
            case Op::subtract: return of(Numeric<std::minus<>>());
            case Op::subtract_from: return of(Numeric<std::minus<>, true>());
            case Op::multiply: return of(Numeric<std::multiplies<>, false, true>());
            case Op::divide: return of(Numeric<std::divides<>, false, true>());
            case Op::divide_into: return of(Numeric<std::divides<>, true, true>());
            case Op::minimum: return of(Numeric<Lesser>());
            case Op::maximum: return of(Numeric<Greater>());
            case Op::less: return of(Numeric<std::less<>>());
            case Op::greater: return of(Numeric<std::greater<>>());
            case Op::less_equal: return of(Numeric<std::less_equal<>>());
            case Op::greater_equal: return of(Numeric<std::greater_equal<>>());
            case Op::equal: return of(Compare<true>());
            case Op::not_equal: return of(Compare<false>());
            case Op::both: return of(Logical<std::bit_and<>>());
            case Op::either: return of(Logical<std::bit_or<>>());
            case Op::append: return of(Join<false>());
            case Op::prepend: return of(Join<true>());
            case Op::changes: return changes;
            case Op::guard: return guard;
            case Op::by_rule: return by_rule;
            case Op::pulse: return pulse;
            case Op::mark: return mark;
            case Op::prepare: return prepare;
            case Op::pause: return pause;
            case Op::fan_out: return fan_out;
            case Op::end_run: return end_run;
            case Op::end_wave:
            case Op::operands: break;
        }
        return end_wave;
    }
};

Instruction::Step step_for(Op op, Then then, bool keeps_payload) {
    switch (then) {
        case Then::go_on: return Steps::step_for<Then::go_on>(op, keeps_payload);
        case Then::keep: return Steps::step_for<Then::keep>(op, keeps_payload);
        case Then::deliver: return Steps::step_for<Then::deliver>(op, keeps_payload);
        case Then::deliver_alone: break;
    }
    return Steps::step_for<Then::deliver_alone>(op, keeps_payload);
}

}  // namespace lw::detail
