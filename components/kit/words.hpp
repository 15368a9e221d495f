#pragma once

#include <algorithm>
#include <string_view>

// Reads a short text word by word. Each function moves `text` past what it has read.
namespace lw::kit {

constexpr std::string_view spaces = " \t\r\n";

inline void skip_spaces(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
}

/// The next word, up to one of the characters in `ends`. It is empty if there is none.
inline std::string_view take_word(std::string_view& text, std::string_view ends = spaces) {
    skip_spaces(text);
    const std::string_view word = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(word.size());
    return word;
}

}  // namespace lw::kit
