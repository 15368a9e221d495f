#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include <levelwire/payload.hpp>

// Numbers as the language spells them, in no locale.
namespace lw::detail {

/// Always finite. The empty text is 0.
std::optional<double> parse_number(std::string_view text);

/// Writes a whole number from 1 to 99,999,999, as most counts and scores are, into eight bytes of
/// room, and gives its length; 0 for any other. Working out all digits at once, each in a byte of
/// one word, takes a third of the instructions of `std::to_chars`, and no branch on the length.
inline std::size_t write_count(double number, char* first) {
    // Positive doubles are in the order of their bits, so one test covers both ends and NaN.
    constexpr auto bits = [](double of) { return std::bit_cast<std::uint64_t>(of); };
    if (std::endian::native != std::endian::little || bits(number) - bits(1) >= bits(1e8) - bits(1))
        return 0;
    const auto rounded = static_cast<std::int32_t>(number);
    if (bits(rounded) != bits(number)) return 0;
    const auto whole = static_cast<std::uint32_t>(rounded);
    const std::uint64_t fours = whole / 10'000 | std::uint64_t{whole % 10'000} << 32;
    const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x7F'0000'007F;
    const std::uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = (pairs * 103 >> 10) & 0xF'000F'000F'000F;
    const std::uint64_t digits = tens | (pairs - 10 * tens) << 8;
    const auto leading_zeros = static_cast<unsigned>(std::countr_zero(digits | 1ULL << 63)) / 8;
    const std::uint64_t text = (digits + 0x3030'3030'3030'3030) >> 8 * leading_zeros;
    std::memcpy(first, &text, sizeof(text));
    return sizeof(text) - leading_zeros;
}

/// `std::fmod` works bit by bit. A whole divisor, as most are, needs only an integer division.
inline bool has_usual_remainder(double a, double b) {
    constexpr double largest = 0x1p31;
    return std::abs(a) < largest && b >= 1 && b < largest && static_cast<std::int32_t>(b) == b;
}

inline double usual_remainder(double a, double b) {
    const auto whole = static_cast<std::int32_t>(a);
    // Each step is exact, as `std::fmod` is.
    const double remainder = (a - whole) + whole % static_cast<std::int32_t>(b);
    return remainder + (remainder < 0 ? b : 0);
}

/// The language's `%`, whose result has the sign of `b`.
inline double floored_remainder(double a, double b) {
    if (has_usual_remainder(a, b)) return usual_remainder(a, b);
    const double remainder = std::fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

/// `number` is rounded as it is written, so 1.005 gives 1.01, though its double is a little less.
/// Halves go away from zero, and fewer than 0 decimals round to tens, hundreds and so on.
double round_to_decimals(double number, double decimals);

/// How many numbers the text has between its commas; 0 if one is none, or there is no room.
std::size_t parse_numbers(std::string_view text, std::span<double> numbers);

using Coordinates = std::array<double, 4>;

/// In three dimensions, with the same digits on every machine.
double distance_between(const Coordinates& from, const Coordinates& to);

std::string_view write_number(double number, TextBuffer& buffer);

/// Advice for whoever wrote `text` and meant a number.
std::string_view number_hint(std::string_view text);

}  // namespace lw::detail
