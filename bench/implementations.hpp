#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "storms.hpp"

namespace lw::bench {

struct LevelStorm;

struct Implementation {
    std::string_view name;
    Pass (*wire)(const Storm& storm);
    /// A signal or a closure for each button, as a level with no pattern to it would need. In
    /// `wire`, one handler works out the door from the button's number.
    Pass (*wire_each)(const Doors& storm) = nullptr;
};

/// levelwire first. The scripting languages are there only if the build found their packages.
std::vector<Implementation> implementations();

Pass wire_levelwire(const Storm& storm);
Pass wire_cpp(const Storm& storm);
Pass wire_signals2(const Storm& storm);
Pass wire_each_signals2(const Doors& storm);
Pass wire_angelscript(const Storm& storm);

struct LevelImplementation {
    std::string_view name;
    Pass (*wire)(const LevelStorm& storm);
};

/// Those of the levels storms, in the manner of `implementations`.
std::vector<LevelImplementation> level_implementations();

Pass wire_level_levelwire(const LevelStorm& storm);
Pass wire_level_interpreter(const LevelStorm& storm);
Pass wire_level_cpp(const LevelStorm& storm);
Pass wire_level_signals2(const LevelStorm& storm);

/// The same lamps, with each threshold written as `x * 2 > K`.
Pass wire_scaled_fanout(const Fanout& storm);

/// What a hand-made index of the thresholds reaches, where the peers test every lamp.
Pass wire_sorted_fanout(const Fanout& storm);

/// Compiles a chunk, and keeps the result for as long as it lives itself.
using LuaCompiler = std::function<void(std::string_view source)>;

/// Lua and LuaJIT export the same symbols, so each is a module, which exports one of these.
struct LuaModule {
    Pass (*wire)(const Storm& storm);
    Pass (*wire_each)(const Doors& storm);
    LuaCompiler (*make_compiler)();
    Pass (*wire_level)(const LevelStorm& storm);
    /// LuaJIT with its compiler off, which can be the faster one where a level has many shapes.
    Pass (*wire_level_interpreted)(const LevelStorm& storm);
};

/// Lua 5.4; null if it was not built.
const LuaModule* lua_module();

}  // namespace lw::bench
