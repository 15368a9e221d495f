#pragma once

// How an interpreter calls the engine, and is called by it: through Lua's C API. Lua 5.4 uses this,
// and so does LuaJIT with its compiler off, where the FFI is slow.

#include "levels/engine.hpp"
#include "levels/lua_level.hpp"
#include "lua_script.hpp"
#include "sink.hpp"

namespace lw::bench {

inline std::uint32_t integer_at(lua_State* lua, int index) {
    return static_cast<std::uint32_t>(lua_tointeger(lua, index));
}

template <void (*Take)(std::uint32_t, double)>
int take_number(lua_State* lua) {
    Take(integer_at(lua, 1), lua_tonumber(lua, 2));
    return 0;
}

inline int take_truth(lua_State* lua) {
    sink_truth(integer_at(lua, 1), lua_toboolean(lua, 2) != 0);
    return 0;
}

inline int take_text(lua_State* lua) {
    std::size_t size = 0;
    const char* characters = lua_tolstring(lua, 2, &size);
    sink_text(integer_at(lua, 1), characters, size);
    return 0;
}

inline int take_timer(lua_State* lua) {
    start_timer(integer_at(lua, 1), integer_at(lua, 2));
    return 0;
}

/// A state that has the engine's functions as globals.
inline LuaState new_interpreter() {
    LuaState lua = new_lua_state();
    lua_register(lua.get(), "sink_truth", take_truth);
    lua_register(lua.get(), "sink_number", take_number<sink_number>);
    lua_register(lua.get(), "sink_text", take_text);
    lua_register(lua.get(), "relay_in", take_number<relay_in>);
    lua_register(lua.get(), "start_timer", take_timer);
    return lua;
}

/// `state` is from `new_interpreter`, and has run dungeon.lua.
inline Pass interpret_level(const LuaState& state, const LevelStorm& storm) {
    run_text(state.get(), level_in_lua(storm, LuaStyle::plain));
    return [state, engine = PeerEngine(storm)]() mutable {
        engine.play([lua = state.get()](const LevelEvent& event) {
            lua_rawgeti(lua, 1, static_cast<int>(event.output) + 1);
            if (event.kind == LevelEvent::button) {
                lua_pushboolean(lua, static_cast<int>(event.payload));
            } else if (event.kind == LevelEvent::aim) {
                lua_pushinteger(lua, static_cast<lua_Integer>(event.payload));
            } else {
                lua_pushnumber(lua, event.payload);
            }
            lua_call(lua, 1, 0);
        });
    };
}

}  // namespace lw::bench
