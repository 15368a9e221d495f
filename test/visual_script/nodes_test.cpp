// Each node type, run on AngelScript.

#include <set>

#include "builder.hpp"
#include "support/matchers.hpp"

namespace lw::test {
namespace {

struct NodeCase {
    std::string type;
    std::function<void(Builder&)> build;
    std::string log;
    std::string steps = {};
    std::string level = {};
};

NodeCase value_case(const std::string& type, const std::vector<In>& inputs,
                    const std::string& shown) {
    return {type, [=](Builder& g) { g.show(g.start(), g.add(type, inputs)); }, "print=" + shown};
}

/// `shown` has a T or an F for 1 against 2, 2 against 2, and 3 against 2.
NodeCase comparison_case(const std::string& type, std::string_view shown) {
    std::string log;
    for (const char truth : shown) log += truth == 'T' ? " print=true" : " print=false";
    const auto build = [=](Builder& g) {
        for (const double left : {1, 2, 3}) g.show(g.start(), g.add(type, {left, 2.0}));
    };
    return {type, build, log.substr(1)};
}

NodeCase getter_case(const std::string& type, const std::string& shown) {
    return {type, [=](Builder& g) { g.show(g.start(), g.add(type, {g.add("GetSelf")})); },
            "print=" + shown};
}

NodeCase setter_case(const std::string& type, const In& value, const std::string& expectation) {
    const auto build = [=](Builder& g) {
        g.say(g.add(type, {g.start(), g.add("GetSelf"), value}), "next");
    };
    return {type, build, "print=next", "expect @Hero." + expectation};
}

NodeCase event_case(const std::string& type, const std::string& step, const std::string& shown) {
    const auto build = [=](Builder& g) {
        const Out event = g.add(type);
        g.show(event, event[1]);
    };
    return {type, build, "print=" + shown, step};
}

NodeCase key_case(const std::string& type, const std::string& log) {
    return {
        type, [=](Builder& g) { g.show(g.add("OnUpdate"), g.named(type, "W")); }, log,
        "send @S::key_down A\ntick 1\nsend @S::key_down W\ntick 1 2\nsend @S::key_up W\ntick 1"};
}

/// A hundred rolls stay within the range, and reach into both of its halves.
NodeCase dice_case(const std::string& type, const std::vector<In>& inputs, double low,
                   double high) {
    const auto build = [=](Builder& g) {
        g.script.variables = {{"least", PinKind::number, "1000"},
                              {"most", PinKind::number, "-1000"},
                              {"roll", PinKind::number}};
        const Out loop = g.add("ForLoop", {g.start(), 0, 100});
        Out next = g.set(loop, "roll", g.add(type, inputs));
        next = g.set(next, "least", g.add("Clamp", {g.get("roll"), -1000.0, g.get("least")}));
        g.set(next, "most", g.add("Clamp", {g.get("roll"), g.get("most"), 1000.0}));
        const double middle = (low + high) / 2;
        next = g.show(loop[2], g.add("GreaterEqual", {g.get("least"), low}));
        next = g.show(next, g.add("Less", {g.get("least"), middle}));
        next = g.show(next, g.add("Greater", {g.get("most"), middle}));
        g.show(next, g.add("LessEqual", {g.get("most"), high}));
    };
    return {type, build, "print=true print=true print=true print=true"};
}

std::vector<NodeCase> event_cases() {
    return {
        {"OnStart", [](Builder& g) { g.say(g.start(), "once"); }, "print=once", "tick 1 3"},
        event_case("OnUpdate", "tick 0.25", "0.25"),
        event_case("OnTriggerEnter", "send @S::trigger_exit @Hero\nsend @S::trigger_enter @Orc",
                   "Orc"),
        event_case("OnTriggerExit", "send @S::trigger_exit @Hero\nsend @S::collision @Orc", "Hero"),
        event_case("OnCollision", "send @S::trigger_enter @Hero\nsend @S::collision @Orc", "Orc"),
        event_case("OnDamaged", "send @S::damaged 7.5", "7.5"),
        {"OnKeyPress", [](Builder& g) { g.say(g.add("OnKeyPress"), "jump"); }, "print=jump",
         "send @S::key_down W\ntick 1\nsend @S::key_down Space\nsend @S::key_up Space\ntick 1 3"},
        {"OnCustomEvent",
         [](Builder& g) {
             g.script.custom_events = {
                 {"Aim",
                  {{"at", PinKind::vector}, {"n", PinKind::integer}, {"why", PinKind::text}}}};
             const Out event = g.named("OnCustomEvent", "Aim");
             g.show(g.show(g.show(event, event[1]), g.get("n")), event[3]);
         },
         "print=1,2,3 print=4 print=a,b", "send @S::Aim \"1,2,3,4,a,b\""},
        {"DefineCustomEvent",
         [](Builder& g) { g.say(g.named("DefineCustomEvent", "Ring"), "dong"); }, "print=dong",
         "send @S::Ring"},
    };
}

std::vector<NodeCase> flow_cases() {
    return {
        {"Branch",
         [](Builder& g) {
             const Out event = g.add("OnDamaged");
             const Out outer = g.add("Branch", {event, g.add("Less", {event[1], 1.0})});
             const Out inner = g.add("Branch", {outer[1], g.add("Less", {event[1], 2.0})});
             g.say(outer, "a");
             g.say(inner, "b");
             g.say(inner[1], "c");
         },
         "print=c print=a print=b", "send @S::damaged 2\nsend @S::damaged 0\nsend @S::damaged 1"},
        {"Sequence",
         [](Builder& g) {
             const Out sequence = g.add("Sequence", {g.start()});
             g.script.nodes.back().outputs.resize(4);
             g.say(sequence[3], "c");
             g.say(g.say(sequence, "a"), "b");
         },
         "print=a print=b print=c"},
        {"ForLoop",
         [](Builder& g) {
             g.script.variables = {{"last", PinKind::integer, "4"}};
             const Out loop = g.add("ForLoop", {g.start(), 2, g.get("last")});
             g.show(g.set(loop, "last", 0), loop[1]);
             g.say(loop[2], "done");
         },
         "print=2 print=3 print=done"},
        {"DoNothing", [](Builder& g) { g.say(g.add("DoNothing", {g.start()}), "on"); }, "print=on"},
        {"CallFunction",
         [](Builder& g) {
             g.define({"factorial", PinKind::integer, {{"n", PinKind::integer}}});
             const Out test = g.add("Branch", {Out(), g.add("Less", {g.get("n"), 2.0})});
             g.add("ReturnValue", {test, 1});
             const Out rest = g.add("CallFunction", {test[1], g.add("Subtract", {g.get("n"), 1.0})},
                                    "factorial");
             g.add("ReturnValue", {rest, g.add("Multiply", {rest[1], g.get("n")})});
             g.function = nullptr;
             g.say(g.named("DefineCustomEvent", "Done"), "raised");
             const Out call = g.add("CallFunction", {g.start(), 5}, "factorial");
             g.add("CallFunction", {g.show(call, call[1])}, "OnDone");
         },
         "print=120 print=raised"},
        {"ReturnValue",
         [](Builder& g) {
             const Out loop = g.add("ForLoop", {g.start(), 0, 9});
             g.add("ReturnValue", {g.show(loop, loop[1])});
             g.say(loop[2], "never");
             g.say(g.start(), "other");
         },
         "print=0 print=other"},
        {"GetVariable",
         [](Builder& g) {
             g.script.variables = {
                 {"a", PinKind::truth, "true"},  {"b", PinKind::integer, "-2147483648"},
                 {"c", PinKind::number, "-.5f"}, {"d", PinKind::text, R"("a\"b")"},
                 {"e", PinKind::vector},         {"f", PinKind::entity}};
             for (const char* name : {"a", "b", "c", "d", "e", "f"}) g.show(g.start(), g.get(name));
         },
         "print=true print=-2147483648 print=-0.5 print=a\"b print=0,0,0 print="},
        {"SetVariable",
         [](Builder& g) {
             g.script.variables = {{"n", PinKind::number, "1"}};
             const Out twice = g.add("Multiply", {g.get("n"), 2.0});
             g.show(g.set(g.set(g.start(), "n", twice), "n", twice), twice);
         },
         "print=8"},
        {"Comment",
         [](Builder& g) {
             g.named("Comment", "print(\"no\");");
             g.say(g.start(), "yes");
         },
         "print=yes"},
    };
}

std::vector<NodeCase> world_cases() {
    return {
        getter_case("GetPosition", "1,2,3"),
        getter_case("GetRotation", "4,5,6"),
        getter_case("GetHealth", "70"),
        getter_case("GetSpeed", "2.5"),
        value_case("GetSelf", {}, "Hero"),
        {"GetEntityByName",
         [](Builder& g) {
             g.show(g.start(), g.add("GetHealth", {g.named("GetEntityByName", "Orc")}));
         },
         "print=9"},
        key_case("GetKey", "print=false print=true print=true print=false"),
        key_case("GetKeyDown", "print=false print=true print=false print=false"),
        {"GetDeltaTime", [](Builder& g) { g.show(g.add("OnUpdate"), g.add("GetDeltaTime")); },
         "print=0.5 print=2", "tick 0.5\ntick 2"},
        setter_case("SetPosition", {0.1F, -2, 0}, "position \"0.1,-2,0\""),
        setter_case("SetRotation", {0, 90, 0}, "rotation \"0,90,0\""),
        setter_case("ApplyForce", {0, 10, 0}, "force \"0,10,0\""),
        setter_case("SetHealth", 12.5, "health 12.5"),
        {"PlaySound", [](Builder& g) { g.add("PlaySound", {g.start()}, "bell"); }, "sound=bell"},
        {"PlayAnimation", [](Builder& g) { g.add("PlayAnimation", {g.start()}, "bow"); },
         "animation=bow"},
        {"FireEvent", [](Builder& g) { g.add("FireEvent", {g.start()}, "level up"); }, "fired=1",
         "", R"(<script>@Log::fired <- @S."level up"</script>)"},
        {"SpawnEntity",
         [](Builder& g) {
             const Out spawn = g.add("SpawnEntity", {g.start()}, "Wasp");
             const Out moved = g.add("SetPosition", {spawn, spawn[1], {7, 8, 9}});
             g.show(g.show(moved, spawn[1]), g.add("GetPosition", {spawn[1]}));
         },
         "print=Wasp#1 print=7,8,9", "expect @\"Wasp#1/Body\".x 7"},
        {"DestroyEntity",
         [](Builder& g) {
             const Out orc = g.named("GetEntityByName", "Orc");
             g.show(g.add("DestroyEntity", {g.add("OnDamaged"), orc}), g.add("GetHealth", {orc}));
         },
         "print=0", "send @S::damaged 1\nexpect @Orcs.count 0",
         R"(<group name="Orcs" members="Orc"/>)"},
        {"PrintMessage", [](Builder& g) { g.say(g.start(), "héllo"); }, "print=héllo"},
    };
}

std::vector<NodeCase> value_cases() {
    const auto truth_table = [](const std::string& type) {
        return [type](Builder& g) {
            for (const int row : {0, 1, 2, 3})
                g.show(g.start(), g.add(type, {row > 1, row % 2 == 1}));
        };
    };
    return {
        value_case("Add", {1.5, 2.0}, "3.5"),
        value_case("Subtract", {1.5, -2.0}, "3.5"),
        value_case("Multiply", {1.5, 3.0}, "4.5"),
        value_case("Divide", {7.0, 0.0}, "0"),
        {"Divide",
         [](Builder& g) {
             g.script.variables = {{"a", PinKind::integer, "7"}, {"b", PinKind::integer, "2"}};
             g.show(g.show(g.start(), g.add("Divide", {g.get("a"), g.get("b")})),
                    g.add("Divide", {g.get("a"), 4.0}));
         },
         "print=3.5 print=1.75"},
        value_case("Negate", {-4.0}, "4"),
        value_case("Abs", {-4.5}, "4.5"),
        value_case("Lerp", {10.0, 20.0, 0.25}, "12.5"),
        value_case("Clamp", {5.0, 1.0, 3.0}, "3"),
        value_case("Clamp", {-5.0, 1.0, 3.0}, "1"),
        dice_case("Random", {}, 0, 1),
        dice_case("RandomRange", {-8.0, -4.0}, -8, -4),
        value_case("ToInt", {-2.9}, "-2"),
        {"ToInt",
         [](Builder& g) {
             const Out infinity = g.add("Multiply", {1e30, 1e30});
             g.show(g.start(), g.add("ToInt", {g.add("Subtract", {infinity, infinity})}));
         },
         "print=0"},
        value_case("ToInt", {3e9}, "2147483647"),
        value_case("Normalize", {{0, 3, 4}}, "0,0.6,0.8"),
        value_case("Normalize", {{0, 1e30F, 0}}, "0,1,0"),
        value_case("Normalize", {{0, 0, 1e-30F}}, "0,0,1"),
        value_case("Normalize", {{0, 0, 0}}, "0,0,0"),
        value_case("DotProduct", {{1, 2, 3}, {4, 5, 6}}, "32"),
        value_case("Distance", {{1, 1, 1}, {3, 4, 7}}, "7"),
        value_case("MakeVector3", {1.0, 2.0, 3.0}, "1,2,3"),
        {"BreakVector3",
         [](Builder& g) {
             const Out parts = g.add("BreakVector3", {{7, 8, 9}});
             g.show(g.show(g.show(g.start(), parts[2]), parts[1]), parts);
         },
         "print=9 print=8 print=7"},
        {"AppendString",
         [](Builder& g) {
             g.show(g.start(), g.add("AppendString", {"sum ", g.add("Add", {1.0, 2.0})}));
         },
         "print=sum 3"},
        {"And", truth_table("And"), "print=false print=false print=false print=true"},
        {"Or", truth_table("Or"), "print=false print=true print=true print=true"},
        value_case("Not", {true}, "false"),
        comparison_case("Equal", "FTF"),
        comparison_case("NotEqual", "TFT"),
        comparison_case("Greater", "FFT"),
        comparison_case("Less", "TFF"),
        comparison_case("GreaterEqual", "FTT"),
        comparison_case("LessEqual", "TTF"),
        value_case("Select", {true, 1.0, 2.0}, "1"),
        {"Select",
         [](Builder& g) {
             const Out chosen = g.add("Select", {false, "yes", "no"});
             Script::Node& node = g.script.nodes.back();
             node.inputs[1].kind = node.inputs[2].kind = node.outputs[0].kind = PinKind::text;
             g.show(g.start(), chosen);
         },
         "print=no"},
        value_case("ConstFloat", {1e20}, "1e+20"),
        value_case("ConstInt", {16777217}, "16777217"),
        value_case("ConstBool", {true}, "true"),
        value_case("ConstString", {"text"}, "text"),
        value_case("ConstVector3", {{1, -2, 0.5}}, "1,-2,0.5"),
    };
}

void check_node(const NodeCase& tried, bool debug) {
    SCOPED_TRACE(tried.type + (debug ? " in debug mode" : ""));
    Builder graph;
    tried.build(graph);
    EXPECT_THAT(graph.text(), testing::HasSubstr('"' + tried.type + '"'));
    ScriptStage stage(graph, tried.level, debug);
    EXPECT_EQ(stage.after(tried.steps), tried.log) << graph.compiled();
    for (const Diagnostic& found : stage.diagnostics) ADD_FAILURE() << render(found);
}

TEST(VisualScriptNodes, EachDoesWhatTheManualSays) {
    const std::string manual = read_file(source_path("docs/visual-scripts.md"));
    std::set<std::string> types;
    for (const auto& cases : {event_cases(), flow_cases(), world_cases(), value_cases()}) {
        for (const NodeCase& next : cases) {
            types.insert(next.type);
            EXPECT_THAT(manual, has_match("[|,;] " + next.type + "[ ,;]"));
            check_node(next, false);
            check_node(next, true);
        }
    }
    EXPECT_EQ(types.size(), 69);
}

}  // namespace
}  // namespace lw::test
