#include "numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lw::detail {
namespace {

constexpr std::string_view spaces = " \t\n\r";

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
    const char* const end = text.data() + text.size();
    // Out of range, it gives infinity for 1e999 and 0 for 1e-999. Only the first is no number.
    if (fast_float::from_chars(text.data(), end, number).ptr != end || !std::isfinite(number))
        return std::nullopt;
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
