#include "easing.hpp"

#include <cmath>
#include <numbers>

#include <levelwire/detail/maths.hpp>

namespace lw::machine {
namespace {

enum class Curve { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };

/// A ball that is dropped: half an arc, and three whole ones that each rise a quarter as high.
double fall(double time) {
    const double x = time * 2.75;
    const auto arc = [&](double top, double half_width) {
        return 1 - half_width * half_width + (x - top) * (x - top);
    };
    if (x < 1) return x * x;
    if (x < 2) return arc(1.5, 0.5);
    return x < 2.5 ? arc(2.25, 0.25) : arc(2.625, 0.125);
}

/// Penner's curves. Back and Elastic swing wider as half of an InOut.
double ease_in(Curve curve, double time, bool is_half) {
    constexpr double pi = std::numbers::pi;
    if (time <= 0) return 0;
    switch (curve) {
        case Curve::sine: return 1 - detail::maths::cos(time * pi / 2);
        case Curve::quad: return time * time;
        case Curve::cubic: return time * time * time;
        case Curve::quart: return time * time * time * time;
        case Curve::quint: return time * time * time * time * time;
        case Curve::expo: return detail::maths::exp2(10 * (time - 1));
        case Curve::circ: return 1 - std::sqrt(1 - time * time);
        case Curve::back: {
            const double overshoot = 1.70158 * (is_half ? 1.525 : 1);
            return time * time * ((overshoot + 1) * time - overshoot);
        }
        case Curve::elastic:
            return detail::maths::exp2(10 * (time - 1)) *
                   detail::maths::cos(2 * pi * (time - 1) / (is_half ? 0.45 : 0.3));
        case Curve::bounce: break;
    }
    return 1 - fall(1 - time);
}

}  // namespace

double ease(std::size_t easing, double time) {
    if (easing == 0 || time <= 0 || time >= 1) return time;
    const auto curve = static_cast<Curve>((easing - 1) / 3);
    switch ((easing - 1) % 3) {
        case 0: return ease_in(curve, time, false);
        case 1: return 1 - ease_in(curve, 1 - time, false);
        default: break;
    }
    return time < 0.5 ? ease_in(curve, 2 * time, true) / 2
                      : 1 - ease_in(curve, 2 - 2 * time, true) / 2;
}

std::vector<std::string> easing_names() {
    std::vector<std::string> names{"Linear"};
    for (const std::string curve :
         {"Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Elastic", "Bounce"}) {
        for (const char* end : {" In", " Out", " In Out"}) names.push_back(curve + end);
    }
    return names;
}

}  // namespace lw::machine
