#pragma once

// A restore delivers nothing, so a door would stay as it is. Hence a save holds the properties that
// the level has set, and those that a node lists in `LEVELWIRE_SAVED`.

#include "nodes.hpp"

namespace lw::godot {

/// Hooks, whose object is a `Wired`, and whose user pointer is its `Nodes`.
void save_properties(lw_call* call);
void read_saved_properties(lw_call* call);

/// Sets what has been read. Setters may do anything, so this is for when the restore has ended.
void restore_properties(Wired& wired, const Nodes& nodes);

}  // namespace lw::godot
