#pragma once

#include <span>
#include <string_view>

#include "update.hpp"

namespace lw::detail {

/// Whether an update makes an operator emit in the same wave.
enum class Emits : std::uint8_t { always, sometimes, never };

/// What an operator does when an input that was blank is updated, and is still blank.
enum class OnBlank : std::uint8_t { reacts, ignores, stays_blank };

struct Operator {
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

    [[nodiscard]] bool is_function() const {
        return name.front() >= 'a' && name.front() <= 'z' && name != "and" && name != "or" &&
               name != "not";
    }
};

std::span<const Operator> operator_table();

}  // namespace lw::detail
