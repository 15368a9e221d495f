#pragma once

#include <vector>

#include "level_plan.hpp"
#include "run/dispatcher.hpp"
#include "types.hpp"

// An instance is a component with an input and an output for each port, which passes on what it
// receives. One side of each is for the level, and the other for the prefab's own scripts.

namespace lw::detail {

/// Prefabs with the same ports share it, so that loading a slice again adds no type.
TypeRecord& type_for_ports(Types& types, Dispatcher& dispatcher, const std::vector<Port>& ports);

}  // namespace lw::detail
