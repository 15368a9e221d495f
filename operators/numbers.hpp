#pragma once

#include <optional>
#include <string_view>

#include <levelwire/payload.hpp>

// Numbers as the language spells them, in no locale.
namespace lw::detail {

/// Always finite. The empty text is 0.
std::optional<double> parse_number(std::string_view text);

char* write_number(double number, char* first);

inline std::string_view write_number(double number, TextBuffer& buffer) {
    return {buffer.data(), write_number(number, buffer.data())};
}

/// Advice for whoever wrote `text` and meant a number.
std::string_view number_hint(std::string_view text);

}  // namespace lw::detail
