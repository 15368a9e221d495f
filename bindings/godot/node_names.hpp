#pragma once

// What a level calls a node.

#include "variant.hpp"

namespace lw::godot {

/// Its path from `root`, or from the nearest node with a unique name. `root` has its own name.
/// It is "" for a node that is out of the level's reach.
std::string name_in_level(const Variant& node, const Variant& root);

/// Whether Godot has made up a part of it, such as `@Area2D@12`. No level can count on that.
inline bool is_made_up(std::string_view name) { return name.find('@') != std::string_view::npos; }

}  // namespace lw::godot
