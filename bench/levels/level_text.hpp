#pragma once

// Writes the levels as levelwire's XML. The targets are written in the order of their numbers.

#include "levels/level_storms.hpp"

namespace lw::bench {

std::string level_text(const KitLevel& level);
std::string level_text(const Dungeon& level);

/// The name of the component that has this output.
std::string component_name(const KitLevel& level, std::uint32_t output);
std::string component_name(const Dungeon& level, std::uint32_t output);

}  // namespace lw::bench
