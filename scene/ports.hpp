#pragma once

#include "expansion.hpp"
#include "types.hpp"

// An instance is a component with an input and an output for each port, which passes on what it
// receives. One side of each is for the level, and the other for the prefab's own scripts.
namespace lw::detail {

/// Prefabs with the same ports share it, so that loading a slice again adds no type.
TypeRecord& type_for_ports(SceneCore& scene, const std::vector<Port>& ports);

/// Reports each named link to a port that its instance lacks, or to the wrong side of one.
void check_ports(SceneCore& scene, const Expansion& expansion, Report& report);

}  // namespace lw::detail
