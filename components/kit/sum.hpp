#pragma once

namespace lw::kit {

/// The part of `decimal_sum` that is not inline.
double rounded_sum(double left, double right);

/// Adds numbers as they are written, for a running total: 0.1 + 0.2 is 0.3. The sum is rounded to
/// as many decimals as the longer operand has, if that fits in 15 digits.
inline double decimal_sum(double left, double right) {
    // A double this large has no room for a fraction, so adding it rounds. That takes no call.
    constexpr double large = 0x1.8p52;
    const bool are_whole = left + large - large == left && right + large - large == right;
    return are_whole ? left + right : rounded_sum(left, right);
}

}  // namespace lw::kit
