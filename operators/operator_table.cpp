#include "operator_table.hpp"

#include <functional>

#include <levelwire/detail/maths.hpp>

#include "numbers.hpp"
#include "rules.hpp"

namespace lw::detail {
namespace {

/// A row for a pure function of numbers.
template <std::size_t Arity, class Function>
constexpr Operator numeric(std::string_view name, Function /*function*/, Form form = Form::rule) {
    return {.name = name,
            .arity = Arity,
            .rule = rules::numeric<Arity, Function>,
            .on_blank = OnBlank::stays_blank,
            .takes_numbers = true,
            .form = form};
}

/// A row whose result is blank if an input is.
constexpr Operator strict(std::string_view name, std::size_t arity, Rule rule, Form form) {
    return {
        .name = name, .arity = arity, .rule = rule, .on_blank = OnBlank::stays_blank, .form = form};
}

/// A row for a pure function of values.
template <std::size_t Arity, class Function>
constexpr Operator strict(std::string_view name, Function /*function*/, Form form) {
    return strict(name, Arity, rules::strict<Arity, Function>, form);
}

/// A row for an operator that lets only some updates of its first input through, and no repeated
/// blank.
constexpr Operator gate(std::string_view name, std::size_t arity, Rule rule, Form form,
                        decltype(Operator::why_silent) why_silent, std::size_t memory_cells = 0) {
    return {.name = name,
            .arity = arity,
            .rule = rule,
            .emits = Emits::sometimes,
            .on_blank = OnBlank::ignores,
            .memory_cells = memory_cells,
            .form = form,
            .triggers = 1,
            .why_silent = why_silent};
}

constexpr Operator keeping(Operator row) {
    row.keeps_progress = true;
    return row;
}

constexpr Operator pulsing(Operator row) {
    row.gives_pulses = true;
    return row;
}

template <std::size_t Arity>
constexpr Operator engine_call() {
    Operator row = strict(Operator::engine_call, Arity, rules::call<Arity>, Form::rule);
    row.memory_cells = 1;
    return row;
}

constexpr Operator delaying(std::size_t arity, Rule rule,
                            decltype(Operator::why_silent) why_silent) {
    // One that can be called off has a further cell, in which the clock lists its payloads.
    return pulsing({.name = "delay",
                    .arity = arity,
                    .rule = rule,
                    .emits = Emits::never,
                    .memory_cells = arity,
                    .minds_events = true,
                    .keeps_progress = true,
                    .why_silent = why_silent});
}

double sign(double x) { return x == 0 ? 0 : std::copysign(1.0, x); }

std::string_view is_unchanged(const Site& /*site*/) { return "it is unchanged"; }

std::string_view has_passed_one(const Site& /*site*/) { return "one has passed already"; }

std::string_view has_not_risen(const Site& site) {
    return site.input(0).is_true() ? "it was true before, or at start-up" : "it is false";
}

std::string_view lacks_value(const Site& site) {
    return site.input(1).is_blank() ? "the value to send is blank" : "";
}

std::string_view fails_condition(const Site& site) {
    return site.input(1).is_blank() ? "the condition is blank" : "the condition is false";
}

std::string_view lacks_duration(const Site& site) {
    return site.input(1).is_blank() && site.memory(0).is_blank() ? "the duration is blank" : "";
}

using V = Value;
constexpr auto both = [](V a, V b) { return Value::truth(a.is_true() && b.is_true()); };
constexpr auto either = [](V a, V b) { return Value::truth(a.is_true() || b.is_true()); };
constexpr auto opposite = [](V x) { return Value::truth(!x.is_true()); };
constexpr auto natural_logarithm = [](double x) { return maths::log(x); };

constexpr std::array all_operators{
    strict<2>("and", both, Form::both),
    strict<2>("&&", both, Form::both),
    strict<2>("or", either, Form::either),
    strict<2>("||", either, Form::either),
    strict<1>("not", opposite, Form::opposite),
    strict<1>("!", opposite, Form::opposite),
    strict<2>(
        "==", [](V a, V b) { return Value::truth(a == b); }, Form::equal),
    strict<2>(
        "!=", [](V a, V b) { return Value::truth(a != b); }, Form::not_equal),
    strict("len", 1, rules::length, Form::rule),

    numeric<2>("<", std::less(), Form::less),
    numeric<2>(">", std::greater(), Form::greater),
    numeric<2>("<=", std::less_equal(), Form::less_equal),
    numeric<2>(">=", std::greater_equal(), Form::greater_equal),
    numeric<2>("+", std::plus(), Form::add),
    numeric<2>("-", std::minus(), Form::subtract),
    numeric<2>("*", std::multiplies(), Form::multiply),
    numeric<2>("/", std::divides(), Form::divide),
    numeric<2>(
        "%", [](double a, double b) { return floored_remainder(a, b); }, Form::remainder),
    numeric<1>("-", std::negate()),
    numeric<1>("sin", [](double x) { return maths::sin(x); }),
    numeric<1>("cos", [](double x) { return maths::cos(x); }),
    numeric<1>("ln", natural_logarithm),
    numeric<1>("loge", natural_logarithm),
    numeric<1>("log2", [](double x) { return maths::log2(x); }),
    numeric<1>("log10", [](double x) { return maths::log10(x); }),
    numeric<1>("abs", [](double x) { return std::abs(x); }),
    numeric<1>("sign", [](double x) { return sign(x); }),
    numeric<1>("sqrt", [](double x) { return std::sqrt(x); }),
    numeric<1>("floor", [](double x) { return std::floor(x); }),
    numeric<1>("ceil", [](double x) { return std::ceil(x); }),
    numeric<1>("round", [](double x) { return std::round(x); }),
    numeric<2>("round", [](double x, double decimals) { return round_to_decimals(x, decimals); }),
    numeric<2>(
        "min", [](double a, double b) { return std::min(a, b); }, Form::minimum),
    numeric<2>(
        "max", [](double a, double b) { return std::max(a, b); }, Form::maximum),
    numeric<3>("clamp",
               [](double x, double lo, double hi) { return std::min(std::max(x, lo), hi); }),

    strict("x", 1, rules::coordinate<0>, Form::rule),
    strict("y", 1, rules::coordinate<1>, Form::rule),
    strict("z", 1, rules::coordinate<2>, Form::rule),
    strict("distance", 2, rules::distance, Form::rule),
    engine_call<1>(),
    engine_call<2>(),
    engine_call<3>(),

    strict("~", 2, rules::join, Form::join),
    Operator{"?", 3, rules::conditional},
    Operator{"valid", 1, rules::valid},
    Operator{"default", 2, rules::first_with_value},
    pulsing({.name = "[", .arity = 1, .rule = rules::pulse, .form = Form::pulse}),
    gate("{", 1, rules::changes, Form::changes, is_unchanged),
    gate("<", 1, rules::changes, Form::changes, is_unchanged),
    keeping(gate("skip_invalid", 1, rules::skip_invalid, Form::rule, nullptr)),
    keeping(gate("once", 1, rules::once, Form::rule, has_passed_one)),
    pulsing(gate("on", 2, rules::on, Form::on, lacks_value)),
    pulsing(gate("when", 2, rules::when, Form::when, fails_condition)),
    keeping(pulsing(gate("rise", 1, rules::rise, Form::rise, has_not_risen, 1))),
    delaying(2, rules::delay, lacks_duration),
    delaying(3, rules::cancellable_delay, lacks_duration),
};

// A node has six bits for its row.
static_assert(all_operators.size() <= 64);

}  // namespace

constinit const std::span<const Operator> operator_rows = all_operators;

}  // namespace lw::detail
