#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

#include <levelwire/convert.hpp>

namespace lw::detail {
namespace {

constexpr double exact_integers = 0x1p53;

template <class T>
std::optional<T> read_integer(Payload payload) {
    const auto number = payload.number();
    if (!number || *number != std::trunc(*number)) return std::nullopt;
    if (*number < 0 && std::is_unsigned_v<T>) return std::nullopt;
    if (std::abs(*number) < exact_integers) return static_cast<T>(*number);

    // The double may have been rounded, so only the digits can tell.
    TextBuffer buffer;
    const std::string_view digits = text_of(tagged_of(payload), buffer);
    T integer = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), integer);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return integer;
}

}  // namespace

template <class T>
void WideInteger::keep(T integer) {
    number_ = static_cast<double>(integer);
    if (std::abs(number_) < exact_integers) return;
    size_ = std::to_chars(digits_.data(), digits_.data() + digits_.size(), integer).ptr -
            digits_.data();
}

WideInteger::WideInteger(std::int64_t integer) { keep(integer); }

WideInteger::WideInteger(std::uint64_t integer) { keep(integer); }

std::optional<std::int64_t> read_signed(Payload payload) {
    return read_integer<std::int64_t>(payload);
}

std::optional<std::uint64_t> read_unsigned(Payload payload) {
    return read_integer<std::uint64_t>(payload);
}

double widen(float number) {
    double wide = number;
    constexpr float exact_float_integers = 0x1p24F;
    if (std::abs(number) <= exact_float_integers && number == std::trunc(number)) return wide;
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                    std::chars_format::scientific)
                          .ptr;
    fast_float::from_chars(digits.data(), end, wide);
    return wide;
}

}  // namespace lw::detail
