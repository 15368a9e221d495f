// The engine's side of lua.lua, and of the levels storms in Lua 5.4.

#include "lua_interpreter.hpp"

namespace lw::bench {
namespace {

LuaState started(const char* function, const auto& storm) {
    LuaState lua = new_interpreter();
    start(lua.get(), LEVELWIRE_PEERS_DIR "/lua.lua", function, storm);
    return lua;
}

Pass pass(const char* function, const auto& storm, auto call) {
    return [state = started(function, storm), &storm, call] {
        lua_State* lua = state.get();
        for (const auto& event : storm.events) call(lua, event);
    };
}

Pass wire(const Doors& storm) {
    return pass("doors", storm, [](lua_State* lua, Doors::Event event) {
        lua_pushvalue(lua, 1 + static_cast<int>(event.button % 2));
        lua_pushinteger(lua, event.button / 2);
        lua_pushboolean(lua, event.down ? 1 : 0);
        lua_call(lua, 2, 0);
    });
}

Pass wire_each(const Doors& storm) {
    return pass("doors_each", storm, [](lua_State* lua, Doors::Event event) {
        lua_rawgeti(lua, 1, event.button + 1);
        lua_pushboolean(lua, event.down ? 1 : 0);
        lua_call(lua, 1, 0);
    });
}

Pass wire(const Damage& storm) {
    return pass("damage", storm, [](lua_State* lua, const Damage::Event& event) {
        lua_rawgeti(lua, 1 + event.channel, event.player + 1);
        lua_pushnumber(lua, event.amount);
        lua_call(lua, 1, 0);
    });
}

Pass wire(const Fanout& storm) {
    return pass("fanout", storm, [](lua_State* lua, double angle) {
        lua_pushvalue(lua, 1);
        lua_pushnumber(lua, angle);
        lua_call(lua, 1, 0);
    });
}

Pass wire(const Chain& storm) {
    return [state = started("chain", storm), &storm] {
        relay_queue.play(storm.events, [lua = state.get()](std::uint32_t relay, double number) {
            lua_rawgeti(lua, 1, relay + 1);
            lua_pushnumber(lua, number);
            lua_call(lua, 1, 0);
        });
    };
}

Pass wire(const Text& storm) {
    return pass("text", storm, [](lua_State* lua, const Text::Event& event) {
        lua_pushvalue(lua, event.name.empty() ? 1 : 2);
        lua_pushinteger(lua, event.player);
        if (event.name.empty()) {
            lua_pushinteger(lua, event.score);
        } else {
            lua_pushlstring(lua, event.name.data(), event.name.size());
        }
        lua_call(lua, 2, 0);
    });
}

Pass wire_lua(const Storm& storm) {
    return std::visit([](const auto& which) { return wire(which); }, storm);
}

Pass wire_level(const LevelStorm& storm) {
    const LuaState lua = new_interpreter();
    luaL_openlibs(lua.get());
    run_file(lua.get(), LEVELWIRE_PEERS_DIR "/dungeon.lua");
    return interpret_level(lua, storm);
}

LuaCompiler make_compiler() {
    const LuaState state = new_lua_state();
    lua_gc(state.get(), LUA_GCSTOP);  // Loading makes next to no garbage.
    return [state](std::string_view source) {
        check(state.get(), luaL_loadbuffer(state.get(), source.data(), source.size(), "level"));
    };
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const LuaModule exported_module{
    wire_lua, wire_each, make_compiler, wire_level, nullptr};

}  // namespace lw::bench
