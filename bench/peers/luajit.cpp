// The engine's side of luajit.lua.

#include "lua_script.hpp"
#include "sink.hpp"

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
        lua_pushlightuserdata(lua_.get(), &arguments);
        lua_setglobal(lua_.get(), "arguments");
        start(lua_.get(), LEVELWIRE_PEERS_DIR "/luajit.lua", function, storm);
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

}  // namespace

extern "C"
    [[gnu::visibility("default")]] const LuaModule exported_module{wire_luajit, wire_each, nullptr};

}  // namespace lw::bench
