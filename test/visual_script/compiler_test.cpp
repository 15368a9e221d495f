#include <fmt/format.h>

#include <random>

#include "builder.hpp"
#include "support/matchers.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(VisualScriptCompiler, WritesWhatAPersonWould) {
    Builder g;
    g.script.variables = {{"score", PinKind::number, "1"}};
    const Out event = g.add("OnCollision");
    const Out parts = g.add("BreakVector3", {g.add("GetPosition", {event[1]})});
    const Out low = g.add("Branch", {event, g.add("Less", {parts[1], g.add("Negate", {parts})})});
    const Out loop = g.add("ForLoop", {low, 0, 3});
    g.set(loop, "score", g.add("Subtract", {g.get("score"), g.add("Subtract", {loop[1], 1.0})}));
    g.say(g.add("Branch", {low[1], g.add("Or", {g.add("GetKey"), false})})[1], "no");
    EXPECT_EQ(g.compiled(), R"(class Test {
    uint selfEntity = 0;
    float score = 1.0f;

    void OnCollision(uint other) {
        Vector3 position = getPosition(other);
        if (position.y < -position.x) {
            for (int i = 0; i < 3; ++i) {
                score -= (float(i) - 1.0f);
            }
        } else if (!(getKey("Space") || false)) {
            print("no");
        }
    }
}
)");
}

TEST(VisualScriptCompiler, RefusesWhatCannotRun) {
    using Build = std::function<void(Builder&)>;
    for (const auto& [build, message] : std::vector<std::pair<Build, std::string>>{
             {[](Builder& g) { g.say(g.say(Out{2}, "a"), "b"); },
              "`PrintMessage` 1 is on a cycle of execution"},
             {[](Builder& g) {
                  g.define({"f"});
                  g.say(g.say(Out{2}, "a"), "b");
              },
              "functions[0].nodes[0]: `PrintMessage` 1 is on a cycle"},
             {[](Builder& g) { g.add("Abs", {g.add("Abs", {Out{2}})}); },
              "`Abs` 1 is on a cycle of data"},
             {[](Builder& g) { g.show(g.start(), g.add("GetDeltaTime")); },
              "which only OnUpdate and OnKeyPress have"},
             {[](Builder& g) { g.show(g.start(), g.add("OnDamaged")[1]); },
              "but runs for `OnStart`"},
             {[](Builder& g) {
                  const Out loop = g.add("ForLoop", {g.start()});
                  g.show(loop[2], loop[1]);
              },
              "needs a value of `ForLoop` 2, but is not in its body"},
             {[](Builder& g) {
                  const Out spawn = g.add("SpawnEntity", {g.start()}, "Wasp");
                  g.show(g.start(), spawn[1]);
              },
              "which has not run before it"},
             {[](Builder& g) {
                  const Out branch = g.add("Branch", {g.start()});
                  g.show(branch[1], g.add("SpawnEntity", {branch}, "Wasp")[1]);
              },
              "which has not run before it"},
             {[](Builder& g) {
                  g.script.custom_events = {{"Hit", {{"by", PinKind::entity}}}};
                  g.show(g.start(), g.get("by"));
              },
              "names `by`, which is no parameter of `OnStart`"}}) {
        Builder graph;
        build(graph);
        EXPECT_THAT(graph.compiled(), HasSubstr(message));
    }
}

TEST(VisualScriptCompiler, HasLimitsToDepth) {
    const auto nested = [](int flow, int data) {
        Builder g;
        Out next = g.start();
        Out value = g.add("ConstFloat", {1.0});
        for (int count = 0; count < flow; ++count) next = g.add("Branch", {next, true});
        for (int count = 2; count < data; ++count) value = g.add("Negate", {value});
        g.show(next, value);
        return g;
    };
    EXPECT_EQ(ScriptStage(nested(64, 256)).after(), "print=1");
    EXPECT_THAT(nested(65, 2).compiled(), HasSubstr("nested deeper than the limit of 64"));
    EXPECT_THAT(nested(0, 257).compiled(), HasSubstr("longer than the limit of 256"));
}

TEST(VisualScriptCompiler, KeepsWithinWhatAngelScriptCanAddress) {
    const auto chain = [](int calls, bool are_read) {
        Builder g;
        g.define({"word", PinKind::text});
        g.function = nullptr;
        Out next = g.start();
        for (int count = 0; count < calls; ++count) {
            next = g.add("CallFunction", {next}, "word");
            if (are_read) next = g.add("PrintMessage", {next, next[1]});
        }
        g.say(next, "end");
        return g;
    };
    EXPECT_EQ(ScriptStage(chain(4200, false)).after(), "print=end");
    EXPECT_THAT(ScriptStage(chain(1024, true)).after(), testing::EndsWith("print=end"));
    EXPECT_THAT(chain(1025, true).compiled(),
                HasSubstr("more values at once than the limit of 1024"));

    Builder g;
    for (int count = 0; count < 769; ++count) {
        const Out text = g.add("ConstString", {std::string(300, 'a')});
        g.show(g.show(g.start(), text), text);
    }
    EXPECT_THAT(g.compiled(), HasSubstr("limit is 768 such large formulas"));
}

TEST(VisualScriptCompiler, KeepsAResultFromInsideABranch) {
    Builder g;
    const Out event = g.add("OnDamaged");
    const Out sequence = g.add("Sequence", {event});
    const Out branch = g.add("Branch", {sequence, g.add("Greater", {event[1], 0.0})});
    g.show(sequence[1], g.add("SpawnEntity", {branch}, "Wasp")[1]);
    EXPECT_EQ(ScriptStage(g).after("send @S::damaged 1\nsend @S::damaged 0"),
              "print=Wasp#1 print=");
}

TEST(VisualScriptCompiler, PassesTextByValue) {
    Builder g;
    g.script.variables = {{"kept", PinKind::text, R"("old")"}};
    g.define({"change", PinKind::execution, {{"a", PinKind::text}, {"b", PinKind::text}}});
    g.show(g.show(g.set(g.set(Out(), "kept", "new"), "a", "own"), g.get("a")), g.get("b"));
    g.function = nullptr;
    g.show(g.add("CallFunction", {g.start(), g.get("kept"), g.get("kept")}, "change"),
           g.get("kept"));
    EXPECT_EQ(ScriptStage(g).after(), "print=own print=old print=new");
}

TEST(VisualScriptCompiler, GivesEachChainOfAnEventTheArgumentsAsSent) {
    Builder g;
    g.script.custom_events = {{"Hit", {{"n", PinKind::integer}, {"by", PinKind::text}}}};
    g.show(g.set(g.set(g.named("OnCustomEvent", "Hit"), "n", 99), "by", "me"), g.get("n"));
    const Out second = g.named("OnCustomEvent", "Hit");
    g.show(g.show(second, second[1]), g.get("by"));
    EXPECT_EQ(ScriptStage(g).after(R"(send @S::Hit "5,orc")"), "print=99 print=5 print=orc");
}

TEST(VisualScriptCompiler, HasALimitToTheLoopsOfAMethod) {
    Builder g;
    for (int count = 0; count < 256; ++count) g.add("ForLoop", {g.start()});
    g.say(g.add("ForLoop", {g.add("OnUpdate"), 0, 1}), "on");
    EXPECT_EQ(ScriptStage(g).after("tick 1"), "print=on");
    g.add("ForLoop", {g.start()});
    EXPECT_THAT(g.compiled(), HasSubstr("past the limit of 256 loops in one method"));
}

TEST(VisualScriptCompiler, WarnsOfTheStartOfAChainThatNothingLeadsTo) {
    Builder g;
    g.say(g.say(Out(), "forgotten"), "too");
    g.say(g.start(), "on");
    ScriptStage stage(g, "", true);
    EXPECT_EQ(stage.after(), "print=on");
    ASSERT_EQ(stage.diagnostics.size(), 1);
    EXPECT_EQ(stage.diagnostics[0].message,
              "nodes[0]: `PrintMessage` 1 never runs: nothing leads to it");
}

TEST(VisualScriptBuilder, CopiesANodeOfItsOwnGraph) {
    Script script{"Test"};
    script.add_node("OnKeyPress", "E");
    for (int count = 0; count < 4; ++count)
        script.add_node(script.nodes[0].type, script.nodes[0].properties.begin()->second);
    EXPECT_EQ(script.nodes.back().outputs.size(), 1);
    EXPECT_EQ(script.nodes.back().properties, script.nodes.front().properties);
}

TEST(VisualScriptCompiler, LeavesTextAsText) {
    const std::string text = std::string(
        "\"); print(\"in\"); //\\\n*/ \"\"\" {0} {p}\r\x01"
        "1\0é",
        42);
    Builder g;
    g.script.description = "a\n} class B {\r} class C {\xE2\x80\xA8*/";
    g.script.variables = {{"s", PinKind::text, R"("\"); print(\"in\\")"}};
    g.named("Comment", "\nclass D {}");
    g.show(g.add("PlaySound", {g.say(g.start(), text)}, text), g.get("s"));
    EXPECT_EQ(ScriptStage(g).after(),
              fmt::format("print={0} sound={0} print=\"); print(\"in\\", text));
    EXPECT_THAT(g.compiled(), Not(has_match("(^|[\r\n])(\\} )?class [BCD]")));
}

TEST(VisualScriptCompiler, TakesAnyName) {
    for (const std::string name : {"class", "int", "print", "dt", "selfEntity", "Update", "string",
                                   "divide", "Test", "i", "opAssign"}) {
        Builder g;
        g.script.class_name = name;
        g.script.variables = {{name, PinKind::number, "8"}};
        g.script.custom_events = {{"Damaged", {{name, PinKind::number}}}};
        g.define({name, PinKind::number, {{name, PinKind::number}}});
        g.add("ReturnValue", {Out(), g.add("Divide", {1.0, g.get(name)})});
        g.function = nullptr;
        g.show(g.named("OnCustomEvent", "Damaged"), g.get(name));
        const Out loop = g.add("ForLoop", {g.add("OnUpdate"), 0, 1});
        const Out call = g.add(
            "CallFunction", {loop, g.add("Multiply", {g.get(name), g.add("GetDeltaTime")})}, name);
        g.show(call, call[1]);
        EXPECT_EQ(ScriptStage(g).after("tick 0.5\nsend @S::damaged 1\nsend @S::Damaged 3"),
                  "print=0.25 print=3")
            << g.compiled();
    }
}

/// Each rung reads both nodes of the one below, and has a statement of its own.
Builder ladder(int rungs, std::string_view foot) {
    Builder g;
    Out next = g.add("OnUpdate");
    Out left = g.add(foot);
    Out right = left;
    for (int rung = 0; rung < rungs; ++rung) {
        const Out blend = g.add("Lerp", {left, right, 0.5});
        right = g.add("Lerp", {right, left, 0.25});
        left = blend;
        next = g.show(next, g.add("Equal", {left, right}));
    }
    return g;
}

TEST(VisualScriptCompiler, StaysLinearHoweverDataIsShared) {
    EXPECT_LT(ladder(200, "Random").compiled().size(), 12 * ladder(20, "Random").compiled().size());
    for (const char* foot : {"Random", "GetDeltaTime"}) {
        ScriptStage stage(ladder(200, foot));
        EXPECT_EQ(stage.after("tick 1") + ' ', repeated("print=true ", 200));
    }

    Builder g;
    const Out long_text = g.add("ConstString", {std::string(10'000, 'a')});
    for (int count = 0; count < 100; ++count) g.show(g.start(), long_text);
    EXPECT_LT(g.compiled().size(), 30'000);
}

/// Formulas over two variables and `dt`, which share their parts at random.
class RandomFormulas {
public:
    explicit RandomFormulas(unsigned seed) : random_(seed) {
        graph.script.variables = {{"a", PinKind::number, "2"}, {"b", PinKind::number, "-3"}};
        outs_ = {graph.get("a"), graph.get("b"), graph.add("GetDeltaTime")};
        while (outs_.size() < 70) add_formula();
        Out next = graph.add("OnUpdate");
        std::vector<float> values{2, -3, 0.5};
        for (int count = 0; count < 30; ++count) {
            values.resize(3);
            for (const auto& [operation, left, right] : formulas_)
                values.push_back(result_of(operation, values[left], values[right]));
            const std::size_t shown = random_() % outs_.size();
            const std::size_t variable = random_() % 2;
            next = graph.show(next, outs_[shown]);
            next = graph.set(next, variable == 0 ? "a" : "b",
                             graph.add("Clamp", {outs_[shown], -4.0, 4.0}));
            expected += std::isnan(values[shown])
                            ? " print=nan"
                            : fmt::format(" print={:g}", values[shown] + 0.0F);
            values[variable] = std::clamp(values[shown], -4.0F, 4.0F);
        }
    }

    Builder graph;
    std::string expected;

private:
    static float result_of(std::size_t operation, float a, float b) {
        return std::array{a + b, a - b, a * b, b == 0 ? 0 : a / b, -a, a < b ? a : b}.at(operation);
    }

    void add_formula() {
        const auto pick = [&] {
            return outs_.size() - 1 - random_() % std::min<std::size_t>(outs_.size(), 9);
        };
        const auto [operation, left, right] =
            formulas_.emplace_back(std::array{random_() % 6, pick(), pick()});
        const Out a = outs_[left];
        const Out b = outs_[right];
        if (operation < 4) {
            outs_.push_back(graph.add(
                std::array{"Add", "Subtract", "Multiply", "Divide"}.at(operation), {a, b}));
        } else {
            outs_.push_back(operation == 4
                                ? graph.add("Negate", {a})
                                : graph.add("Select", {graph.add("Less", {a, b}), a, b}));
        }
    }

    std::mt19937_64 random_;
    std::vector<Out> outs_;
    std::vector<std::array<std::size_t, 3>> formulas_;
};

TEST(VisualScriptCompiler, AgreesWithPlainEvaluation) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        const RandomFormulas formulas(seed);
        ScriptStage stage(formulas.graph, "", seed % 3 == 0);
        ASSERT_EQ(' ' + stage.after("tick 0.5"), formulas.expected) << formulas.graph.compiled();
    }
}

}  // namespace
}  // namespace lw::test
