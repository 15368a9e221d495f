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

/// The property `steps`, by time and then in the order written. A bad step fails the load.
std::vector<Step> read_steps(const Properties& given);

}  // namespace lw::sequence
