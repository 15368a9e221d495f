#pragma once

#include "element_reader.hpp"

namespace lw::detail {

/// Adds what a `<prefab>` or `<prefabs>` element defines, or the file that it names, to the level's
/// prefabs. They share one set of names, wherever they are written.
void read_prefabs(Reading& reading, ElementReader& file, pugi::xml_node element);

}  // namespace lw::detail
