#pragma once

// These give the same bits on every platform, which those of <cmath> do not.
namespace lw::detail::maths {

double sin(double x);
double cos(double x);
double log(double x);
/// Exact for powers of 2.
double log2(double x);
/// Exact for powers of 10.
double log10(double x);
/// Exact for whole numbers.
double exp2(double x);
double hypot(double x, double y, double z);

}  // namespace lw::detail::maths
