#pragma once

// A kit is a small piece of a level with random wiring. Its script, its C++ and its Lua are all
// generated from this description.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lw::bench {

/// Chooses the kits, the dungeon and their events. CMake's `LEVELWIRE_BENCH_SEED` sets it.
std::uint32_t level_seed();

struct Expression {
    enum Kind : std::uint8_t {
        constant,
        source,
        arithmetic,
        remainder,
        comparison,
        both,
        either,
        negation
    };

    Kind kind = constant;
    std::uint32_t number = 0;      ///< The constant, or the index of the source or the comparison.
    std::string_view symbol = {};  ///< Of arithmetic.
    std::vector<Expression> operands = {};

    [[nodiscard]] bool is_truth() const;
    [[nodiscard]] bool reads(std::uint32_t wanted) const;
};

struct Pipe {
    /// `value`, `{value}`, `rise(value)`, `on(event, value)` and `when(event, value)`.
    enum Form : std::uint8_t { plain, change, rise, on, when };

    Form form;
    Expression value;
    std::uint32_t event;   ///< The source that sets off `on` and `when`.
    std::uint32_t target;  ///< `Kit::counter` stands for the memory's input `add`.

    [[nodiscard]] bool is_set_off_by(std::uint32_t source) const;
    [[nodiscard]] bool delivers_truth() const { return form != when && value.is_truth(); }
};

struct Kit {
    /// Three buttons, two number states and two number events are the outputs that a storm drives.
    /// The last source is the memory. All are false or 0 at first.
    static constexpr std::array<std::string_view, 8> sources = {
        "button0", "button1", "button2", "gauge0", "gauge1", "sensor0", "sensor1", "count"};
    static constexpr std::uint32_t first_gauge = 3;
    static constexpr std::uint32_t first_sensor = 5;
    static constexpr std::uint32_t outputs = 7;
    static constexpr std::uint32_t count = 7;

    static constexpr std::uint32_t targets = 4;
    static constexpr std::uint32_t counter = targets;

    /// The last one adds 1 to the memory and does not read it, so there is no loop.
    std::vector<Pipe> pipes;
};

/// The C++ of this many kits is generated, so no level can have more.
constexpr std::uint32_t most_kits = 500;

/// A shorter list is the start of a longer one.
std::vector<Kit> random_kits(std::uint32_t count);

/// How a language writes expressions. In the patterns, `{0}` and `{1}` are the operands and `{2}`
/// is the symbol.
struct Notation {
    std::string_view constant;
    std::string_view remainder;
    std::array<std::string_view, 4> comparisons;  ///< In the order of `infix_comparisons`.
    std::string_view both;
    std::string_view either;
    std::string_view negation;
};

constexpr std::array<std::string_view, 4> infix_comparisons = {"({0} < {1})", "({0} > {1})",
                                                               "({0} <= {1})", "({0} >= {1})"};

using SourceNames = std::array<std::string, Kit::sources.size()>;

std::string spell(const Expression& expression, const Notation& notation, const SourceNames& names);

}  // namespace lw::bench
