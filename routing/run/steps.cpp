#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "computations.hpp"
#include "step.hpp"
#include "wave.hpp"

// What each instruction does.
//
// A step ends by calling the next, which compilers turn into a jump. That keeps the accumulator in
// a register, and gives each jump few targets: the one shared jump of a switch costs several times
// as much. Rare cases are last calls too, so that the usual one saves nothing on the stack.

namespace lw::detail {

struct Steps {
    using Now = const CodeStep*;

    LEVELWIRE_INLINE static void next(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        return now[1].function(wave, now + 1, cells, held, payload);
    }

    /// `counts` is false if there is nothing to deliver.
    template <Then T>
    LEVELWIRE_INLINE static void finish(Wave& wave, Now now, Value* cells, Value held,
                                        Value payload, bool counts) {
        if constexpr (T == Then::deliver) {
            // With no branch, since whether a gate emits cannot be predicted.
            Wave::Delivery* const delivery = wave.deliveries_end_;
            wave.deliveries_end_ = delivery + (counts ? 1 : 0);
            *delivery = {wave.run_cell_ + now->cell + 1, held};
        } else if constexpr (T == Then::deliver_now) {
            if (!counts) return;
            const Value target = cells[now->cell + 1];
            const CellIndex pipe = wave.run_cell_ + now->cell + 1;
            if (!Target::is_live_in(target)) [[unlikely]]
                return wave.deliver_to_no_one(pipe, held);
            return wave.deliverer_.deliver_unguarded(pipe, Target(target), held);
        }
        return next(wave, now, cells, held, payload);
    }

    /// A gate that does not deliver itself skips what it leads to.
    template <Then T>
    LEVELWIRE_INLINE static void finish_gate(Wave& wave, Now now, Value* cells, Value held,
                                             Value payload, bool emits, Now emitting,
                                             std::int32_t skip) {
        if constexpr (T == Then::go_on) {
            if (!emits) return next(wave, emitting + skip, cells, held, payload);
            return next(wave, emitting, cells, held, payload);
        } else {
            return finish<T>(wave, now, cells, held, payload, all(emits, !held.is_blank()));
        }
    }

    /// With no branch.
    LEVELWIRE_INLINE static bool all(auto... truths) {
        return (static_cast<int>(truths) & ...) != 0;
    }

    template <CodeStep::Function Rest>
    static void take_first(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        cells[0] = payload;
        return Rest(wave, now, cells, held, payload);
    }

    template <Then T>
    static void take(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        cells[now->cell] = payload;
        return finish<T>(wave, now, cells, payload, payload, true);
    }

    template <Then T>
    static void load(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        return finish<T>(wave, now, cells, cells[now->other], payload,
                         !cells[now->other].is_blank());
    }

    template <Then T>
    LEVELWIRE_INLINE static void pass(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        return finish<T>(wave, now, cells, held, payload, !held.is_blank());
    }

    template <Then T>
    LEVELWIRE_INLINE static void opposite(Wave& wave, Now now, Value* cells, Value held,
                                          Value payload) {
        if (!held.is_blank()) held = Value::truth(held.is_false());
        cells[now->cell] = held;
        return pass<T>(wave, now, cells, held, payload);
    }

    template <class Computation, bool IsReversed, Then T>
    LEVELWIRE_INLINE static void compute(Wave& wave, Now now, Value* cells, Value held,
                                         Value payload) {
        const Value other = cells[now->other];
        if (!Computation::apply(held, IsReversed ? other : held, IsReversed ? held : other))
            [[unlikely]]
            return compute_slowly<T>(wave, now, cells, held, payload);
        cells[now->cell] = held;
        return finish<T>(wave, now, cells, held, payload, true);
    }

    template <Then T>
    LEVELWIRE_NEVER_INLINE static void compute_slowly(Wave& wave, Now now, Value* cells, Value held,
                                                      Value payload) {
        const bool is_blank = held.is_blank() || cells[now->other].is_blank();
        held = cells[now->cell] =
            is_blank ? Value() : wave.compute_by_rule(cells[now->cell], held, cells[now->other]);
        return pass<T>(wave, now, cells, held, payload);
    }

    template <bool IsReversed, Then T>
    LEVELWIRE_INLINE static void join(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        const Value other = cells[now->other];
        const Value joined = wave.texts().join_in_scratch(
            IsReversed ? other : held, IsReversed ? held : other, wave.payload_limit());
        if (joined.is_blank()) [[unlikely]]
            return join_slowly<T>(wave, now, cells, held, payload);
        if constexpr (T == Then::deliver_now) wave.texts().clear_scratch();
        return finish<T>(wave, now, cells, joined, payload, true);
    }

    template <Then T>
    LEVELWIRE_NEVER_INLINE static void join_slowly(Wave& wave, Now now, Value* cells, Value held,
                                                   Value payload) {
        if constexpr (T == Then::deliver_now) wave.texts().clear_scratch();
        return compute_slowly<T>(wave, now, cells, held, payload);
    }

    template <Then T>
    LEVELWIRE_INLINE static void changes(Wave& wave, Now now, Value* cells, Value held,
                                         Value payload) {
        const bool emits = std::exchange(cells[now->cell], held) != held;
        return finish_gate<T>(wave, now, cells, held, payload, emits, now, now->other);
    }

    template <Then T>
    LEVELWIRE_INLINE static void rise(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        bool emits = false;
        if (!held.is_blank()) [[likely]] {
            const Value was = std::exchange(cells[now->cell - 1], Value::truth(!held.is_false()));
            emits = all(!held.is_false(), was != Value::truth(true));
        }
        if (wave.deliverer_.cause.starting != 0) [[unlikely]]
            emits = emits && !wave.sets_the_scene(cells[now->cell]);
        return finish_gate<T>(wave, now, cells, Value::truth(true), payload, emits, now,
                              now->other);
    }

    // Unless these two deliver, a step follows that says how much to skip.

    template <Then T>
    LEVELWIRE_INLINE static void on(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        const Value value = cells[now->other];
        return finish_gate<T>(wave, now, cells, value, payload,
                              all(!held.is_blank(), !value.is_blank()), now + 1, now[1].other);
    }

    template <Then T>
    LEVELWIRE_INLINE static void when(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        const Value condition = cells[now->other];
        return finish_gate<T>(wave, now, cells, held, payload,
                              all(!held.is_blank(), !condition.is_blank(), !condition.is_false()),
                              now + 1, now[1].other);
    }

    LEVELWIRE_NEVER_INLINE static bool call_rule(Wave& wave, Now now, Value& cell) {
        const auto call = std::bit_cast<RuleCall>(now[1]);
        const auto emitted = static_cast<InputSet>(call.sure | (call.marked & wave.marks_));
        return wave.rules_[call.rule]({&cell, call.inputs, emitted}, wave);
    }

    /// A step follows that is its `RuleCall`.
    static void by_rule(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        const bool emits = call_rule(wave, now, cells[now->cell]);
        return next(wave, now + 1 + (emits ? 0 : now->other), cells, cells[now->cell], payload);
    }

    static void keep_text(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        held = cells[now->cell] = wave.texts().keep(held);
        return next(wave, now, cells, held, payload);
    }

    static void keep_pulse(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        wave.pulses_.push_back(wave.run_cell_ + now->cell);
        cells[now->cell] = held;
        return next(wave, now, cells, held, payload);
    }

    static void mark(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        wave.lists_.marks(now->cell) |= static_cast<InputSet>(now->other);
        return next(wave, now, cells, held, payload);
    }

    static void guard(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        wave.marks_ = std::exchange(wave.lists_.marks(now->cell), 0);
        return next(wave, wave.marks_ != 0 ? now : now + now->other, cells, held, payload);
    }

    static void pause(Wave& wave, Now now, Value* /*cells*/, Value /*held*/, Value /*payload*/) {
        wave.resume_at_ = now + 1;
    }

    static void fan_out(Wave& wave, Now now, Value* /*cells*/, Value /*held*/, Value /*payload*/) {
        wave.next_neck_ = wave.run_cell_ + now->cell;
    }

    static void end_run(Wave& /*wave*/, Now /*now*/, Value* /*cells*/, Value /*held*/,
                        Value /*payload*/) {}

    static void end_wave(Wave& wave, Now /*now*/, Value* /*cells*/, Value /*held*/,
                         Value /*payload*/) {
        wave.deliver_all();
    }

    template <CodeStep::Function Function>
    static CodeStep::Function after_take(const Instruction& instruction) {
        return instruction.takes_payload ? take_first<Function> : Function;
    }

    /// `Reversed` is for when the accumulator holds the right operand. If the sides make no
    /// difference, one function serves both, so the processor has fewer jumps to predict.
    template <Then T, class Computation, class Reversed = void>
    static CodeStep::Function computing(const Instruction& instruction) {
        if (!instruction.is_reversed)
            return after_take<compute<Computation, false, T>>(instruction);
        if constexpr (std::is_void_v<Reversed>) {
            return after_take<compute<Computation, true, T>>(instruction);
        } else {
            return after_take<compute<Reversed, false, T>>(instruction);
        }
    }

    template <Then T, class Computation>
    static CodeStep::Function symmetric(const Instruction& instruction) {
        return computing<T, Computation, Computation>(instruction);
    }

    template <Then T>
    static CodeStep::Function operator_step(const Instruction& it) {
        using Less = OfNumbers<std::less<>>;
        using More = OfNumbers<std::greater<>>;
        using AtMost = OfNumbers<std::less_equal<>>;
        using AtLeast = OfNumbers<std::greater_equal<>>;
        switch (it.form) {
            case Form::add: return symmetric<T, Arithmetic<std::plus<>>>(it);
            case Form::subtract: return computing<T, Arithmetic<std::minus<>>>(it);
            case Form::multiply: return symmetric<T, Arithmetic<std::multiplies<>>>(it);
            case Form::divide: return computing<T, Arithmetic<std::divides<>>>(it);
            case Form::remainder: return computing<T, Arithmetic<Remainder>>(it);
            case Form::minimum: return symmetric<T, OfNumbers<Lesser>>(it);
            case Form::maximum: return symmetric<T, OfNumbers<Greater>>(it);
            case Form::less: return computing<T, Less, More>(it);
            case Form::greater: return computing<T, More, Less>(it);
            case Form::less_equal: return computing<T, AtMost, AtLeast>(it);
            case Form::greater_equal: return computing<T, AtLeast, AtMost>(it);
            case Form::equal: return symmetric<T, OfValues<std::equal_to<>>>(it);
            case Form::not_equal: return symmetric<T, OfValues<std::not_equal_to<>>>(it);
            case Form::both: return symmetric<T, OfValues<Both>>(it);
            case Form::either: return symmetric<T, OfValues<Either>>(it);
            case Form::opposite: return after_take<opposite<T>>(it);
            case Form::join:
                return it.is_reversed ? after_take<join<true, T>>(it)
                                      : after_take<join<false, T>>(it);
            case Form::changes: return after_take<changes<T>>(it);
            case Form::rise: return after_take<rise<T>>(it);
            case Form::on: return after_take<on<T>>(it);
            case Form::when: return after_take<when<T>>(it);
            case Form::pulse:
            case Form::rule: break;
        }
        return after_take<pass<T>>(it);
    }

    template <Then T>
    static CodeStep::Function function_for(const Instruction& instruction) {
        switch (instruction.op) {
            case Op::take: return take<T>;
            case Op::load: return load<T>;
            case Op::compute: return operator_step<T>(instruction);
            case Op::by_rule: return by_rule;
            case Op::keep_text: return keep_text;
            case Op::keep_pulse: return keep_pulse;
            case Op::mark: return mark;
            case Op::guard: return guard;
            case Op::pause: return pause;
            case Op::fan_out: return fan_out;
            case Op::end_run: return end_run;
            case Op::end_wave: break;
        }
        return end_wave;
    }
};

namespace {

bool has_second_step(const Instruction& instruction) {
    const bool has_two_inputs = instruction.form == Form::on || instruction.form == Form::when;
    return instruction.op == Op::by_rule || (has_two_inputs && instruction.then == Then::go_on);
}

}  // namespace

void assemble(std::span<const Instruction> list, std::vector<CodeStep>& steps) {
    constexpr std::array functions_for{Steps::function_for<Then::go_on>,
                                       Steps::function_for<Then::deliver>,
                                       Steps::function_for<Then::deliver_now>};
    // From the end, so that what an instruction skips has its steps already.
    std::vector<std::int32_t> following(list.size());
    const std::size_t first = steps.size();
    for (std::size_t at = list.size(); at-- > 0;) {
        const Instruction& instruction = list[at];
        following[at] = static_cast<std::int32_t>(steps.size() - first);
        const std::int32_t skip = following[at] - following[at + instruction.skip];
        CodeStep step{functions_for[static_cast<std::size_t>(instruction.then)](instruction),
                      instruction.cell, instruction.other};
        if (has_second_step(instruction))
            steps.push_back(instruction.op == Op::by_rule
                                ? std::bit_cast<CodeStep>(instruction.call)
                                : CodeStep{nullptr, 0, skip});
        if (instruction.skip != 0 && instruction.form != Form::on && instruction.form != Form::when)
            step.other = skip;
        steps.push_back(step);
    }
    std::reverse(steps.begin() + static_cast<std::ptrdiff_t>(first), steps.end());
}

}  // namespace lw::detail
