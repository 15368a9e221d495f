#include "operator_table.hpp"

#include <functional>

#include "rules.hpp"

namespace lw::detail {
namespace {

/// A row for a pure function of numbers.
template <std::size_t Arity, class Function>
constexpr Operator numeric(std::string_view name, Function /*function*/) {
    return {.name = name,
            .arity = Arity,
            .rule = rules::numeric<Arity, Function>,
            .on_blank = OnBlank::stays_blank,
            .takes_numbers = true};
}

/// A row for a pure function of values.
template <std::size_t Arity, class Function>
constexpr Operator strict(std::string_view name, Function /*function*/) {
    return {name, Arity, rules::strict<Arity, Function>, Emits::always, OnBlank::stays_blank};
}

/// A row for an operator that lets only some updates through, and no repeated blank.
constexpr Operator gate(std::string_view name, std::size_t arity, Rule rule,
                        std::size_t memory_cells = 0) {
    return {.name = name,
            .arity = arity,
            .rule = rule,
            .emits = Emits::sometimes,
            .on_blank = OnBlank::ignores,
            .memory_cells = memory_cells,
            .minds_events = arity > 1};
}

constexpr Operator pulsing(Operator row) {
    row.gives_pulses = true;
    return row;
}

double floored_remainder(double a, double b) {
    const double remainder = std::fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

double sign(double x) { return x == 0 ? 0 : std::copysign(1.0, x); }

Value code_points(const Value& value) {
    TextBuffer buffer;
    const std::string_view text = text_of(value.tagged(), buffer);
    const auto starts_one = [](char byte) { return (byte & 0xC0) != 0x80; };
    return Value::finite(static_cast<double>(std::count_if(text.begin(), text.end(), starts_one)));
}

using V = const Value&;
constexpr auto both = [](V a, V b) { return Value::truth(a.is_true() && b.is_true()); };
constexpr auto either = [](V a, V b) { return Value::truth(a.is_true() || b.is_true()); };
constexpr auto opposite = [](V x) { return Value::truth(!x.is_true()); };
constexpr auto natural_logarithm = [](double x) { return std::log(x); };

constexpr std::array table{
    strict<2>("and", both),
    strict<2>("&&", both),
    strict<2>("or", either),
    strict<2>("||", either),
    strict<1>("not", opposite),
    strict<1>("!", opposite),
    strict<2>("==", [](V a, V b) { return Value::truth(same_text(a.tagged(), b.tagged())); }),
    strict<2>("!=", [](V a, V b) { return Value::truth(!same_text(a.tagged(), b.tagged())); }),
    strict<1>("len", [](V x) { return code_points(x); }),

    numeric<2>("<", std::less()),
    numeric<2>(">", std::greater()),
    numeric<2>("<=", std::less_equal()),
    numeric<2>(">=", std::greater_equal()),
    numeric<2>("+", std::plus()),
    numeric<2>("-", std::minus()),
    numeric<2>("*", std::multiplies()),
    numeric<2>("/", std::divides()),
    numeric<2>("%", [](double a, double b) { return floored_remainder(a, b); }),
    numeric<1>("-", std::negate()),
    numeric<1>("sin", [](double x) { return std::sin(x); }),
    numeric<1>("cos", [](double x) { return std::cos(x); }),
    numeric<1>("ln", natural_logarithm),
    numeric<1>("loge", natural_logarithm),
    numeric<1>("log2", [](double x) { return std::log2(x); }),
    numeric<1>("log10", [](double x) { return std::log10(x); }),
    numeric<1>("abs", [](double x) { return std::abs(x); }),
    numeric<1>("sign", [](double x) { return sign(x); }),
    numeric<1>("sqrt", [](double x) { return std::sqrt(x); }),
    numeric<1>("floor", [](double x) { return std::floor(x); }),
    numeric<1>("ceil", [](double x) { return std::ceil(x); }),
    numeric<1>("round", [](double x) { return std::round(x); }),
    numeric<2>("min", [](double a, double b) { return std::min(a, b); }),
    numeric<2>("max", [](double a, double b) { return std::max(a, b); }),
    numeric<3>("clamp",
               [](double x, double lo, double hi) { return std::min(std::max(x, lo), hi); }),

    Operator{"~", 2, rules::join, Emits::always, OnBlank::stays_blank},
    Operator{"?", 3, rules::conditional},
    Operator{"valid", 1, rules::valid},
    Operator{"default", 2, rules::first_with_value},
    pulsing(Operator{"[", 1, rules::pulse}),
    gate("{", 1, rules::changes),
    gate("<", 1, rules::changes),
    gate("skip_invalid", 1, rules::skip_invalid),
    gate("once", 1, rules::once),
    pulsing(gate("on", 2, rules::on)),
    pulsing(gate("when", 2, rules::when)),
    pulsing(gate("rise", 1, rules::rise, 1)),
    pulsing({.name = "delay",
             .arity = 2,
             .rule = rules::delay,
             .emits = Emits::never,
             .memory_cells = 2,
             .minds_events = true}),
};

}  // namespace

std::span<const Operator> operator_table() { return table; }

}  // namespace lw::detail
