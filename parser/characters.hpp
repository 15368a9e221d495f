#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace lw::detail {

struct Character {
    char32_t code_point;
    std::size_t size;  ///< In bytes. A byte that is not UTF-8 is a character of its own.
    bool valid;
};

// Scripts are mostly ASCII, for which a call into the Unicode tables is most of the parsing time.
constexpr bool is_ascii(char32_t code_point) { return code_point < 0x80; }
Character decode_first(std::string_view text);
bool is_wide_word_character(char32_t code_point);
bool is_wide_space(char32_t code_point);

/// `text` must not be empty.
inline Character first_character(std::string_view text) {
    const auto byte = static_cast<unsigned char>(text.front());
    return is_ascii(byte) ? Character{byte, 1, true} : decode_first(text);
}

std::string to_utf8(char32_t code_point);

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

inline bool is_word_character(char32_t code_point) {
    static constexpr auto in_ascii = [] {
        std::array<bool, 0x80> table{};
        for (char byte = '0'; byte <= 'z'; ++byte)
            table[byte] =
                is_digit(byte) || byte == '_' || byte >= 'a' || (byte >= 'A' && byte <= 'Z');
        return table;
    }();
    return is_ascii(code_point) ? in_ascii[code_point] : is_wide_word_character(code_point);
}

inline bool is_space(char32_t code_point) {
    if (!is_ascii(code_point)) return is_wide_space(code_point);
    return code_point == U' ' || (code_point >= U'\t' && code_point <= U'\r');
}

bool is_dash(char32_t code_point);
bool is_curly_quote(char32_t code_point);

/// Whether a terminal would act on it, or reorder the text around it, instead of showing it.
bool is_control(char32_t code_point);

/// The cells that it takes on a terminal.
std::size_t display_width(char32_t code_point);

std::string lower_ascii(std::string_view text);

}  // namespace lw::detail
