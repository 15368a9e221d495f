#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The tokens that scripts and playthroughs share. A scan_ function gives the length of the token
// that the text starts with, or 0 if it starts with something else.
namespace lw::detail {

/// Spaces, line breaks and comments.
std::size_t scan_gap(std::string_view text);

/// Spaces that stay on the line.
std::size_t scan_inline_space(std::string_view text);

/// Letters, digits and `_`, with no dot.
std::size_t scan_letters(std::string_view text);

/// `open`, `715.0123`; keywords too.
std::size_t scan_word(std::string_view text);

/// `"text"`; 0 if the quote is never closed.
std::size_t scan_quoted(std::string_view text);

/// `@Door`, `@Door.001`, `@"Front Door"`.
std::size_t scan_name(std::string_view text);

/// `$TARGET$`.
std::size_t scan_parameter(std::string_view text);

/// Whether it is `$NAME$` and no more.
inline bool is_parameter(std::string_view text) {
    return !text.empty() && scan_parameter(text) == text.size();
}

/// The `NAME` of `$NAME$`.
inline std::string_view parameter_name(std::string_view token) {
    return token.substr(1, token.size() - 2);
}

bool is_keyword(std::string_view word);

/// What a word, quoted text or name says, without `@`, quotes and escapes.
std::string token_text(std::string_view token);
/// The result points into the token, or if that is quoted into `room`.
std::string_view token_text(std::string_view token, std::string& room);

}  // namespace lw::detail
