// Chooses the step for each instruction.

#include <algorithm>
#include <array>
#include <functional>
#include <type_traits>

#include "steps.hpp"

namespace lw::detail {
namespace {

struct StepChoice : Steps {
    using Fused = CodeStep::Kind;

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
        if (rule == computed_source_rule) return relink_source;
        return rule == computed_pipe_rule ? relink_pipe : by_rule;
    }

    template <Then T>
    static CodeStep::Function function_for(const Fused& it) {
        switch (it.op) {
            case Op::take: return it.variant != 0 ? forward : take<T>;
            case Op::load: return load<T>;
            case Op::compute: return operator_step<T>(it);
            case Op::by_rule: return step_for_rule(it.variant);
            case Op::keep_text: return keep_text;
            case Op::keep_pulse: return keep_pulse;
            case Op::mark: return mark;
            case Op::guard: return guard;
            case Op::pause: return pause;
            case Op::fan_out: return fan_out;
            case Op::end_run: return end_run;
            case Op::end_wave: break;
        }
        return it.variant != 0 ? end_wave : end_tidy_wave;
    }
};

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
    if (StepChoice::calculation<Then::go_on>({.form = before.form}) == nullptr) return Then::go_on;
    if (gate.form == Form::changes && gate.cell == before.cell + 1) return Then::deliver_change;
    return gate.form == Form::rise && gate.cell == before.cell + 2 ? Then::deliver_rise
                                                                   : Then::go_on;
}

std::uint8_t variant_of(const Instruction& instruction) {
    if (instruction.op == Op::by_rule)
        return instruction.call.rule >= first_link_rule ? instruction.call.rule : 0;
    if (instruction.op == Op::take)
        return instruction.then == Then::deliver_now && instruction.cell == 0 ? 1 : 0;
    return instruction.op == Op::end_wave && instruction.other != 0 ? 1 : 0;
}

}  // namespace

void Wave::use_native_code(std::size_t limit) {
    const auto offset = [&](const auto& member) {
        return static_cast<std::int32_t>(reinterpret_cast<const char*>(&member) -
                                         reinterpret_cast<const char*>(this));
    };
    code_.use_native_code(
        {offset(run_cell_), offset(deliveries_end_), offset(truths_), offset(hides_rise_),
         Steps::deliver_for_native_code, Steps::end_wave_for_native_code},
        limit, Steps::warm_up);
}

CodeStep::Function interpreter_of(CodeStep::Kind kind) {
    static constexpr std::array functions_for{
        StepChoice::function_for<Then::go_on>, StepChoice::function_for<Then::deliver>,
        StepChoice::function_for<Then::deliver_now>, StepChoice::calculation<Then::deliver_change>,
        StepChoice::calculation<Then::deliver_rise>};
    return functions_for[static_cast<std::size_t>(kind.then)](kind);
}

void assemble(std::span<const Instruction> list, std::vector<CodeStep>& steps) {
    // From the end, so that what an instruction skips has its steps already. No skip ends inside a
    // fused step, since the accumulator is loaded anew after each.
    std::vector<std::int32_t> following(list.size());
    const std::size_t first = steps.size();
    for (std::size_t at = list.size(); at-- > 0;) {
        following[at] = static_cast<std::int32_t>(steps.size() - first);
        const std::int32_t skip = following[at] - following[at + list[at].skip];
        const Then then = at != 0 ? in_place_of(list[at - 1], list[at]) : Then::go_on;
        const Instruction& fused = list[then != Then::go_on ? --at : at];
        const bool takes_payload =
            fused.op == Op::compute && at != 0 && hands_on(list[at - 1], Op::take);
        const CodeStep::Kind kind{
            fused.op,          fused.form,    then != Then::go_on ? then : fused.then,
            fused.is_reversed, takes_payload, fused.is_handed_on,
            variant_of(fused)};

        CodeStep step{interpreter_of(kind),
                      fused.cell,
                      fused.other,
                      takes_payload ? list[--at].cell : 0,
                      skip,
                      kind};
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
