// Highway's scalar target only adds, multiplies and divides, which IEEE 754 defines to the bit. It
// also defines the rest of what is called here: `sqrt`, `fmod`, `round`, `frexp` and `ldexp`.

#include <levelwire/detail/maths.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#define HWY_COMPILE_ONLY_SCALAR
#include <hwy/highway.h>
// It needs the one above.
#include <hwy/contrib/math/math-inl.h>

#include "numbers.hpp"

namespace lw::detail::maths {
namespace {

namespace highway = hwy::HWY_NAMESPACE;
static_assert(HWY_TARGET == HWY_SCALAR, "the other targets may fuse multiply and add");

constexpr highway::ScalableTag<double> one_lane;
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

auto lane(double x) { return highway::Set(one_lane, x); }

/// Highway's range ends at 39,000.
double small_angle(double x) {
    if (std::abs(x) <= 39'000) return x;
    constexpr double turn = 2 * std::numbers::pi;
    constexpr double rounded_off_turn = 2.4492935982947064e-16;
    const double rest = std::fmod(x, turn);
    return std::fmod(rest - (x - rest) / turn * rounded_off_turn, turn);
}

}  // namespace

double sin(double x) {
    if (!std::isfinite(x)) return no_number;
    return std::clamp(highway::GetLane(highway::Sin(one_lane, lane(small_angle(x)))), -1.0, 1.0);
}

double cos(double x) {
    if (!std::isfinite(x)) return no_number;
    // Highway's cosine of 0 is a little less than 1.
    if (std::abs(x) < 1e-8) return 1;
    return std::clamp(highway::GetLane(highway::Cos(one_lane, lane(small_angle(x)))), -1.0, 1.0);
}

double log(double x) {
    if (x == 0) return -std::numeric_limits<double>::infinity();
    if (x < 0) return no_number;
    return std::isfinite(x) ? highway::GetLane(highway::Log(one_lane, lane(x))) : x;
}

double log2(double x) {
    int exponent = 0;
    if (std::frexp(x, &exponent) == 0.5) return exponent - 1;
    return log(x) / std::numbers::ln2;
}

double log10(double x) {
    const double result = log(x) * std::numbers::log10e;
    const double whole = std::round(result);
    const bool is_power = std::abs(result - whole) < 1e-12 &&
                          parse_number("1e" + std::to_string(static_cast<int>(whole))) == x;
    return is_power ? whole : result;
}

double exp2(double x) {
    if (std::isnan(x)) return x;
    const double bounded = std::clamp(x, -1100.0, 1100.0);
    const double whole = std::round(bounded);
    const auto rest = highway::Exp(one_lane, lane((bounded - whole) * std::numbers::ln2));
    return std::ldexp(highway::GetLane(rest), static_cast<int>(whole));
}

double hypot(double x, double y, double z) {
    // Scaling by a power of 2 loses nothing, and keeps the squares in range.
    const double largest = std::max({std::abs(x), std::abs(y), std::abs(z)});
    if (!std::isfinite(largest)) return largest;
    int exponent = 0;
    std::frexp(largest, &exponent);
    const auto square = [&](double part) {
        const double scaled = std::ldexp(part, -exponent);
        return scaled * scaled;
    };
    return std::ldexp(std::sqrt(square(x) + square(y) + square(z)), exponent);
}

}  // namespace lw::detail::maths
