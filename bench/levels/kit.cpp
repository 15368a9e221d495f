#include "levels/kit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dice.hpp"

namespace lw::bench {
namespace {

constexpr std::size_t pipes_a_kit = 9;
constexpr std::uint32_t pipe_depth = 2;

/// Makes expressions that are exactly `depth` operators deep.
class RandomExpressions {
public:
    RandomExpressions(Dice& dice, bool may_read_count)
        : dice_(dice), may_read_count_(may_read_count) {}

    Expression number(std::uint32_t depth) {
        if (depth == 0) return source(Kit::first_gauge, Kit::outputs);
        // The count only grows, so anything but its remainder would soon compare alike for ever.
        if (depth == 1 && may_read_count_ && dice_.below(5) == 0) {
            return {Expression::remainder, 0, {}, {{Expression::source, Kit::count}, constant()}};
        }
        static constexpr std::array<std::string_view, 4> symbols = {"+", "-", "*", "/"};
        const std::string_view symbol = dice_.pick(symbols);
        const Expression left = number(depth - 1);
        // A positive factor never gives -0 or infinity, which scripts and peers treat differently.
        const bool scales = symbol == "*" || symbol == "/";
        return {
            Expression::arithmetic, 0, symbol, {left, scales ? constant() : other(left, depth)}};
    }

    Expression truth(std::uint32_t depth) {
        if (depth == 0) return source(0, Kit::first_gauge);
        const std::uint32_t choice = dice_.below(8);
        if (choice == 0) return {Expression::negation, 0, {}, {truth(depth - 1)}};
        if (choice < 4) {
            const Expression left = number(depth - 1);
            return {Expression::comparison,
                    dice_.below(infix_comparisons.size()),
                    {},
                    {left, other(left, depth)}};
        }
        const Expression left = truth(depth - 1);
        return {
            choice < 6 ? Expression::both : Expression::either, 0, {}, {left, other(left, depth)}};
    }

private:
    Expression constant() { return {Expression::constant, 2 + dice_.below(7)}; }

    Expression source(std::uint32_t first, std::uint32_t end) {
        return {Expression::source, first + dice_.below(end - first)};
    }

    /// A right operand of the type of `left`. It shares no source with it, since nobody writes
    /// `a and a`, and a compiler would fold that away.
    Expression other(const Expression& left, std::uint32_t depth) {
        if (!left.is_truth() && dice_.below(2) == 0) return constant();
        for (;;) {
            const std::uint32_t right_depth = dice_.below(depth);
            Expression right = left.is_truth() ? truth(right_depth) : number(right_depth);
            bool shares = false;
            for (std::uint32_t n = 0; n < Kit::sources.size(); ++n) {
                shares = shares || (left.reads(n) && right.reads(n));
            }
            if (!shares) return right;
        }
    }

    Dice& dice_;
    bool may_read_count_;
};

std::uint32_t random_sensor(Dice& dice) {
    return Kit::first_sensor + dice.below(Kit::outputs - Kit::first_sensor);
}

Pipe random_pipe(Dice& dice) {
    RandomExpressions random(dice, true);
    const auto form = static_cast<Pipe::Form>(dice.below(Pipe::when + 1));
    const bool is_truth = form == Pipe::rise || form == Pipe::when || dice.below(2) == 0;
    return {form, is_truth ? random.truth(pipe_depth) : random.number(pipe_depth),
            random_sensor(dice), dice.below(Kit::targets)};
}

Kit random_kit(Dice& dice) {
    Kit kit;
    while (kit.pipes.size() < pipes_a_kit - 1) kit.pipes.push_back(random_pipe(dice));
    kit.pipes.push_back(
        {Pipe::rise, RandomExpressions(dice, false).truth(pipe_depth), 0, Kit::counter});
    return kit;
}

}  // namespace

std::uint32_t level_seed() { return LEVELWIRE_BENCH_SEED; }

bool Expression::is_truth() const {
    return kind == source ? number < Kit::first_gauge : kind >= comparison;
}

bool Expression::reads(std::uint32_t wanted) const {
    if (kind == source) return number == wanted;
    return std::ranges::any_of(operands,
                               [&](const Expression& part) { return part.reads(wanted); });
}

bool Pipe::is_set_off_by(std::uint32_t source) const {
    return form == on || form == when ? source == event : value.reads(source);
}

std::vector<Kit> random_kits(std::uint32_t count) {
    Dice dice(level_seed());
    std::vector<Kit> kits;
    while (kits.size() < count) kits.push_back(random_kit(dice));
    return kits;
}

std::string spell(const Expression& expression, const Notation& notation,
                  const SourceNames& names) {
    const auto fill = [&](std::string_view pattern) {
        const std::vector<Expression>& operands = expression.operands;
        return fmt::format(fmt::runtime(pattern), spell(operands.front(), notation, names),
                           // A remainder's divisor stays an integer, which is quicker to divide by.
                           expression.kind == Expression::remainder
                               ? std::to_string(operands.back().number)
                               : spell(operands.back(), notation, names),
                           expression.symbol);
    };
    switch (expression.kind) {
        case Expression::constant:
            return fmt::format(fmt::runtime(notation.constant), expression.number);
        case Expression::source: return names[expression.number];
        case Expression::arithmetic: return fill("({0} {2} {1})");
        case Expression::remainder: return fill(notation.remainder);
        case Expression::comparison: return fill(notation.comparisons[expression.number]);
        case Expression::both: return fill(notation.both);
        case Expression::either: return fill(notation.either);
        case Expression::negation: break;
    }
    return fill(notation.negation);
}

}  // namespace lw::bench
