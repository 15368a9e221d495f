// The actions that read and write a target.

#include <fmt/format.h>

#include <cmath>

#include "easing.hpp"
#include "kit/sum.hpp"
#include "operands.hpp"

namespace lw::machine {
namespace {

using kit::Quantity;

class TargetAction : public Action {
public:
    void begin(Machine& machine, Run& run) const override { target.begin(machine, run); }

protected:
    TargetAction(const ActionSource& source, bool is_arithmetic) : target(source) {
        needs_owner = target.needs_owner();
        if (is_arithmetic && target.type() == Variable::Type::text) {
            source.values["target"].refuse(
                "this variable is a text, and the action takes a number");
        }
    }

    /// One number stands for both axes of a vector.
    static Quantity spread(Quantity operand, const Quantity& over) {
        if (operand.size == 1 && over.size > 1) return {{operand.parts[0], operand.parts[0]}, 2};
        if (operand.size > 1 && over.size == 1)
            throw Fault{"its target is one number, and it has several for that"};
        return operand;
    }

    Target target;
};

/// A variable's type is known from the file.
void check_literal(const kit::Element& element, const Target& target, const Operand& value) {
    if (!value.is_literal() || !target.type() || target.type() == Variable::Type::text) return;
    const std::string text = element.payload();
    if ((value.quantity() && value.quantity()->size == 1) || text == "true" || text == "false")
        return;
    element.refuse(fmt::format("the variable {} cannot be {}", kit::ticked(target.summary),
                               kit::ticked(text)));
}

class SetProperty final : public TargetAction {
public:
    explicit SetProperty(const ActionSource& source)
        : TargetAction(source, false), value_(source, "value", "valueVariable", false) {
        may_finish = !source.values["everyFrame"].truth();
        check_literal(source.values["value"], target, value_);
        summary = fmt::format("{} = {}{}", target.summary, value_.summary,
                              may_finish ? "" : ", each frame");
    }

    void begin(Machine& machine, Run& run) const override {
        target.begin(machine, run);
        value_.begin(machine, run);
    }

    std::size_t step(Machine& machine, Run& run) const override {
        const bool is_number = target.type() && run.to.size == 1;
        if ((run.to.size > 1 || is_number) && !target.is_text(machine, run)) {
            target.write(machine, run, run.to);
        } else {
            target.write(machine, run, target.meaning_of(machine, run, value_.text(machine, run)));
        }
        return may_finish ? 0 : next_frame;
    }

private:
    Operand value_;
};

class ModifyProperty final : public TargetAction {
public:
    explicit ModifyProperty(const ActionSource& source)
        : TargetAction(source, true),
          operand_(source, "operand", "operandVariable", true),
          operation_(static_cast<Operation>(source.values["operation"].whole(5))) {
        may_finish = !source.values["everyFrame"].truth();
        constexpr std::array signs{"+=", "-=", "*=", "/=", "at most", "at least"};
        summary = fmt::format("{} {} {}{}", target.summary,
                              signs.at(static_cast<std::size_t>(operation_)), operand_.summary,
                              may_finish ? "" : ", each frame");
    }

    void begin(Machine& machine, Run& run) const override {
        target.begin(machine, run);
        operand_.begin(machine, run);
    }

    std::size_t step(Machine& machine, Run& run) const override {
        const Quantity now = target.read_quantity(machine, run);
        Quantity result = spread(run.to, now);
        for (std::size_t at = 0; at < result.size; ++at)
            result.parts.at(at) = apply(now.parts.at(at), result.parts.at(at));
        target.write(machine, run, result);
        return may_finish ? 0 : next_frame;
    }

private:
    enum class Operation { add, subtract, multiply, divide, minimum, maximum };

    [[nodiscard]] double apply(double left, double right) const {
        switch (operation_) {
            case Operation::add: return kit::decimal_sum(left, right);
            case Operation::subtract: return kit::decimal_sum(left, -right);
            case Operation::multiply: return left * right;
            case Operation::minimum: return std::min(left, right);
            case Operation::maximum: return std::max(left, right);
            case Operation::divide: break;
        }
        if (right == 0) throw Fault{"it divides by 0"};
        return left / right;
    }

    Operand operand_;
    Operation operation_;
};

class CompareProperty final : public TargetAction {
public:
    explicit CompareProperty(const ActionSource& source)
        : TargetAction(source, source.values["compare"].whole(3) > 1),
          value_(source, "value", "", source.values["compare"].whole() > 1),
          comparison_(static_cast<kit::Comparison>(source.values["compare"].whole())),
          waits_(source.values["waitUntilTrue"].truth()) {
        pins = 2;
        check_literal(source.values["value"], target, value_);
        constexpr std::array signs{"==", "!=", "<", ">"};
        summary = fmt::format("{} {} {} {}", waits_ ? "wait until" : "if", target.summary,
                              signs.at(static_cast<std::size_t>(comparison_)), value_.summary);
    }

    [[nodiscard]] bool may_take(std::size_t pin) const override { return pin == 0 || !waits_; }

    std::size_t step(Machine& machine, Run& run) const override {
        Payload found = target.read(machine, run);
        // An entity holds its properties as they are written.
        if (found == "true" || found == "false")
            found = target.meaning_of(machine, run, found == "true" ? "true" : "false");
        const Payload wanted = target.meaning_of(machine, run, value_.text(machine, run));
        const bool is_equality = comparison_ <= kit::Comparison::not_equal;
        const auto holds = is_equality && target.is_text(machine, run)
                               ? (found == wanted) == (comparison_ == kit::Comparison::equal)
                               : kit::compare(found, comparison_, wanted);
        if (!holds) {
            throw Fault{fmt::format("{} is {}, which cannot be ordered",
                                    kit::ticked(target.summary), kit::ticked(found.text()))};
        }
        if (*holds) return 0;
        return waits_ ? next_frame : 1;
    }

private:
    Operand value_;
    kit::Comparison comparison_;
    bool waits_;
};

class RandomProperty final : public TargetAction {
public:
    explicit RandomProperty(const ActionSource& source)
        : TargetAction(source, true),
          least_(source.values["min"].number()),
          most_(source.values["max"].number(1)),
          is_whole_(source.values["wholeNumbers"].truth()) {
        if (least_ > most_) std::swap(least_, most_);
        if (is_whole_) {
            least_ = std::ceil(least_);
            most_ = std::floor(most_);
        }
        if (least_ > most_)
            source.values["max"].refuse("there is no whole number between `min` and this");
        summary = fmt::format("{} = random {} to {}", target.summary, least_, most_);
    }

    std::size_t step(Machine& machine, Run& run) const override {
        Quantity rolled = Quantity::of(roll(machine));
        if (target.is_vector(machine, run)) rolled.parts.at(rolled.size++) = roll(machine);
        target.write(machine, run, rolled);
        return 0;
    }

private:
    [[nodiscard]] double roll(Machine& machine) const {
        const double range = most_ - least_ + (is_whole_ ? 1 : 0);
        const double number = least_ + machine.random().fraction() * range;
        const bool has_sides = (is_whole_ || range == 0) && range <= UINT32_MAX;
        const std::uint64_t sides =
            has_sides ? static_cast<std::uint64_t>(std::max(range, 1.0)) : detail::countless_sides;
        if (const auto side = detail::chosen_side(machine.scene(), machine.self(), sides))
            return least_ + static_cast<double>(*side - 1);
        return std::min(is_whole_ ? std::floor(number) : number, most_);
    }

    double least_;
    double most_;
    bool is_whole_;
};

class TweenProperty final : public TargetAction {
public:
    explicit TweenProperty(const ActionSource& source)
        : TargetAction(source, true),
          goal_(source, "to", "toVariable", true),
          duration_(source, "duration", "durationVariable", 1),
          easing_(source.values["ease"].whole(easing_count - 1)),
          is_relative_(source.values["relative"].truth()) {
        is_gradual = true;
        summary = fmt::format("tween {} {} {} in {}", target.summary, is_relative_ ? "by" : "to",
                              goal_.summary, duration_.summary);
    }

    void begin(Machine& machine, Run& run) const override {
        target.begin(machine, run);
        goal_.begin(machine, run);
        run.seconds = duration_.read(machine);
        run.from = target.read_quantity(machine, run);
        run.to = spread(run.to, run.from);
        for (std::size_t at = 0; is_relative_ && at < run.to.size; ++at)
            run.to.parts.at(at) = kit::decimal_sum(run.from.parts.at(at), run.to.parts.at(at));
        // A save could not hold such a goal.
        if (!run.to.is_finite()) throw Fault{"the result is too large"};
    }

    std::size_t step(Machine& machine, Run& run) const override {
        if (!run.has_shown_end) show_progress(machine, run);
        return 0;
    }

    void show_progress(Machine& machine, Run& run) const override {
        const kit::Time whole = duration(run);
        const double part =
            run.elapsed >= whole
                ? 1
                : ease(easing_, static_cast<double>(run.elapsed) / static_cast<double>(whole));
        Quantity now = run.to;
        for (std::size_t at = 0; at < now.size; ++at)
            now.parts.at(at) = std::lerp(run.from.parts.at(at), now.parts.at(at), part);
        target.write(machine, run, now);
        run.has_shown_end = run.elapsed >= whole;
    }

private:
    Operand goal_;
    Duration duration_;
    std::size_t easing_;
    bool is_relative_;
};

}  // namespace

std::vector<ActionType> property_actions() {
    using enum kit::Setting::Kind;
    const kit::Setting its_target{"target", "Target", target};
    const kit::Setting every_frame{"everyFrame", "Every frame", truth};
    // clang-format off
    return {
        {"FsmSetProperty", make_action<SetProperty>, "Properties", "Writes a value to a property or a variable.",
         {its_target, {"value", "Value", value, "", "valueVariable"}, every_frame}},
        {"FsmModifyProperty", make_action<ModifyProperty>, "Properties", "Does arithmetic on a property or a variable.",
         {its_target,
          {"operation", "Operation", option, "", "", "", {"add", "subtract", "multiply", "divide", "at most", "at least"}},
          {"operand", "Operand", value, "", "operandVariable"}, every_frame}},
        {"FsmCompareProperty", make_action<CompareProperty>, "Properties", "Branches on a property or a variable.",
         {its_target, {"compare", "Comparison", option, "", "", "", {"==", "!=", "<", ">"}},
          {"value", "Value", value}, {"waitUntilTrue", "Wait until true", truth}},
         {"true", "false"}},
        {"FsmRandomProperty", make_action<RandomProperty>, "Properties", "Writes a random number.",
         {its_target, {"min", "Least", number}, {"max", "Most", number, "1"}, {"wholeNumbers", "Whole numbers", truth}}},
        {"FsmTweenProperty", make_action<TweenProperty>, "Properties", "Moves a number or a position to a goal over time.",
         {its_target, {"to", "To", value, "", "toVariable"}, {"duration", "Seconds", number, "1", "durationVariable"},
          {"ease", "Easing", option, "", "", "", easing_names()}, {"relative", "Relative", truth}}}};
    // clang-format on
}

}  // namespace lw::machine
