#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include <levelwire/payload.hpp>

namespace lw::detail {

/// The number of a text, or of an ID, in a scene's `Texts`. 0 is none.
using Symbol = std::uint32_t;

/// A payload as a scene stores it, or blank. It is one word of plain data.
///
/// A number is its own double. True is the number 1, and false, the empty text, is -0, which no
/// result can be. Everything else is a NaN, so arithmetic needs no test of its operands: it tests
/// whether its result is finite. Each text has one form, so equal texts have equal bits.
class Value {
public:
    /// The top 16 bits of the values that are NaNs.
    enum class Tag : std::uint16_t {
        blank = 0x7FF9,
        text,
        id,
        scratch,  ///< A joined text on its way to a pipe. It is never stored or compared.
    };

    /// Blank.
    Value() = default;

    static constexpr Value of_bits(std::uint64_t bits) { return Value(bits); }
    static constexpr Value tagged(Tag tag, std::uint32_t low) { return Value(top(tag) | low); }
    static constexpr Value truth(bool truth) {
        // Arithmetic, since a branch on a game's truths would be mispredicted.
        return Value(false_bits ^
                     ((0 - static_cast<std::uint64_t>(truth)) & (false_bits ^ true_bits)));
    }
    /// For the library alone: an engine's -ffast-math would drop the sum that turns -0 into 0.
    static Value finite(double number) { return Value(std::bit_cast<std::uint64_t>(number + 0.0)); }
    static Value of_numeric(Tagged numeric) {
        return Value(numeric.bits() | static_cast<std::uint64_t>(!numeric.is_true()) << 63);
    }

    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
    [[nodiscard]] bool has(Tag tag) const { return bits_ >> 48 == static_cast<std::uint16_t>(tag); }
    /// Of a text or an ID.
    [[nodiscard]] Symbol symbol() const { return static_cast<Symbol>(bits_); }

    /// Of a scratch value.
    [[nodiscard]] std::string_view text_in(const char* scratch) const {
        return {scratch + (symbol() >> 16), symbol() & UINT16_MAX};
    }

    [[nodiscard]] bool is_blank() const { return bits_ == top(Tag::blank); }
    [[nodiscard]] bool is_false() const { return bits_ == false_bits; }
    [[nodiscard]] bool is_true() const { return !is_blank() && !is_false(); }
    /// A number or a truth.
    [[nodiscard]] bool is_numeric() const { return (bits_ >> 52 & 0x7FF) != 0x7FF; }
    [[nodiscard]] bool is_text() const { return has(Tag::text); }
    [[nodiscard]] bool is_id() const { return has(Tag::id); }

    /// It is -0 for false, and a NaN unless the value is numeric.
    [[nodiscard]] double as_double() const { return std::bit_cast<double>(bits_); }
    /// Of a numeric value.
    [[nodiscard]] double number() const { return std::bit_cast<double>(is_false() ? 0 : bits_); }
    [[nodiscard]] Tagged numeric_payload() const {
        return {Tagged::Kind::number, is_false() ? 0 : bits_, is_false() ? 0U : 1U};
    }

    friend bool operator==(Value left, Value right) = default;

private:
    static constexpr std::uint64_t false_bits = std::uint64_t{1} << 63;
    static constexpr std::uint64_t true_bits = std::bit_cast<std::uint64_t>(1.0);

    explicit constexpr Value(std::uint64_t bits) : bits_(bits) {}
    static constexpr std::uint64_t top(Tag tag) {
        return std::uint64_t{static_cast<std::uint16_t>(tag)} << 48;
    }

    std::uint64_t bits_ = top(Tag::blank);
};

}  // namespace lw::detail
