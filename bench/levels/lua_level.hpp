#pragma once

#include "levels/kit_code.hpp"
#include "levels/level_storms.hpp"

namespace lw::bench {

/// A chunk that wires the level, and returns a table with a closure for each output. That of a
/// dungeon calls the global function `dungeon`, which the scripts in peers/ define.
std::string level_in_lua(const LevelStorm& storm, LuaStyle style);

}  // namespace lw::bench
