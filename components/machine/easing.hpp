#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lw::machine {

/// Linear, and then In, Out and InOut for each of ten curves.
constexpr std::size_t easing_count = 31;

/// How far along a tween is at that part of its time. It is exactly 0 at 0, and 1 at 1.
double ease(std::size_t easing, double time);

/// In the order of their numbers: "Linear", "Sine In", and so on.
std::vector<std::string> easing_names();

}  // namespace lw::machine
