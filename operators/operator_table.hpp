#pragma once

#include <span>
#include <string_view>

#include "update.hpp"

namespace lw::detail {

/// Whether an update makes an operator emit in the same wave.
enum class Emits : std::uint8_t { always, sometimes, never };

/// What an operator does when an input that was blank is updated, and is still blank.
enum class OnBlank : std::uint8_t { reacts, ignores, stays_blank };

/// Which instruction does the usual case of an operator. Each falls back on the operator's rule,
/// which is the definition.
enum class Form : std::uint8_t {
    rule,  ///< It has no instruction of its own.
    add,
    subtract,
    multiply,
    divide,
    remainder,
    minimum,
    maximum,
    less,
    greater,
    less_equal,
    greater_equal,
    equal,
    not_equal,
    both,
    either,
    opposite,
    join,
    pulse,
    changes,
    rise,
    on,
    when,
};

struct Operator {
    /// The name of the rows that stand for all functions of an engine.
    static constexpr std::string_view engine_call = "f()";

    std::string_view name;  ///< A sign, a keyword, an opening bracket or a function's name.
    std::size_t arity;
    Rule rule;
    Emits emits = Emits::always;
    OnBlank on_blank = OnBlank::reacts;
    std::size_t memory_cells = 0;
    /// It cannot tell `1.50` from `1.5`.
    bool takes_numbers = false;
    /// Its rule asks which inputs have emitted.
    bool minds_events = false;
    bool gives_pulses = false;
    /// What it remembers is a player's progress, which an edited statement takes over.
    bool keeps_progress = false;
    Form form = Form::rule;
    /// The inputs whose emissions update it. It only reads the others.
    InputSet triggers = 7;
    /// For traces: why it has not passed on a value of its first input, or "" if that is no loss.
    std::string_view (*why_silent)(const Site&) = nullptr;

    [[nodiscard]] bool is_engine_call() const { return name == engine_call; }
    [[nodiscard]] bool is_function() const {
        return name.front() >= 'a' && name.front() <= 'z' && name != "and" && name != "or" &&
               name != "not";
    }
};

extern const std::span<const Operator> operator_rows;

inline std::span<const Operator> operator_table() { return operator_rows; }

}  // namespace lw::detail
