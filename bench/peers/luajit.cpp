// The engine's side of luajit.lua, and of the levels storms in LuaJIT.

#include "lua_interpreter.hpp"

namespace lw::bench {
namespace {

/// The handlers read their arguments from here through the FFI, which saves a third of the time
/// that it takes to push them. luajit.lua declares the same struct.
struct Arguments {
    std::int32_t source;
    std::int32_t integer;
    double number;
    const char* characters;
};

class Script {
public:
    Script(const char* function, const auto& storm) {
        share_arguments();
        start(lua_.get(), LEVELWIRE_PEERS_DIR "/luajit.lua", function, storm);
    }

    explicit Script(const LevelStorm& storm) {
        share_arguments();
        luaL_openlibs(lua_.get());
        // A level needs thousands of traces. With the default limits LuaJIT would throw them all
        // away again and again. The low thresholds have it compile them while the storm warms up.
        run_text(lua_.get(),
                 "jit.opt.start('maxtrace=65000', 'maxside=1000', 'sizemcode=1024', "
                 "'maxmcode=131072', 'hotloop=4', 'hotexit=2')");
        run_file(lua_.get(), LEVELWIRE_PEERS_DIR "/luajit.lua");
        run_file(lua_.get(), LEVELWIRE_PEERS_DIR "/dungeon_ffi.lua");
        run_text(lua_.get(), level_in_lua(storm, LuaStyle::ffi));
    }

    /// Handlers count from 0, in the order that the script returned them.
    void call(int handler, std::uint32_t source) {
        arguments.source = static_cast<std::int32_t>(source);
        lua_pushvalue(lua_.get(), handler + 1);
        lua_call(lua_.get(), 0, 0);
    }

    /// The script returned one table of handlers.
    void call_in_table(std::uint32_t handler) {
        lua_rawgeti(lua_.get(), 1, static_cast<int>(handler) + 1);
        lua_call(lua_.get(), 0, 0);
    }

    Arguments arguments{};

private:
    void share_arguments() {
        lua_pushlightuserdata(lua_.get(), &arguments);
        lua_setglobal(lua_.get(), "arguments");
    }

    LuaState lua_ = new_lua_state();
};

Pass pass(const char* function, const auto& storm, auto call) {
    return [owned = std::make_shared<Script>(function, storm), &storm, call] {
        Script& script = *owned;
        for (const auto& event : storm.events) call(script, event);
    };
}

Pass wire(const Doors& storm) {
    return pass("doors", storm, [](Script& script, Doors::Event event) {
        script.arguments.integer = event.down ? 1 : 0;
        script.call(0, event.button);
    });
}

Pass wire_each(const Doors& storm) {
    return pass("doors_each", storm, [](Script& script, Doors::Event event) {
        script.arguments.integer = event.down ? 1 : 0;
        script.call_in_table(event.button);
    });
}

Pass wire(const Damage& storm) {
    return pass("damage", storm, [](Script& script, const Damage::Event& event) {
        script.arguments.number = event.amount;
        script.call(event.channel, event.player);
    });
}

Pass wire(const Fanout& storm) {
    return pass("fanout", storm, [](Script& script, double angle) {
        script.arguments.number = angle;
        script.call(0, 0);
    });
}

Pass wire(const Chain& storm) {
    return [owned = std::make_shared<Script>("chain", storm), &storm] {
        relay_queue.play(storm.events, [&script = *owned](std::uint32_t relay, double number) {
            script.arguments.number = number;
            script.call(0, relay);
        });
    };
}

Pass wire(const Text& storm) {
    return pass("text", storm, [](Script& script, const Text::Event& event) {
        if (event.name.empty()) {
            script.arguments.integer = event.score;
            script.call(0, event.player);
        } else {
            script.arguments.characters = event.name.data();
            script.arguments.integer = static_cast<std::int32_t>(event.name.size());
            script.call(1, event.player);
        }
    });
}

Pass wire_luajit(const Storm& storm) {
    return std::visit([](const auto& which) { return wire(which); }, storm);
}

Pass wire_level(const LevelStorm& storm) {
    return [owned = std::make_shared<Script>(storm), engine = PeerEngine(storm)]() mutable {
        engine.play([&script = *owned](const LevelEvent& event) {
            // Writing both is cheaper than a branch on the kind of event.
            script.arguments.integer = static_cast<std::int32_t>(event.payload);
            script.arguments.number = event.payload;
            script.call_in_table(event.output);
        });
    };
}

Pass wire_level_interpreted(const LevelStorm& storm) {
    const LuaState lua = new_interpreter();
    luaL_openlibs(lua.get());
    run_text(lua.get(), "jit.off()");
    run_file(lua.get(), LEVELWIRE_PEERS_DIR "/dungeon.lua");
    return interpret_level(lua, storm);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const LuaModule exported_module{
    wire_luajit, wire_each, nullptr, wire_level, wire_level_interpreted};

}  // namespace lw::bench
