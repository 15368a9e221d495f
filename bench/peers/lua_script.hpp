#pragma once

// What Lua 5.4 and LuaJIT have in common. Each module compiles it against its own <lua.hpp>.

#include <lua.hpp>

#include <memory>
#include <stdexcept>

#include "implementations.hpp"

namespace lw::bench {

using LuaState = std::shared_ptr<lua_State>;

inline LuaState new_lua_state() { return {luaL_newstate(), lua_close}; }

inline void check(lua_State* lua, int status) {
    if (status != 0) throw std::runtime_error(lua_tostring(lua, -1));
}

inline void run_file(lua_State* lua, const char* path) {
    check(lua, luaL_loadfile(lua, path));
    check(lua, lua_pcall(lua, 0, 0, 0));
}

/// What the chunk returns stays on the stack.
inline void run_text(lua_State* lua, std::string_view source) {
    check(lua, luaL_loadbuffer(lua, source.data(), source.size(), "level"));
    check(lua, lua_pcall(lua, 0, LUA_MULTRET, 0));
}

/// Pushes what a storm's function in the scripts takes, and says how many values that is.
inline int push_level(lua_State* lua, const Doors& storm) {
    lua_pushinteger(lua, storm.doors);
    return 1;
}

inline int push_level(lua_State* lua, const Damage& storm) {
    lua_pushinteger(lua, storm.players);
    return 1;
}

inline int push_level(lua_State* lua, const Fanout& storm) {
    lua_newtable(lua);
    int lamp = 0;
    for (const double threshold : storm.thresholds) {
        lua_pushnumber(lua, threshold);
        lua_rawseti(lua, -2, ++lamp);
    }
    return 1;
}

inline int push_level(lua_State* lua, const Chain& storm) {
    lua_pushinteger(lua, storm.relays);
    return 1;
}

inline int push_level(lua_State* lua, const Text& storm) {
    lua_pushinteger(lua, storm.players);
    lua_pushlstring(lua, Text::names[0].data(), Text::names[0].size());
    return 2;
}

/// Runs a script, and then its global `function`. The handlers which that returns stay on the
/// stack, from index 1 on, where they are quicker to fetch than from the registry.
inline void start(lua_State* lua, const char* script, const char* function, const auto& storm) {
    luaL_openlibs(lua);
    run_file(lua, script);
    lua_getglobal(lua, function);
    const int arguments = push_level(lua, storm);
    check(lua, lua_pcall(lua, arguments, LUA_MULTRET, 0));
}

}  // namespace lw::bench
