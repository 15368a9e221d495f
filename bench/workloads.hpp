#pragma once

// What is measured for levelwire alone: its slower paths, and a level that is not all one shape.

#include <functional>
#include <string_view>
#include <vector>

#include "storms.hpp"

namespace lw::bench {

struct Workload {
    Pass pass;
    std::size_t events;            ///< In a pass.
    std::size_t least_deliveries;  ///< Of each pass but the first.
};

struct NamedWorkload {
    std::string_view name;
    Workload (*make)();
    bool threaded = false;
};

std::vector<NamedWorkload> workloads();

}  // namespace lw::bench
