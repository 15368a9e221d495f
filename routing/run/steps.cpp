#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "computations.hpp"
#include "computed_links.hpp"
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

    /// With no branch, since whether a gate emits cannot be predicted.
    LEVELWIRE_INLINE static void note_delivery(Wave& wave, std::int32_t pipe, Value payload,
                                               bool counts) {
        Wave::Delivery* const delivery = wave.deliveries_end_;
        wave.deliveries_end_ = delivery + (counts ? 1 : 0);
        *delivery = {wave.run_cell_ + pipe, payload};
    }

    LEVELWIRE_INLINE static void deliver_now(Wave& wave, const Value* cells, std::int32_t pipe,
                                             Value payload) {
        const Value target = cells[pipe];
        if (!Target::is_live_in(target)) [[unlikely]]
            return wave.deliver_to_no_one(wave.run_cell_ + pipe, payload);
        return wave.deliverer_.deliver_unguarded(wave.run_cell_ + pipe, Target(target), payload);
    }

    /// A load takes fewer instructions than working it out.
    LEVELWIRE_INLINE static Value truth(const Wave& wave, bool is) {
        return wave.truths_[is ? 1 : 0];
    }

    /// Updates the memory of the `rise` whose cell that is. `value` is `is` as a value.
    LEVELWIRE_INLINE static bool rises(const Wave& wave, Value* cell, bool is, Value value) {
        const bool was = std::exchange(cell[-1], value) == truth(wave, true);
        // As a sum, since compilers make branches of the truths.
        return static_cast<int>(was) + wave.hides_rise_ < static_cast<int>(is);
    }

    LEVELWIRE_INLINE static bool rises(const Wave& wave, Value* cell, Value held) {
        if (held.is_blank()) [[unlikely]]
            return false;
        return rises(wave, cell, !held.is_false(), truth(wave, !held.is_false()));
    }

    /// `counts` is false if there is nothing to deliver.
    template <Then T>
    LEVELWIRE_INLINE static void finish(Wave& wave, Now now, Value* cells, Value held,
                                        Value payload, bool counts) {
        const std::int32_t cell = now->cell;
        if constexpr (T == Then::deliver) {
            note_delivery(wave, cell + 1, held, counts);
        } else if constexpr (T == Then::deliver_change) {
            note_delivery(wave, cell + 2, held,
                          all(std::exchange(cells[cell + 1], held) != held, counts));
        } else if constexpr (T == Then::deliver_rise) {
            note_delivery(wave, cell + 3, Value::truth(true), rises(wave, cells + cell + 2, held));
        } else if constexpr (T == Then::deliver_now) {
            if (!counts) return;
            return deliver_now(wave, cells, cell + 1, held);
        }
        return next(wave, now, cells, held, payload);
    }

    /// A gate that does not deliver itself skips what it leads to.
    template <Then T>
    LEVELWIRE_INLINE static void finish_gate(Wave& wave, Now now, Value* cells, Value held,
                                             Value payload, bool emits) {
        if constexpr (T == Then::go_on) {
            if (!emits) return next(wave, now + now->skip, cells, held, payload);
            return next(wave, now, cells, held, payload);
        } else {
            return finish<T>(wave, now, cells, held, payload, all(emits, !held.is_blank()));
        }
    }

    /// With no branch.
    LEVELWIRE_INLINE static bool all(auto... truths) {
        return (static_cast<int>(truths) & ...) != 0;
    }

    template <CodeStep::Function Rest>
    static void take_first(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        cells[now->source] = payload;
        return Rest(wave, now, cells, payload, payload);
    }

    template <Then T>
    static void take(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        cells[now->cell] = payload;
        return finish<T>(wave, now, cells, payload, payload, true);
    }

    /// The whole list of a pipe with no operator. Its cells are known with no look at the step.
    static void forward(Wave& wave, Now /*now*/, Value* cells, Value /*held*/, Value payload) {
        cells[0] = payload;
        return deliver_now(wave, cells, 1, payload);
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
        typename Computation::Result result{};
        if (!Computation::apply(result, IsReversed ? other : held, IsReversed ? held : other))
            [[unlikely]] {
            return compute_slowly<T>(wave, now, cells, held, payload);
        }
        if constexpr (std::is_same_v<decltype(result), Value>) {
            return finish<T>(wave, now, cells, cells[now->cell] = result, payload, true);
        } else if constexpr (T == Then::deliver_rise) {
            const std::int32_t cell = now->cell;
            held = cells[cell] = truth(wave, result);
            note_delivery(wave, cell + 3, held, rises(wave, cells + cell + 2, result, held));
            return next(wave, now, cells, held, payload);
        } else {
            return finish<T>(wave, now, cells, cells[now->cell] = truth(wave, result), payload,
                             true);
        }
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
        return finish_gate<T>(wave, now, cells, held, payload,
                              std::exchange(cells[now->cell], held) != held);
    }

    template <Then T>
    LEVELWIRE_INLINE static void rise(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        return finish_gate<T>(wave, now, cells, Value::truth(true), payload,
                              rises(wave, cells + now->cell, held));
    }

    template <Then T>
    LEVELWIRE_INLINE static void on(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        const Value value = cells[now->other];
        return finish_gate<T>(wave, now, cells, value, payload,
                              all(!held.is_blank(), !value.is_blank()));
    }

    template <Then T>
    LEVELWIRE_INLINE static void when(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        const Value condition = cells[now->other];
        return finish_gate<T>(wave, now, cells, held, payload,
                              all(!held.is_blank(), !condition.is_blank(), !condition.is_false()));
    }

    // A rule takes two steps. The first has the inputs that are sure and marked in `other` and
    // `source`, and the second the distances to its inputs, and the number of its rule or link.

    LEVELWIRE_INLINE static Site site_of(const Wave& wave, Now now, Value* cells) {
        const auto distance = [](std::int32_t field) { return static_cast<std::uint32_t>(field); };
        return {cells + now->cell,
                {distance(now[1].cell), distance(now[1].other), distance(now[1].source)},
                static_cast<InputSet>(now->other | (now->source & wave.marks_))};
    }

    LEVELWIRE_NEVER_INLINE static bool call_rule(Wave& wave, Now now, Value* cells) {
        return wave.rules_[now[1].skip](site_of(wave, now, cells), wave);
    }

    static void by_rule(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        const bool emits = call_rule(wave, now, cells);
        return next(wave, now + 1 + (emits ? 0 : now->skip), cells, cells[now->cell], payload);
    }

    template <bool (Wave::*Update)(Site, std::uint32_t)>
    static void relink(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        const bool emits = (wave.*Update)(site_of(wave, now, cells), now[1].skip);
        return next(wave, now + 1 + (emits ? 0 : now->skip), cells, cells[now->cell], payload);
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
        return next(wave, wave.marks_ != 0 ? now : now + now->skip, cells, held, payload);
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

    static void end_tidy_wave(Wave& wave, Now /*now*/, Value* /*cells*/, Value /*held*/,
                              Value /*payload*/) {
        wave.call_handlers();
    }

    /// An instruction with those beside it that its step does too.
    struct Fused : Instruction {
        bool takes_payload = false;
    };

    template <CodeStep::Function Function>
    static CodeStep::Function after_take(const Fused& it) {
        return it.takes_payload ? take_first<Function> : Function;
    }

    /// `Reversed` is for when the accumulator holds the right operand. If the sides make no
    /// difference, one function serves both, so the processor has fewer jumps to predict.
    template <Then T, class Computation, class Reversed = void>
    static CodeStep::Function computing(const Fused& it) {
        if (!it.is_reversed) return after_take<compute<Computation, false, T>>(it);
        if constexpr (std::is_void_v<Reversed>) {
            return after_take<compute<Computation, true, T>>(it);
        } else {
            return after_take<compute<Reversed, false, T>>(it);
        }
    }

    template <Then T, class Computation>
    static CodeStep::Function symmetric(const Fused& it) {
        return computing<T, Computation, Computation>(it);
    }

    /// Null unless the operator always emits, and keeps its result in its cell.
    template <Then T>
    static CodeStep::Function calculation(const Fused& it) {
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
            default: return nullptr;
        }
    }

    template <Then T>
    static CodeStep::Function operator_step(const Fused& it) {
        switch (it.form) {
            case Form::join:
                return it.is_reversed ? after_take<join<true, T>>(it)
                                      : after_take<join<false, T>>(it);
            case Form::changes: return after_take<changes<T>>(it);
            case Form::rise: return after_take<rise<T>>(it);
            case Form::on: return after_take<on<T>>(it);
            case Form::when: return after_take<when<T>>(it);
            case Form::pulse: return after_take<pass<T>>(it);
            default: return calculation<T>(it);
        }
    }

    static CodeStep::Function step_for_rule(std::uint8_t rule) {
        if (rule == computed_source_rule) return relink<&Wave::update_computed_source>;
        return rule == computed_pipe_rule ? relink<&Wave::update_computed_pipe> : by_rule;
    }

    template <Then T>
    static CodeStep::Function function_for(const Fused& it) {
        switch (it.op) {
            case Op::take: return T == Then::deliver_now && it.cell == 0 ? forward : take<T>;
            case Op::load: return load<T>;
            case Op::compute: return operator_step<T>(it);
            case Op::by_rule: return step_for_rule(it.call.rule);
            case Op::keep_text: return keep_text;
            case Op::keep_pulse: return keep_pulse;
            case Op::mark: return mark;
            case Op::guard: return guard;
            case Op::pause: return pause;
            case Op::fan_out: return fan_out;
            case Op::end_run: return end_run;
            case Op::end_wave: break;
        }
        return it.other != 0 ? end_wave : end_tidy_wave;
    }
};

namespace {

bool hands_on(const Instruction& instruction, Op op) {
    return instruction.op == op && instruction.then == Then::go_on;
}

CodeStep second_step_of(const RuleCall& call) {
    const auto field = [](std::uint32_t number) { return static_cast<std::int32_t>(number); };
    const bool is_link = call.rule == computed_source_rule || call.rule == computed_pipe_rule;
    return {nullptr, field(call.inputs[0]), field(call.inputs[1]), field(call.inputs[2]),
            field(is_link ? call.link : call.rule)};
}

/// What `before` is to do in place of `gate`, or `Then::go_on` if they stay apart.
Then in_place_of(const Instruction& before, const Instruction& gate) {
    if (!hands_on(before, Op::compute) || gate.op != Op::compute || gate.then != Then::deliver)
        return Then::go_on;
    if (Steps::calculation<Then::go_on>({before}) == nullptr) return Then::go_on;
    if (gate.form == Form::changes && gate.cell == before.cell + 1) return Then::deliver_change;
    return gate.form == Form::rise && gate.cell == before.cell + 2 ? Then::deliver_rise
                                                                   : Then::go_on;
}

}  // namespace

void assemble(std::span<const Instruction> list, std::vector<CodeStep>& steps) {
    constexpr std::array functions_for{
        Steps::function_for<Then::go_on>, Steps::function_for<Then::deliver>,
        Steps::function_for<Then::deliver_now>, Steps::calculation<Then::deliver_change>,
        Steps::calculation<Then::deliver_rise>};
    // From the end, so that what an instruction skips has its steps already. No skip ends inside a
    // fused step, since the accumulator is loaded anew after each.
    std::vector<std::int32_t> following(list.size());
    const std::size_t first = steps.size();
    for (std::size_t at = list.size(); at-- > 0;) {
        following[at] = static_cast<std::int32_t>(steps.size() - first);
        const std::int32_t skip = following[at] - following[at + list[at].skip];
        const Then then = at != 0 ? in_place_of(list[at - 1], list[at]) : Then::go_on;
        Steps::Fused fused{list[then != Then::go_on ? --at : at]};
        if (then != Then::go_on) fused.then = then;
        fused.takes_payload =
            fused.op == Op::compute && at != 0 && hands_on(list[at - 1], Op::take);
        CodeStep step{functions_for[static_cast<std::size_t>(fused.then)](fused), fused.cell,
                      fused.other, fused.takes_payload ? list[--at].cell : 0, skip};
        if (fused.op == Op::by_rule) {
            step.other = fused.call.sure;
            step.source = fused.call.marked;
            steps.push_back(second_step_of(fused.call));
        }
        steps.push_back(step);
    }
    std::reverse(steps.begin() + static_cast<std::ptrdiff_t>(first), steps.end());
}

}  // namespace lw::detail
