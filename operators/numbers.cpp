#include "numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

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

double round_to_decimals(double number, double decimals) {
    // The shortest spelling is a digit, a point and more digits, then `e` and the exponent.
    std::array<char, 32> text{};
    const char* const first = text.data();
    const char* const end = std::to_chars(text.data(), text.data() + text.size(), std::abs(number),
                                          std::chars_format::scientific)
                                .ptr;
    const char* const mark = std::find(first, end, 'e');
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);

    const int places = static_cast<int>(std::clamp(std::round(decimals), -400.0, 400.0));
    int wanted = exponent + 1 + places;
    if (wanted < 0) return 0;
    std::uint64_t kept = 0;
    const char* next = first;
    for (; next != mark && (wanted > 0 || *next == '.'); ++next) {
        if (*next == '.') continue;
        kept = 10 * kept + (*next - '0');
        --wanted;
    }
    if (next == mark) return number;
    const std::string rounded =
        std::to_string(kept + (*next >= '5' ? 1 : 0)) + 'e' + std::to_string(-places);
    return std::copysign(parse_number(rounded).value_or(HUGE_VAL), number);
}

std::size_t parse_numbers(std::string_view text, std::span<double> numbers) {
    std::size_t count = 0;
    for (std::size_t at = 0; at <= text.size(); ++count) {
        const std::size_t end = std::min(text.find(',', at), text.size());
        const auto number = parse_number(text.substr(at, end - at));
        if (end == at || !number || count == numbers.size()) return 0;
        numbers[count] = *number;
        at = end + 1;
    }
    return count;
}

double distance_between(const Coordinates& from, const Coordinates& to) {
    // `std::hypot` differs between libraries. Storing each square keeps a compiler from fusing it
    // with the sum, which some processors would round differently.
    double sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const volatile double square = (to[axis] - from[axis]) * (to[axis] - from[axis]);
        sum += square;
    }
    return std::sqrt(sum);
}

std::string_view write_number(double number, TextBuffer& buffer) {
    char* const first = buffer.data();
    char* const last = first + buffer.size();
    if (const std::size_t size = write_count(number, first)) return {first, size};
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
