// Lockstep games need these bits on every platform. `./dev ports` runs this on four.

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include <levelwire/detail/maths.hpp>

#include "support/stage.hpp"

namespace lw::test {
namespace {

namespace maths = detail::maths;

/// Numbers from `low` to `high`, which are the same everywhere, unlike those of a distribution.
std::vector<double> spread(double low, double high) {
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
    std::vector<double> numbers(20'000);
    for (double& number : numbers)
        number = low + (high - low) * std::ldexp(static_cast<double>(random() >> 11), -53);
    return numbers;
}

/// Positive numbers of every size, down to the subnormal ones.
std::vector<double> all_sizes() {
    std::vector<double> numbers = spread(1, 2);
    int count = 0;
    for (double& number : numbers) number = std::ldexp(number, count++ % 2097 - 1074);
    return numbers;
}

std::uint64_t digest_of(double (*function)(double)) {
    std::uint64_t digest = 0;
    for (const auto& numbers : {spread(-10, 10), spread(-1e5, 1e5), all_sizes()}) {
        for (const double number : numbers) {
            const double result = function(number);
            const auto bits = std::isnan(result) ? 1 : std::bit_cast<std::uint64_t>(result);
            digest = (std::rotl(digest, 27) ^ bits) * 0x9E3779B97F4A7C15;
        }
    }
    return digest;
}

TEST(Maths, GivesTheSameBitsEverywhere) {
    EXPECT_EQ(digest_of(maths::sin), 0xC1E38650B89EF56FU);
    EXPECT_EQ(digest_of(maths::cos), 0x56E690F370E88501U);
    EXPECT_EQ(digest_of(maths::log), 0xE4F9559209DF197FU);
    EXPECT_EQ(digest_of(maths::log2), 0xF1762E20A091FD64U);
    EXPECT_EQ(digest_of(maths::log10), 0x2C813984D3AD053DU);
    EXPECT_EQ(digest_of(maths::exp2), 0x80FFBA760C0624E1U);
    EXPECT_EQ(digest_of([](double x) { return maths::hypot(x, x / 3, 0.7); }), 0xD06D1138CD9BF2B1U);
}

TEST(Maths, AgreesWithTheSystemsButForTheLastDigit) {
    for (const double x : all_sizes()) {
        ASSERT_DOUBLE_EQ(maths::log(x), std::log(x)) << x;
        ASSERT_DOUBLE_EQ(maths::log2(x), std::log2(x)) << x;
        ASSERT_DOUBLE_EQ(maths::log10(x), std::log10(x)) << x;
        ASSERT_DOUBLE_EQ(maths::hypot(x, 0, -x), std::hypot(x, x)) << x;
    }
    for (const double x : spread(-10, 10)) {
        // Near their zeros, MinGW's own are further off than a few units.
        ASSERT_NEAR(maths::sin(x), std::sin(x), 4.5e-16) << x;
        ASSERT_NEAR(maths::cos(x), std::cos(x), 4.5e-16) << x;
        ASSERT_DOUBLE_EQ(maths::exp2(x), std::exp2(x)) << x;
    }
}

TEST(Maths, KeepsLargeAnglesRight) {
    EXPECT_NEAR(maths::sin(1e6), -0.34999350217129294, 1e-15);
    EXPECT_NEAR(maths::cos(1e15), -0.5131937377869702, 1e-15);
    for (const double x : all_sizes()) {
        ASSERT_NEAR(maths::hypot(maths::sin(x), maths::cos(x), 0), 1, 1e-15) << x;
    }
}

TEST(Maths, KeepsSinesBetweenMinusOneAndOne) {
    for (const double x : spread(-1e-7, 1e-7)) {
        ASSERT_LE(maths::sin(std::numbers::pi / 2 + x), 1) << x;
        ASSERT_GE(maths::cos(std::numbers::pi + x), -1) << x;
    }
}

TEST(Maths, IsExactWhereALevelWouldCompare) {
    for (int power = -1074; power <= 1023; ++power) {
        ASSERT_EQ(maths::exp2(power), std::ldexp(1, power));
        ASSERT_EQ(maths::log2(std::ldexp(1, power)), power);
    }
    for (int power = -307; power <= 308; ++power) {
        ASSERT_EQ(maths::log10(std::stod("1e" + std::to_string(power))), power);
    }
    EXPECT_EQ(maths::sin(std::numbers::pi / 2), 1);
    EXPECT_EQ(maths::cos(0), 1);
    EXPECT_EQ(maths::cos(std::numbers::pi), -1);
    EXPECT_EQ(maths::log(std::numbers::e), 1);
    EXPECT_EQ(maths::hypot(1, -2, 2), 3);
}

TEST(Maths, GivesNoFiniteResultOutsideItsDomain) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const auto logarithm : {maths::log, maths::log2, maths::log10}) {
        EXPECT_EQ(logarithm(0), -infinity);
        EXPECT_TRUE(std::isnan(logarithm(-2)));
    }
    for (const auto function :
         {maths::sin, maths::cos, maths::log, maths::log2, maths::log10, maths::exp2}) {
        EXPECT_FALSE(std::isfinite(function(infinity)));
        EXPECT_TRUE(std::isnan(function(std::numeric_limits<double>::quiet_NaN())));
    }
}

TEST(Maths, IsWhatScriptsUse) {
    // The last digit of each differs from that of glibc.
    Stage stage;
    stage.load_script(R"(@L::v <- sin(5) ~ " " ~ cos(5) ~ " " ~ log10(3))");
    EXPECT_EQ(stage.take_log(),
              Lines{"L::v=-0.9589242746631386 0.2836621854632263 0.4771212547196624"});
}

}  // namespace
}  // namespace lw::test
