#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lw {
namespace detail {

/// Holds a text in the form that it was created in, so that a truth or a number need not be
/// formatted. It is two plain words, so that it is passed in registers.
class Tagged {
public:
    static constexpr std::uint32_t numeric_bit = 1;
    static constexpr std::uint32_t text_bit = 2;

    enum class Kind : std::uint8_t {
        blank = 0,
        truth = numeric_bit,
        number = numeric_bit | 8,
        id = 8,
        text = text_bit,
    };

    Tagged() = default;
    Tagged(Kind kind, std::uint64_t bits, std::uint32_t size, std::uint32_t note = 0)
        : bits_(bits),
          shape_(std::uint64_t{size} << 32 | note << 8 | static_cast<std::uint32_t>(kind)) {}

    static Tagged of_truth(bool truth) {
        // This uses arithmetic, because a branch on a game's truths would often be mispredicted.
        const auto one = static_cast<std::uint64_t>(truth);
        return {Kind::truth, (0 - one) & std::bit_cast<std::uint64_t>(1.0),
                static_cast<std::uint32_t>(one)};
    }
    /// Turns -0 into 0. It tests the bits, because engines build with -ffast-math.
    static Tagged of_finite(double number) {
        const auto bits = std::bit_cast<std::uint64_t>(number);
        return {Kind::number, bits << 1 == 0 ? 0 : bits, 1};
    }
    static Tagged of_id(std::uint64_t id) { return {Kind::id, id, 1}; }
    static Tagged of_number(double number) {
        return is_finite(number) ? of_finite(number) : of_non_finite(number);
    }
    static Tagged of_text(std::string_view text, std::uint32_t note = 0) {
        const std::size_t size = text.size() < UINT32_MAX ? text.size() : UINT32_MAX;
        return {Kind::text, std::bit_cast<std::uintptr_t>(text.data()),
                static_cast<std::uint32_t>(size), note};
    }

    /// Tests the bits, because engines build with -ffast-math.
    static bool is_finite(double number) {
        return std::bit_cast<std::uint64_t>(number) << 1 < std::uint64_t{0x7FF} << 53;
    }

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(shape_ & UINT8_MAX); }
    /// Returns a text's length. For the other kinds, the result is 0 exactly if their text is
    /// empty.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(shape_ >> 32); }
    /// Returns 24 bits in which a scene notes which of its stored texts this may be.
    [[nodiscard]] std::uint32_t note() const { return static_cast<std::uint32_t>(shape_) >> 8; }
    [[nodiscard]] std::uint64_t bits() const { return bits_; }
    /// Returns the number. A truth gives 0 or 1.
    [[nodiscard]] double number() const { return std::bit_cast<double>(bits_); }
    [[nodiscard]] const char* characters() const {
        return std::bit_cast<const char*>(static_cast<std::uintptr_t>(bits_));
    }

    [[nodiscard]] bool is_blank() const { return shape_ == 0; }
    [[nodiscard]] bool is_true() const { return size() != 0; }
    [[nodiscard]] bool is_numeric() const { return (shape_ & numeric_bit) != 0; }
    [[nodiscard]] bool is_text() const { return (shape_ & text_bit) != 0; }

    friend bool both_numeric(const Tagged& a, const Tagged& b) {
        return (a.shape_ & b.shape_ & numeric_bit) != 0;
    }

private:
    static Tagged of_non_finite(double number);

    std::uint64_t bits_ = 0;
    std::uint64_t shape_ = 0;
};

/// This buffer is large enough for the longest number in fixed notation.
using TextBuffer = std::array<char, 352>;

std::string_view spell_out(Tagged plain, TextBuffer& buffer);
std::optional<double> read_number(Tagged value);
bool spelt_alike(Tagged left, Tagged right);

/// The result may point into `buffer`.
inline std::string_view text_of(Tagged value, TextBuffer& buffer) {
    if (value.is_text() && value.is_true()) return {value.characters(), value.size()};
    return spell_out(value, buffer);
}

inline std::optional<double> number_of(Tagged value) {
    return value.is_numeric() ? value.number() : read_number(value);
}

inline bool same_text(Tagged left, Tagged right) {
    if (!both_numeric(left, right)) return spelt_alike(left, right);
    return ((left.bits() ^ right.bits()) | (left.size() ^ right.size())) == 0;
}

}  // namespace detail

/// A payload is the value that travels through a pipe. It is text, which can also be read as a
/// truth or as a number.
///
/// Like a `std::string_view`, a payload does not own its text. A payload that you make from a
/// string is valid as long as that string. A payload passed to a handler is valid until the handler
/// returns.
class Payload {
public:
    /// Makes the empty text, which reads as false and as 0.
    Payload() : Payload(false) {}
    /// Makes "1" for true, and "" for false.
    template <std::same_as<bool> Truth>
    Payload(Truth truth) : tagged_(detail::Tagged::of_truth(truth)) {}
    /// Makes the shortest decimal text that reads back as the same number.
    Payload(double number) : tagged_(detail::Tagged::of_number(number)) {}
    Payload(std::string_view text) : tagged_(detail::Tagged::of_text(text)) {}
    Payload(const std::string& text) : Payload(std::string_view(text)) {}
    Payload(const char* text) : Payload(std::string_view(text)) {}

    /// Returns true for every text except "". Note that "0" and "false" are true.
    [[nodiscard]] bool truth() const { return tagged_.is_true(); }
    /// Returns the number, or `std::nullopt` if the text is not a decimal number. "" reads as 0.
    [[nodiscard]] std::optional<double> number() const { return detail::number_of(tagged_); }
    [[nodiscard]] std::string text() const;
    /// Appends the payload's text to `text`. This allocates only if the string must grow.
    void append_to(std::string& text) const;

    /// Compares the texts, as `==` does in a script.
    friend bool operator==(Payload left, Payload right) {
        return detail::same_text(left.tagged_, right.tagged_);
    }

    // These two are for levelwire's own use.
    explicit Payload(detail::Tagged tagged) : tagged_(tagged) {}
    friend detail::Tagged tagged_of(Payload payload) { return payload.tagged_; }

private:
    detail::Tagged tagged_;
};

}  // namespace lw
