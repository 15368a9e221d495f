#pragma once

#include <string>
#include <vector>

#include "kit/time.hpp"

namespace lw::sequence {

struct Step {
    kit::Time time = 0;  ///< From the start.
    std::string event;
    std::string payload;

    friend auto operator<=>(const Step&, const Step&) = default;
};

/// The property `steps`, by time and then in the order written. If one is bad, there are none, and
/// `fault` says why.
std::vector<Step> read_steps(std::string_view text, std::string& fault);

}  // namespace lw::sequence
