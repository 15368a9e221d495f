#include "numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lw::detail {
namespace {

constexpr std::string_view spaces = " \t\n\r";

/// from_chars gives the same error for 1e999 and 1e-999, but only the first is no number.
bool is_tiny(std::string_view digits) {
    const std::size_t e = std::min(digits.find_first_of("eE"), digits.size());
    const std::size_t point = std::min(digits.find('.'), e);
    const double magnitude =
        static_cast<double>(point) - static_cast<double>(digits.find_first_not_of("0."));

    const std::string_view exponent_text = digits.substr(e);
    double exponent = 0;
    for (const char digit : exponent_text) {
        if (digit >= '0' && digit <= '9') exponent = exponent * 10 + (digit - '0');
    }
    const bool is_negative = exponent_text.find('-') != std::string_view::npos;
    return magnitude + (is_negative ? -exponent : exponent) < 0;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    if (text.empty()) return 0.0;
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    text = text.substr(0, text.find_last_not_of(spaces) + 1);

    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    // from_chars would take "inf", "nan" and a second sign.
    if (text.empty() || (text[0] != '.' && (text[0] < '0' || text[0] > '9'))) return std::nullopt;

    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error != std::errc()) return is_tiny(text) ? std::optional(0.0) : std::nullopt;
    return is_negative ? 0.0 - number : number;
}

std::string_view write_number(double number, TextBuffer& buffer) {
    char* const first = buffer.data();
    char* const last = first + buffer.size();
    if (char* const end = write_count(number, first)) return {first, end};
    // The same digits come several times faster from an integer.
    constexpr double exact_integers = 0x1p53;
    if (std::abs(number) < exact_integers) {
        const auto whole = static_cast<std::int64_t>(number);
        if (static_cast<double>(whole) == number)
            return {first, std::to_chars(first, last, whole).ptr};
    }
    return {first, std::to_chars(first, last, number, std::chars_format::fixed).ptr};
}

std::string_view number_hint(std::string_view text) {
    std::string with_point(text.substr(0, TextBuffer().size()));
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    if (text.find(',') != std::string_view::npos && parse_number(with_point)) {
        return "write decimals with a point, and thousands with no separator: 4.5, 1000";
    }
    if (with_point.size() > 1 && parse_number(with_point + '0') && !parse_number(with_point)) {
        return R"(in a script, an exponent with a sign needs quotes: "1e-3")";
    }
    return "numbers look like 42 or -0.5";
}

}  // namespace lw::detail
