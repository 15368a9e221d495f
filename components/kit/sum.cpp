#include "sum.hpp"

#include <cmath>

namespace lw::kit {

double rounded_sum(double left, double right) {
    // A double holds every power of ten up to the first exactly, and any 15 digits.
    constexpr double largest_scale = 1e22;
    constexpr double too_many_digits = 1e15;
    const double sum = left + right;
    double scale = 1;
    const auto rounded = [&](double number) { return std::round(number * scale) / scale; };
    while (scale <= largest_scale && std::abs(sum) * scale < too_many_digits) {
        if (rounded(left) == left && rounded(right) == right) return rounded(sum);
        scale *= 10;
    }
    return sum;
}

}  // namespace lw::kit
