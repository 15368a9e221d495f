#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "level_plan.hpp"
#include "run/dispatcher.hpp"
#include "types.hpp"

// An instance is a component with an input and an output for each port, which passes on what it
// receives. One side of each is for the level, and the other for the prefab's own scripts.

namespace lw::detail {

/// Prefabs with the same ports share it, so that loading a slice again adds no type.
TypeRecord& type_for_ports(Types& types, Dispatcher& dispatcher, const std::vector<Port>& ports);

/// Of a named link to a port that its instance lacks, or to the wrong side of one. Inside its
/// instance a port has both directions, and then there is no `side`.
void report_port(const TypeRecord& type, std::string_view instance, std::string_view port,
                 std::optional<Direction> side, Where where, Report& report);

}  // namespace lw::detail
