// The engine's side of angelscript.as.

#include <angelscript.h>
#include <angelscript/scriptstdstring.h>
#include <fmt/format.h>

#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "implementations.hpp"
#include "sink.hpp"

namespace lw::bench {
namespace {

using namespace AngelScript;

struct Door {
    std::uint32_t number = 0;
    bool a = false;
    bool b = false;
};

struct Fighter {
    std::uint32_t number = 0;
    bool has_product = false;
    double boost = 0;
    double armor = 0;
    double product = 0;
};

struct Scorer {
    std::uint32_t number = 0;
    std::int32_t score = 0;
    std::string prefix = std::string(Text::names[0]) + " has ";
};

template <class Record>
std::vector<Record> numbered(std::uint32_t count) {
    std::vector<Record> records(count);
    for (std::uint32_t n = 0; n < count; ++n) records[n].number = n;
    return records;
}

// These use the generic calling convention, which is quicker than the native one.

template <void (*Take)(std::uint32_t, double)>
void take_number(asIScriptGeneric* call) {
    Take(call->GetArgDWord(0), call->GetArgDouble(1));
}

void take_truth(asIScriptGeneric* call) {
    sink_truth(call->GetArgDWord(0), call->GetArgByte(1) != 0);
}

std::string& text_argument(asIScriptGeneric* call, asUINT n) {
    return *static_cast<std::string*>(call->GetArgAddress(n));
}

void take_text(asIScriptGeneric* call) { sink(call->GetArgDWord(0), text_argument(call, 1)); }

/// The string add-on's `text + number` goes through a stream, and takes three times as long.
void join(asIScriptGeneric* call) {
    const fmt::format_int digits(static_cast<std::int32_t>(call->GetArgDWord(2)));
    text_argument(call, 0).assign(text_argument(call, 1)).append(digits.data(), digits.size());
}

/// A function with a context of its own, since preparing the same function again is cheap.
class Handler {
public:
    explicit Handler(asIScriptFunction* function)
        : function_(function),
          context_(function->GetEngine()->CreateContext(),
                   [](asIScriptContext* context) { context->Release(); }) {}

    void operator()(auto... arguments) const {
        context_->Prepare(function_);
        [[maybe_unused]] asUINT n = 0;
        (set(n++, arguments), ...);
        context_->Execute();
    }

private:
    void set(asUINT n, bool truth) const { context_->SetArgByte(n, truth ? 1 : 0); }
    void set(asUINT n, std::int32_t integer) const { context_->SetArgDWord(n, integer); }
    void set(asUINT n, double number) const { context_->SetArgDouble(n, number); }
    void set(asUINT n, void* record) const { context_->SetArgAddress(n, record); }

    asIScriptFunction* function_;
    std::shared_ptr<asIScriptContext> context_;
};

class Script {
public:
    explicit Script(const std::vector<double>& thresholds = {}) {
        engine_->SetMessageCallback(asFUNCTION(note), &messages_, asCALL_CDECL);
        engine_->SetEngineProperty(asEP_BUILD_WITHOUT_LINE_CUES, 1);
        engine_->SetEngineProperty(asEP_AUTO_GARBAGE_COLLECT, 0);
        engine_->SetEngineProperty(asEP_ALLOW_UNSAFE_REFERENCES, 1);  // Passes without copying.
        RegisterStdString(engine_.get());
        register_functions();
        register_state();

        std::ostringstream source;
        source << std::ifstream(LEVELWIRE_PEERS_DIR "/angelscript.as").rdbuf();
        source << "void test_lamps(double angle, double low, double high) {\n";
        for (std::size_t lamp = 0; lamp < thresholds.size(); ++lamp) {
            source << fmt::format("if (high > {0}) if (low <= {0}) sink_truth({1}, angle > {0});\n",
                                  thresholds[lamp], lamp);
        }
        source << "}\n";
        module_->AddScriptSection("angelscript.as", source.str().c_str());
        if (module_->Build() < 0) throw std::runtime_error(messages_);
    }

    [[nodiscard]] Handler handler(const char* name) const {
        return Handler(module_->GetFunctionByName(name));
    }

    // Globals of the script. For the chain they are quicker than arguments.
    std::uint32_t last_relay = 0;
    std::uint32_t relay = 0;
    double relayed = 0;

private:
    static void note(const asSMessageInfo* info, std::string* messages) {
        *messages += fmt::format("{}:{}: {}\n", info->section, info->row, info->message);
    }

    void register_functions() {
        const auto add = [&](const char* declaration, asGENFUNC_t function) {
            engine_->RegisterGlobalFunction(declaration, asFUNCTION(function), asCALL_GENERIC);
        };
        add("void sink_truth(uint, bool)", take_truth);
        add("void sink_number(uint, double)", take_number<sink_number>);
        add("void sink_text(uint, const string&)", take_text);
        add("void relay_in(uint, double)", take_number<relay_in>);
        add("void join(string&, const string&, int)", join);
    }

    void register_state() {
        using Fields = std::initializer_list<std::pair<const char*, int>>;
        const auto add = [&](const char* record, Fields fields) {
            engine_->RegisterObjectType(record, 0, asOBJ_REF | asOBJ_NOCOUNT);
            for (const auto& [field, offset] : fields) {
                engine_->RegisterObjectProperty(record, field, offset);
            }
        };
        add("Door", {{"uint number", offsetof(Door, number)},
                     {"bool a", offsetof(Door, a)},
                     {"bool b", offsetof(Door, b)}});
        add("Fighter", {{"uint number", offsetof(Fighter, number)},
                        {"bool has_product", offsetof(Fighter, has_product)},
                        {"double boost", offsetof(Fighter, boost)},
                        {"double armor", offsetof(Fighter, armor)},
                        {"double product", offsetof(Fighter, product)}});
        add("Scorer", {{"uint number", offsetof(Scorer, number)},
                       {"int score", offsetof(Scorer, score)},
                       {"string prefix", offsetof(Scorer, prefix)}});
        engine_->RegisterGlobalProperty("uint last_relay", &last_relay);
        engine_->RegisterGlobalProperty("uint relay", &relay);
        engine_->RegisterGlobalProperty("double relayed", &relayed);
    }

    std::string messages_;
    std::shared_ptr<asIScriptEngine> engine_{
        asCreateScriptEngine(), [](asIScriptEngine* engine) { engine->ShutDownAndRelease(); }};
    asIScriptModule* module_ = engine_->GetModule("storms", asGM_ALWAYS_CREATE);
};

/// Keeps the script until the handlers in `play` have gone.
struct ScriptedPass {
    std::shared_ptr<Script> script;
    Pass play;

    void operator()() const { play(); }
};

Pass wire(const Doors& storm) {
    const auto script = std::make_shared<Script>();
    const std::array on_button = {script->handler("on_button_a"), script->handler("on_button_b")};
    auto play = [&storm, on_button, doors = numbered<Door>(storm.doors)]() mutable {
        for (const auto [button, down] : storm.events) {
            on_button[button % 2](&doors[button / 2], down);
        }
    };
    return ScriptedPass{script, std::move(play)};
}

Pass wire(const Damage& storm) {
    const auto script = std::make_shared<Script>();
    const std::array on = {script->handler("on_hit"), script->handler("on_boost"),
                           script->handler("on_armor")};
    auto play = [&storm, on, players = numbered<Fighter>(storm.players)]() mutable {
        for (const auto& [player, channel, amount] : storm.events) {
            on[channel](&players[player], amount);
        }
    };
    return ScriptedPass{script, std::move(play)};
}

Pass wire(const Fanout& storm) {
    const auto script = std::make_shared<Script>(storm.thresholds);
    const auto play = [&storm, on_angle = script->handler("on_angle")] {
        for (const double angle : storm.events) on_angle(angle);
    };
    return ScriptedPass{script, play};
}

Pass wire(const Chain& storm) {
    const auto script = std::make_shared<Script>();
    script->last_relay = storm.relays;
    const auto play = [&storm, &globals = *script, on_out = script->handler("on_relay_out")] {
        relay_queue.play(storm.events, [&](std::uint32_t relay, double number) {
            globals.relay = relay;
            globals.relayed = number;
            on_out();
        });
    };
    return ScriptedPass{script, play};
}

Pass wire(const Text& storm) {
    const auto script = std::make_shared<Script>();
    auto play = [&storm, on_score = script->handler("on_score"),
                 on_name = script->handler("on_name"),
                 players = numbered<Scorer>(storm.players)]() mutable {
        std::string name;
        for (const Text::Event& event : storm.events) {
            if (event.name.empty()) {
                on_score(&players[event.player], event.score);
            } else {
                on_name(&players[event.player], &name.assign(event.name));
            }
        }
    };
    return ScriptedPass{script, std::move(play)};
}

}  // namespace

Pass wire_angelscript(const Storm& storm) {
    return std::visit([](const auto& which) { return wire(which); }, storm);
}

}  // namespace lw::bench
