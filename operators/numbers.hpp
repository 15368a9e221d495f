#pragma once

#include <optional>
#include <string_view>

#include <levelwire/payload.hpp>

// Numbers as the language spells them, in no locale.
namespace lw::detail {

/// Always finite. The empty text is 0.
std::optional<double> parse_number(std::string_view text);

std::string_view write_number(double number, TextBuffer& buffer);

/// Advice for whoever wrote `text` and meant a number.
std::string_view number_hint(std::string_view text);

}  // namespace lw::detail
