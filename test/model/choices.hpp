#pragma once

#include <array>
#include <random>
#include <string>
#include <string_view>

namespace lw::test::model {

/// The components whose events the steps emit, and their usual channels.
constexpr std::array things{"A", "B", "C"};
constexpr std::array channels{"x", "y"};

/// Makes the random choices of a level. Each byte of `nudges` that is not 0 alters one.
class Choices {
public:
    Choices(std::uint32_t seed, std::string_view nudges) : random_(seed), nudges_(nudges) {}

    std::size_t below(std::size_t count) {
        const std::size_t nudge = made_ < nudges_.size() ? nudges_[made_++] & 0xFF : 0;
        return (random_() + nudge) % count;
    }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class T, std::size_t Size>
    T pick(const std::array<T, Size>& choices) {
        return choices[below(Size)];
    }

    /// A payload.
    std::string text() {
        constexpr std::array common_texts{"", "", "0", "1", "1", "2", "3", "0.1", "0.25", "-1"};
        constexpr std::array odd_texts{"1.0", "01", "-0", " 2 ", "1e2",   "+.5", "1e308", "1e-320",
                                       "abc", "é",  "x",  "y",   "value", "3,4", "1.005"};
        return one_in(8) ? pick(odd_texts) : pick(common_texts);
    }

private:
    std::mt19937 random_;
    std::string_view nudges_;
    std::size_t made_ = 0;
};

}  // namespace lw::test::model
