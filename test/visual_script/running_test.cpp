// Visual scripts among the other components of a level.

#include <levelwire/trace.hpp>

#include "builder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(VisualScripts, StartAndUpdateInTheOrderMadeEachWithItsOwnVariables) {
    Builder g;
    g.script.variables = {{"name", PinKind::text}};
    g.show(g.set(g.start(), "name", g.add("AppendString", {"", g.add("GetSelf")})), g.get("name"));
    g.show(g.add("OnUpdate"), g.get("name"));
    g.say(g.add("OnDamaged"), "ouch");
    // The first Update spawns a third script.
    ScriptStage stage(g, R"(
      <visual_script name="T" file="a.vscript" owner="Orc"/>
      <prefab name="Late"><visual_script name="U" file="a.vscript"/><script>@Log::print <- @U.print</script></prefab>
      <spawner name="Nest" prefab="Late"/>
      <script>
        @Log::print <- @T.print
        @T::damaged <- 1
        @Nest::spawn <- once(when(@S.print, @Hero.health == 1))
      </script>)");
    EXPECT_EQ(stage.after(), "print=Hero print=Orc print=ouch");
    EXPECT_EQ(stage.after("send @Hero::health 1\ntick 1"), "print=Hero print=Late#1/U print=Orc");
    EXPECT_EQ(stage.after("tick 1"), "print=Hero print=Orc print=Late#1/U");
    EXPECT_EQ(stage.after("destroy @Hero\ntick 1\nsend @S::damaged 1"), "print=Orc print=Late#1/U");
}

/// Each collision changes a variable of every type, and each tick shows them.
Builder tally() {
    Builder g;
    g.script.variables = {{"count", PinKind::integer}, {"big", PinKind::number, "1e30"},
                          {"seen", PinKind::truth},    {"names", PinKind::text},
                          {"where", PinKind::vector},  {"last", PinKind::entity}};
    const Out event = g.add("OnCollision");
    Out next = g.set(event, "count", g.add("Add", {g.get("count"), 1.0}));
    next = g.set(g.set(next, "big", g.add("Multiply", {g.get("big"), -1e30})), "seen", true);
    next = g.set(next, "names", g.add("AppendString", {g.get("names"), event[1]}));
    g.set(g.set(next, "where", g.add("GetPosition", {event[1]})), "last", event[1]);
    next = g.add("OnUpdate");
    for (const char* name : {"count", "big", "seen", "names", "where", "last"})
        next = g.show(next, g.get(name));
    return g;
}

TEST(VisualScripts, AreSavedWithTheirVariablesKeysAndDice) {
    Builder g = tally();
    g.show(g.show(g.show(g.add("OnUpdate"), g.add("Random")), g.add("GetKey")),
           g.add("GetKeyDown"));
    g.show(g.add("OnUpdate"), g.add("GetHealth", {g.add("GetSelf")}));
    std::string save;
    std::string expected;
    {
        ScriptStage stage(g);
        stage.after(
            "send @S::collision @Hero\nsend @S::collision @Orc\ntick 1\nsend @S::key_down Space");
        save = stage.scene.save();
        Snapshot snapshot;
        ASSERT_TRUE(stage.scene.take_snapshot(snapshot));
        expected = stage.after("tick 1 2");
        EXPECT_THAT(expected,
                    HasSubstr("print=2 print=inf print=true print=HeroOrc print=0,0,0 print=Orc"));
        stage.after("send @S::collision @Hero\ndestroy @Orc\ndestroy @Hero\ntick 1");
        ASSERT_TRUE(stage.scene.roll_back(snapshot));
        EXPECT_EQ(stage.after("tick 1 2"), expected);
    }
    ScriptStage fresh(g);
    ASSERT_TRUE(fresh.scene.restore(save));
    EXPECT_EQ(fresh.after("tick 1 2"), expected);
    EXPECT_THAT(fresh.take_codes(), IsEmpty());
}

TEST(VisualScripts, StayStoppedWhenRestoredWithoutTheirOwner) {
    ScriptStage stage(tally());
    stage.after("destroy @Hero");
    const std::string save = stage.scene.save();
    stage.scene.unload(stage.level);
    ASSERT_TRUE(stage.scene.restore(save));
    EXPECT_EQ(stage.after("tick 1\nsend @S::collision @Orc"), "");
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(VisualScripts, AskForNoTickWhenRestoredWithoutTheirOwner) {
    ScriptStage stage(tally());
    stage.after("destroy @Hero\nsend @S::key_down Space\ntick 1");
    const std::string save = stage.scene.save();
    ASSERT_TRUE(stage.scene.restore(save));
    EXPECT_EQ(stage.scene.save(), save);
}

TEST(VisualScripts, KeepTheVariablesThatAnEditLeavesAlone) {
    Builder idle = tally();
    idle.say(idle.start(), "start");
    ScriptStage stage(idle);
    EXPECT_EQ(stage.after("send @S::collision @Hero"), "print=start");

    Builder edited;
    edited.script.variables = {{"added", PinKind::integer, "5"},
                               {"last", PinKind::entity},
                               {"big", PinKind::integer, "6"},
                               {"count", PinKind::integer, "7"}};
    edited.say(edited.start(), "start again");
    for (const char* name : {"added", "last", "big", "count"})
        edited.show(edited.add("OnUpdate"), edited.get(name));
    stage.folder.write("a.vscript", edited.text());
    EXPECT_EQ(stage.after("reload\ntick 1"), "print=5 print=Hero print=6 print=1");

    stage.folder.write("a.vscript", "{");
    EXPECT_FALSE(stage.scene.reload(stage.level, stage.scene.read("a.level.xml")));
    EXPECT_EQ(stage.after("tick 1"), "print=5 print=Hero print=6 print=1");
}

TEST(VisualScripts, TakeANewDefaultForEachVariableThatPlayHasNotChanged) {
    Builder g;
    g.script.variables = {{"speed", PinKind::number, "2.5f"},
                          {"word", PinKind::text},
                          {"hits", PinKind::integer, "1"}};
    g.set(g.add("OnDamaged"), "hits", 2);
    g.show(g.show(g.show(g.add("OnUpdate"), g.get("speed")), g.get("word")), g.get("hits"));
    ScriptStage stage(g);
    stage.after("send @S::damaged 1");
    g.script.variables[0].literal = "4";
    g.script.variables[1].literal = R"("new")";
    g.script.variables[2].literal = "9";
    stage.folder.write("a.vscript", g.text());
    EXPECT_EQ(stage.after("reload\ntick 1"), "print=4 print=new print=2");
}

TEST(VisualScripts, NameTheVariablesOfASaveThatAnEditHasRenamedOrRetyped) {
    Builder g;
    g.script.variables = {{"gold", PinKind::integer, "1"},
                          {"speed", PinKind::integer, "2"},
                          {"lives", PinKind::integer, "3"}};
    ScriptStage stage(g);
    const std::string save = stage.scene.save();
    g.script.variables[0].name = "coins";
    g.script.variables[1].kind = PinKind::number;
    stage.folder.write("a.vscript", g.text());
    stage.after("reload");
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0902", "LW0902"));

    std::vector<std::string> messages;
    const Connection listening = stage.scene.on_diagnostic(
        [&](const Diagnostic& found) { messages.push_back(found.message); });
    ASSERT_TRUE(stage.scene.restore(save));
    EXPECT_THAT(messages, testing::ElementsAre(HasSubstr("gold"), HasSubstr("speed")));
    EXPECT_THAT(stage.take_codes(), testing::Each("LW0902"));
}

TEST(VisualScripts, GoBackToTheDefaultsOfVariablesThatASaveLacks) {
    ScriptStage stage{Builder()};
    const std::string save = stage.scene.save();
    stage.folder.write("a.vscript", tally().text());
    stage.after("reload\nsend @S::collision @Hero");
    ASSERT_TRUE(stage.scene.restore(save));
    EXPECT_EQ(stage.after("tick 1"), "print=0 print=1e+30 print=false print= print=0,0,0 print=");
}

TEST(VisualScripts, AreHeardBeforeTheInstanceGoesThatTheyDestroy) {
    Builder g;
    g.add("DestroyEntity", {g.say(g.add("OnCollision"), "taken"), g.add("GetSelf")});
    ScriptStage stage(g, R"(
      <prefab name="Coin">
        <input name="touch"/> <output name="said"/> <visual_script name="V" file="a.vscript" owner="$THIS$"/>
        <script>@V::collision <- $THIS$.touch  @V::collision <- $THIS$.touch  $THIS$::said <- @V.print</script>
      </prefab>
      <instance name="C" prefab="Coin"/> <script>@Log::coin <- @C.said</script>)");
    EXPECT_EQ(stage.after("send @C::touch"), "coin=taken");
    EXPECT_FALSE(stage.scene.find("C"));
}

TEST(VisualScripts, WriteNoNumberThatCannotBeReadBack) {
    Builder g;
    const Out self = g.add("GetSelf");
    const Out infinity = g.add("Multiply", {1e30, 1e30});
    const Out place = g.add("MakeVector3", {0.0, g.add("Subtract", {infinity, infinity})});
    const Out next =
        g.add("SetPosition", {g.add("SetHealth", {g.start(), self, infinity}), self, place});
    g.show(g.show(next, g.add("GetHealth", {self})), g.add("GetPosition", {self}));
    ScriptStage stage(g);
    EXPECT_EQ(stage.after(), "print=70 print=1,2,3");
    ASSERT_EQ(stage.diagnostics.size(), 2);
    EXPECT_THAT(stage.diagnostics[0].message,
                HasSubstr("at `SetHealth` 6 of `@S`, the `health` would be infinite"));
    EXPECT_THAT(stage.diagnostics[1].message, HasSubstr("the `position` would be NaN"));
}

TEST(VisualScripts, BeginToUpdateWhenAnEditAddsThat) {
    Builder g;
    ScriptStage stage(g);
    g.say(g.add("OnUpdate"), "tick");
    stage.folder.write("a.vscript", g.text());
    EXPECT_EQ(stage.after("tick 1\nreload\ntick 1 2"), "print=tick print=tick");
}

TEST(VisualScripts, ThatAReloadAddsUpdateInTheOrderOfTheLevel) {
    Builder g;
    g.add("SetHealth", {g.add("OnUpdate"), g.add("GetSelf")});
    Stage stage;
    stock::define_visual_script(stage.scene);
    const Folder folder;
    folder.write("a.vscript", g.text());
    const auto write_level = [&](std::string_view owners) {
        std::string level = "<level><thing name='A'/><thing name='B'/><thing name='C'/>";
        for (const char owner : owners)
            level += std::string("<visual_script file='a.vscript' owner='") + owner + "'/>";
        folder.write("a.level.xml", level + "</level>");
    };
    write_level("AC");
    ASSERT_TRUE(stage.scene.load("a.level.xml"));
    write_level("ABC");
    ASSERT_TRUE(stage.play("reload\ntick 1"));
    EXPECT_THAT(stage.take_log(), ElementsAre("A::health=0", "B::health=0", "C::health=0"));
}

TEST(VisualScripts, ThatRunAwayAreStoppedAtTheirNodeAndTheLevelPlaysOn) {
    using Build = std::function<void(Builder&, Out)>;
    for (const auto& [build, message] : std::vector<std::pair<Build, std::string>>{
             {[](Builder&g, Out event) {
                  g.set(g.add("ForLoop", {event, 0, 2'000'000'000}), "s", "x");
              },
              "nodes[1]: the script was stopped at `ForLoop` 2: it has taken the limit of "
              "1,000,000 steps"},
             {[](Builder&g, Out event) {
                  const Out loop = g.add("ForLoop", {event, 0, 60});
                  g.set(loop, "s", g.add("AppendString", {g.get("s"), g.get("s")}));
              },
              "stopped at `SetVariable` 6: a text would be longer than the limit of 1 MiB"},
             {[](Builder&g, Out event) {
                  g.define({"again", PinKind::execution, {{"text", PinKind::text}}});
                  g.add("CallFunction", {Out(), std::string(40, 'a')}, "again");
                  g.function = nullptr;
                  g.add("CallFunction", {event}, "again");
              },
              "functions[0].nodes[0]: the script was stopped at `CallFunction` 1: its functions "
              "call each other"}}) {
        Builder g;
        g.script.variables = {{"s", PinKind::text, R"("a")"}};
        build(g, g.add("OnDamaged"));
        g.say(g.add("OnUpdate"), "on");
        ScriptStage stage(g);
        for (int count = 0; count < 2; ++count) stage.scene.send(stage.scene.find("S"), "damaged");
        ASSERT_EQ(stage.diagnostics.size(), 1);
        EXPECT_EQ(stage.diagnostics[0].code, "LW0307");
        EXPECT_THAT(stage.diagnostics[0].message, HasSubstr(message));
        EXPECT_EQ(stage.after("tick 1"), "print=on");
    }
}

TEST(VisualScripts, WarnOnceOfWhatTheLevelLacks) {
    Builder g;
    Out next = g.add("SetHealth", {g.add("OnUpdate"), g.named("GetEntityByName", "Nobody")});
    next = g.add("SetRotation", {next, g.named("GetEntityByName", "Orc")});
    g.say(g.add("DestroyEntity", {g.add("SpawnEntity", {next}, "Bee")}), "on");
    g.script.custom_events = {{"Pay", {{"coins", PinKind::integer}}}};
    ScriptStage stage(g);
    EXPECT_EQ(stage.after("tick 1 2\nsend @S::Pay 1.5"), "print=on print=on");
    Lines messages;
    for (const Diagnostic& found : stage.diagnostics) messages.push_back(found.message);
    EXPECT_THAT(messages,
                ElementsAre(HasSubstr("there is no component `Nobody`"),
                            HasSubstr("`@Orc` has no input `rotation`"),
                            HasSubstr("there is no prefab `Bee`"), HasSubstr("no entity is given"),
                            "the event `Pay` of `@S` needs `Int`, but got `1.5`"));
}

TEST(VisualScripts, ChangeThePresetsHealthByDamage) {
    Builder g;
    g.add("SetHealth", {g.add("OnDamaged"), g.named("GetEntityByName", "Foe"), 20.0});
    ScriptStage stage(g, R"(<instance name="Foe" prefab="Enemy"/>)");
    stage.after("send @S::damaged 1\nsend @Foe::damage 5\nexpect @Foe.health 15");

    const Out spawn = g.add("SpawnEntity", {g.add("OnCollision")}, "Enemy");
    g.add("SetHealth", {spawn, spawn[1], 20.0});
    stage.folder.write("a.vscript", g.text());
    stage.after("reload\nsend @S::collision\ntick 1");
    EXPECT_EQ(stage.scene.state<int>(stage.scene.find("Enemy#1"), "health"), 20);
}

TEST(VisualScripts, RememberAnEntityHoweverManyTheyMeet) {
    Builder g;
    g.script.variables = {{"first", PinKind::entity}};
    const Out kept = g.add("SpawnEntity", {g.add("SpawnEntity", {g.start()}, "Wasp")}, "Wasp");
    g.set(kept, "first", kept[1]);
    const Out spawn = g.add("SpawnEntity", {g.add("OnUpdate")}, "Wasp");
    g.add("DestroyEntity", {spawn, spawn[1]});
    g.show(g.add("OnDamaged"), g.get("first"));
    EXPECT_EQ(ScriptStage(g).after("tick 1 300\nsend @S::damaged 1"), "print=Wasp#2");
}

TEST(VisualScripts, MayBeCalledFromInsideTheirOwnCall) {
    Builder g;
    g.script.custom_events = {{"force", {{"push", PinKind::vector}}}};
    g.say(g.add("ApplyForce", {g.add("OnDamaged"), g.named("GetEntityByName", "S"), {1, 2, 3}}),
          "after");
    g.show(g.named("OnCustomEvent", "force"), g.get("push"));
    EXPECT_EQ(ScriptStage(g).after("send @S::damaged 1"), "print=1,2,3 print=after");
}

TEST(VisualScripts, InDebugModeTellTheTraceOfEachNode) {
    Builder g;
    g.add("Branch", {g.add("OnDamaged"), g.add("Less", {Out{1, 1}, 5.0})});
    for (const bool debug : {false, true}) {
        ScriptStage stage(g, "", debug);
        Lines steps;
        const Connection traces = stage.scene.on_trace([&](const Trace& trace) {
            if (trace.kind == Trace::Kind::step) {
                steps.push_back(trace.name + ' ' + trace.detail + " at " +
                                std::to_string(trace.place.line));
            }
        });
        stage.after("send @S::damaged 1");
        EXPECT_EQ(steps, debug ? Lines({"S OnDamaged 1 at 8", "S Branch 3 at 10",
                                        "S Less 2 = `true` at 9"})
                               : Lines());
    }
}

TEST(VisualScripts, AreReplayedFromARecording) {
    const Folder folder;
    folder.write("a.vscript", tally().text());
    folder.write("a.level.xml",
                 R"(<level><entity name="Orc"/><visual_script name="S" file="a.vscript"/>
      <shouter name="Hud"/><script>@Hud::shout <- @S.print</script></level>)");
    Scene scene;
    std::string heard;
    stock::define_entity(scene);
    stock::define_visual_script(scene);
    stock::define_shouter(scene, [&](std::string_view /*name*/, std::string_view text) {
        heard.append("Hud: ").append(text) += '\n';
    });
    const Recording recording(scene);
    ASSERT_TRUE(scene.load("a.level.xml"));
    scene.send(scene.find("S"), "collision", scene.find("Orc"));
    scene.tick(0.5);
    EXPECT_THAT(heard, HasSubstr("Hud: Orc"));
    EXPECT_EQ(levelwire({"run", "a.level.xml", "--play", "-"}, recording.text()).out, heard);
}

}  // namespace
}  // namespace lw::test
