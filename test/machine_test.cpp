#include <fmt/format.h>
#include <gmock/gmock.h>

#include <levelwire/machine.hpp>
#include <levelwire/stock.hpp>

#include "support/folder.hpp"
#include "support/machine_graph.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test::fsm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Machines : public testing::Test {
protected:
    bool load(const std::string& file, const std::string& properties = "",
              const std::string& rest = "") {
        folder.write("m.asset", file);
        level =
            stage.load(fmt::format("<entity name='Imp' position='1,2,3' rotation='0' scale='1,1' "
                                   "active='1' mood='calm' parent=''/>"
                                   "<machine name='M' file='m.asset' owner='Imp' "
                                   "{}/><script>@Log::log &lt;- @M.log</script>{}",
                                   properties, rest));
        return bool(level);
    }

    /// What has been reported meanwhile, so that a failure shows it.
    std::string play(const std::string& steps) {
        stage.play(steps);
        return take_messages();
    }

    std::string take_messages() {
        std::string all;
        for (const Diagnostic& found : std::exchange(stage.diagnostics, {})) all += render(found);
        return all;
    }

    Folder folder;
    Stage stage;
    Level level;
};

TEST_F(Machines, FollowEventsAtOnceAndRunActionsInTicks) {
    ASSERT_TRUE(
        load(graph({state(2, "Shut", {"OPEN"}),
                    state(3, "Opening", {"FINISHED", "SHUT"}, {{"Log", {{"message", "creak"}}}}),
                    state(4, "Open", {})},
                   {link(1, 2), link(2, 3), link(3, 4), link(3, 2, 1)})));
    EXPECT_EQ(
        play("expect @M.state Shut\nsend @M::event SHUT\nwait 1\nsend @M::event OPEN\nexpect "
             "@M.state Opening\n"
             "tick 0.1\nexpect @M.state Open\nsend @M::event SHUT\nwait 1\nexpect @M.state Open"),
        "");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::log=creak"));
}

TEST_F(Machines, WaitAndPassOnOnlyTheTimeThatIsLeft) {
    ASSERT_TRUE(load(graph_of({{"Wait", {{"seconds", 0.10000000149011612}}},
                               {"Wait", {{"secondsVariable", "speed"}}}}),
                     "speed='0.3'"));
    EXPECT_EQ(play("tick 0.1 3\nexpect @M.state Busy\ntick 0.1\nexpect @M.state Done"), "");
}

TEST_F(Machines, SetModifyAndReadBackAtOnce) {
    const auto modify = [](int operation, const char* operand) {
        return Action{"ModifyProperty",
                      {{"target", field("x")}, {"operation", operation}, {"operand", operand}}};
    };
    ASSERT_TRUE(load(
        graph_of({modify(0, "9"),
                  modify(1, "2"),
                  modify(2, "3"),
                  modify(3, "4"),
                  modify(4, "5"),
                  modify(5, "-1"),
                  {"ModifyProperty", {{"target", field("position")}, {"operand", "0.5, 10"}}},
                  {"SetProperty", {{"target", field("scale")}, {"value", "2, 3"}}},
                  {"SetProperty", {{"target", field("active")}, {"value", "0"}}},
                  {"SetProperty", {{"target", field("mood", "Imp")}, {"valueVariable", "word"}}},
                  {"SetProperty", {{"target", variable("flag")}, {"value", "false"}}},
                  {"SetProperty", {{"target", variable("word")}, {"value", "false"}}}})));
    EXPECT_EQ(play("tick 0\nexpect @Imp.position \"5.5,12,3\"\nexpect @Imp.scale \"2,3\"\nexpect "
                   "@Imp.active \"\"\n"
                   "expect @Imp.mood hello\nexpect @M.flag \"\"\nexpect @M.word false"),
              "");
}

TEST_F(Machines, BranchLoopAndPark) {
    const Action count{"ModifyProperty", {{"target", variable("n")}, {"operand", "1"}}};
    const Action enough{"CompareProperty",
                        {{"target", variable("n")}, {"compare", 3}, {"value", "4"}}};
    const Action gate{"CompareProperty",
                      {{"target", field("mood")}, {"value", "wild"}, {"waitUntilTrue", true}}};
    const Action spin{
        "ModifyProperty",
        {{"target", field("rotation")}, {"operandVariable", "speed"}, {"everyFrame", true}}};
    ASSERT_TRUE(load(graph(
        {state(2, "Busy", {"FINISHED"},
               {count, enough, gate, spin, {"Log", {{"message", "never"}}}}, {link(202, 201, 1)})},
        {link(1, 2)})));
    EXPECT_EQ(play("tick 1 3\nexpect @M.n 5\nexpect @Imp.rotation 0\nsend @Imp::mood wild\ntick 1 "
                   "3\nexpect @Imp.rotation 6"),
              "");
    EXPECT_THAT(stage.take_log(), IsEmpty());
}

TEST_F(Machines, TweenWithEachEasing) {
    // At a quarter of the time, from the closed forms of Penner's equations.
    const std::vector<double> at_quarter{
        0.25,      0.076120,  0.382683, 0.146447, 0.0625,   0.4375,   0.125,     0.015625,
        37.0 / 64, 0.0625,    0.003906, 0.683594, 0.03125,  0.000977, 0.762695,  0.015625,
        0.005524,  0.823223,  0.015625, 0.031754, 0.661438, 0.066987, -0.064137, 0.817410,
        -0.099682, -0.005524, 0.911612, 0.011969, 0.027344, 0.472656, 0.117188};
    for (std::size_t easing = 0; easing < at_quarter.size(); ++easing) {
        ASSERT_TRUE(load(graph_of(
            {{"TweenProperty",
              {{"target", variable("n")}, {"to", "1"}, {"duration", 4}, {"ease", easing}}}})));
        stage.scene.tick(1);
        EXPECT_NEAR(stage.scene.state<double>(stage.scene.find("M"), "n").value_or(9),
                    at_quarter[easing], 1e-6)
            << easing;
        EXPECT_EQ(play("tick 3\nexpect @M.n 1\nexpect @M.state Done"), "") << easing;
        stage.scene.unload(level);
    }
}

TEST_F(Machines, TweenBothAxesByAnOffset) {
    ASSERT_TRUE(load(graph_of({{"TweenProperty",
                                {{"target", field("position")},
                                 {"to", "4, -2"},
                                 {"relative", true},
                                 {"durationVariable", "speed"}}}})));
    EXPECT_EQ(
        play("tick 1\nexpect @Imp.position \"3,1,3\"\ntick 5\nexpect @Imp.position \"5,0,3\""), "");
}

TEST_F(Machines, RollWholeNumbersWithBothEnds) {
    const Action roll{"RandomProperty",
                      {{"target", variable("n")}, {"min", 1}, {"max", 3}, {"wholeNumbers", true}}};
    ASSERT_TRUE(load(graph({state(2, "Roll", {"FINISHED"}, {roll})}, {link(1, 2), link(2, 2)})));
    std::set<double> seen;
    for (int frame = 0; frame < 60; ++frame) {
        stage.scene.tick(1);
        seen.insert(stage.scene.state<double>(stage.scene.find("M"), "n").value_or(0));
    }
    EXPECT_THAT(seen, ElementsAre(1, 2, 3));
}

TEST_F(Machines, RunTracksSideBySideWithEventsForAllAndFinishedForOne) {
    ASSERT_TRUE(
        load(graph({node(5, "Awake"), node(6, "Update"),
                    state(2, "Bell", {}, {{"SendEvent", {{"eventName", "RING"}, {"delaySec", 2}}}}),
                    state(3, "Deaf", {"FINISHED"}, {{"Wait", {{"seconds", 9}}}}),
                    state(4, "Waiting", {"RING"}), state(7, "Woken", {})},
                   {link(5, 2), link(1, 3), link(6, 4), link(3, 7), link(4, 7)})));
    EXPECT_EQ(play("tick 1\nexpect @M.update_state Waiting\ntick 1\nexpect @M.update_state Woken\n"
                   "expect @M.start_state Deaf\nexpect @M.state Bell"),
              "");
}

TEST_F(Machines, PassThroughNestedGroups) {
    const Json inner = group(4, {"out"},
                             canvas({node(10, "GroupIn"), state(5, "Deep", {"UP"}),
                                     node(11, "GroupExit", {{"name", "out"}})},
                                    {link(10, 5), link(5, 11)}));
    const Json outer =
        group(2, {"lost", "won"},
              canvas({node(12, "GroupIn"), inner, node(13, "GroupExit", {{"name", "won"}})},
                     {link(12, 4), link(4, 13)}));
    ASSERT_TRUE(load(graph({outer, state(3, "Won", {})}, {link(1, 2), link(2, 3, 1)})))
        << take_messages();
    EXPECT_EQ(play("expect @M.state Deep\nsend @M::event UP\nexpect @M.state Won"), "");
    EXPECT_THAT(levelwire({"graph", "m.asset"}).out, HasSubstr("subgraph cluster_1"));
}

TEST_F(Machines, SpawnTellReparentAndDestroy) {
    ASSERT_TRUE(
        load(graph_of({{"SpawnScene",
                        {{"scene", "a1-b2"}, {"x", 1}, {"relative", true}, {"spawnedName", "Pet"}}},
                       {"SendEventTo", {{"targetObject", "Room"}, {"eventName", "light"}}},
                       {"SetParent", {{"newParent", "Room"}}},
                       {"Wait", {{"seconds", 2}}},
                       {"DestroyObject", {{"targetObject", "Pet"}}},
                       {"DestroyObject", Json::object()},
                       {"Log", {{"message", "never"}}}}),
             "",
             "<prefab name='a1-b2'><entity name='Body'/></prefab><entity name='Room'/>"
             "<machine name='Lights' owner='Room' rules='dark light lit'/>"))
        << take_messages();
    EXPECT_EQ(play("tick 1\nexpect @\"Pet/Body\".position \"2,2,3\"\nexpect @M.spawned "
                   "@Pet\nexpect @Lights.state lit\n"
                   "expect @Imp.parent @Room\ntick 1 3\nexpect @M.running \"\""),
              "");
    EXPECT_FALSE(stage.scene.find("Pet") || stage.scene.find("Imp"));
    EXPECT_THAT(stage.take_log(), IsEmpty());
}

TEST_F(Machines, AreHeardBeforeTheInstanceGoesThatTheyDestroy) {
    folder.write("m.asset", graph_of({{"Log", {{"message", "bye"}}},
                                      {"DestroyObject", Json::object()},
                                      {"Log", {{"message", "never"}}}}));
    ASSERT_TRUE(
        stage.load("<prefab name='P'><machine name='M' file='m.asset' owner='$THIS$'/>"
                   "<script>@Log::log <- @M.log</script></prefab><instance name='I' prefab='P'/>"));
    EXPECT_EQ(play("tick 1"), "");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::log=bye"));
    EXPECT_FALSE(stage.scene.find("I"));
}

TEST_F(Machines, WaitForAClickAndAnAnimationAcrossARestore) {
    ASSERT_TRUE(load(graph_of({{"WatchButton", {{"buttonObject", "Button"}}},
                               {"PlayAnimation",
                                {{"targetObject", "Doll"},
                                 {"sequence", 3},
                                 {"loop", false},
                                 {"waitForFinish", true}}}}),
                     "", "<thing name='Button'/><thing name='Doll'/>"));
    EXPECT_EQ(play("wait 1\nsave s\ndestroy @Button\nrestore s\nwait 1\nemit @Button.clicked\nwait "
                   "1\nexpect @M.state Busy\n"
                   "emit @Doll.animation_finished\nwait 1\nexpect @M.state Done"),
              "");
    EXPECT_THAT(stage.take_log(), ElementsAre("Doll::loop=", "Doll::animation=3"));
}

TEST_F(Machines, GoRoundALoopInATickOfNoLengthAsOftenAfterARestore) {
    const Action count{"ModifyProperty", {{"target", variable("n")}, {"operand", "1"}}};
    ASSERT_TRUE(load(graph({state(2, "Count", {"GO"}, {count})}, {link(1, 2), link(2, 2)}), "",
                     "<thing name='Bell'/><script>@M::event <- delay(@Bell.rung, 0)</script>"));
    ASSERT_EQ(play("tick 0\nemit @Bell.rung GO"), "");
    const std::string save = stage.scene.save();
    stage.scene.tick(0);
    const std::string straight = stage.scene.save();
    ASSERT_TRUE(stage.scene.restore(save));
    stage.scene.tick(0);
    EXPECT_EQ(stage.scene.save(), straight);
}

TEST_F(Machines, WatchAButtonOfTheLevelOnceTheirInstancesOwnHasGone) {
    folder.write("m.asset", graph_of({{"WatchButton", {{"buttonObject", "Button"}}}}));
    ASSERT_TRUE(stage.load(R"(<instance name="Lift" prefab="Lift"/> <prefab name="Lift">
        <thing name="Button"/> <machine name="M" file="m.asset"/></prefab>)"));
    stage.scene.tick(1);
    stage.scene.destroy(stage.scene.find("Lift/Button"));
    stage.scene.emit(stage.scene.spawn("thing", "Button"), "clicked", true);
    stage.scene.tick(1);
    EXPECT_EQ(stage.scene.state<std::string>(stage.scene.find("Lift/M"), "state"), "Done");
}

TEST_F(Machines, HaveVariablesOfTheirOwnAsChannels) {
    ASSERT_TRUE(
        load(graph_of({}), "speed='7' flag='False'", "<machine name='Other' file='m.asset'/>"));
    EXPECT_EQ(play("expect @M.speed 7\nexpect @M.flag \"\"\nsend @M::speed 1.50\nexpect @M.speed "
                   "1.5\nexpect @Other.speed 2"),
              "");
    EXPECT_THAT(play("send @M::speed fast"),
                HasSubstr("the variable `speed` of `@M` needs a number"));
}

TEST_F(Machines, ThatBreakReportOnceAndStopAlone) {
    const Action count{"ModifyProperty", {{"target", variable("n")}, {"operand", "1"}}};
    const Action ping{"SendEvent", {{"eventName", "PING"}}};
    const std::vector<std::pair<std::string, std::string>> faults{
        {graph_of({{"ModifyProperty",
                    {{"target", variable("speed")}, {"operation", 3}, {"operandVariable", "n"}}}}),
         "it divides by 0"},
        {graph_of(
             {{"CompareProperty", {{"target", field("mood")}, {"compare", 2}, {"value", "1"}}}}),
         "cannot be ordered"},
        {graph_of({{"SetProperty", {{"target", field("hat")}}}}), "`@Imp` has no input `hat`"},
        {graph_of({{"DestroyObject", {{"targetObject", "Nobody"}}}}),
         "there is no component `Nobody`"},
        {graph({state(2, "Loop", {}, {count}, {link(201, 201)})}, {link(1, 2)}),
         "256 steps in one frame"},
        {graph({state(2, "Storm", {"PING"}, std::vector(17, ping))}, {link(1, 2), link(2, 2)}),
         "more than 16 transitions"}};
    for (const auto& [file, message] : faults) {
        ASSERT_TRUE(load(file, "", "<machine name='Other' rules='a go b'/>")) << take_messages();
        stage.play(
            "tick 1 5\nexpect @M.running \"\"\nsend @Other::event go\nexpect @Other.state b");
        ASSERT_EQ(stage.diagnostics.size(), 1U) << message << take_messages();
        EXPECT_THAT(take_messages(),
                    testing::AllOf(HasSubstr("m.asset:"), HasSubstr("`@M` has stopped"),
                                   HasSubstr(message)));
        stage.scene.unload(level);
    }
}

TEST_F(Machines, ThatAreBrokenDoNotLoad) {
    const Json circle = group(
        2, {"out"},
        canvas({node(10, "GroupIn"), node(11, "GroupExit", {{"name", "out"}})}, {link(10, 11)}));
    const std::vector<std::pair<std::string, std::string>> faults{
        {"{\n\"type\": “FsmGraph”}", "m.asset:2:9: error: this is not JSON"},
        {R"({"type": "FsmGraph", "type": 1})", "the key `type` is given twice"},
        {std::string(100'000, '['), "nested deeper than the limit of 200"},
        {graph({}, {}), "there is nothing to run"},
        {graph({state(2, "A", {"GO"})}, {link(1, 2)}),
         "nodes[0].values.transitions: the transition `GO` of `A` is not wired"},
        {graph({state(2, "A", {})}, {link(1, 7)}), "links[0].to: there is no node 7"},
        {graph({state(2, "A", {})}, {link(1, 2), link(2, 2, 4)}),
         "links[1].fromPin: the node 2 has no pin 4"},
        {graph({}, {link(1, 99)}), "this must be a state, a group or a group's exit"},
        {graph({circle}, {link(1, 2)}), "the exit `out` is not wired"},
        {graph({circle}, {link(1, 2), link(2, 2)}), "more than 32 borders of groups"},
        {graph_of({{"Wiat", Json::object()}}), "did you mean `FsmWait`?"},
        {graph_of({{"Wait", {{"seconds", "1"}}}}),
         "nodes[0].graph.nodes[1].values.seconds: expected a number, but found a text"},
        {graph_of({{"Wait", {{"secondsVariable", "word"}}}}), "`word` is a text"},
        {graph_of({{"SetProperty", {{"target", variable("sped")}}}}), "did you mean `speed`?"},
        {graph_of({{"SetProperty", {{"target", variable("n")}, {"value", "many"}}}}),
         "cannot be `many`"},
        {graph_of({{"TweenProperty", {{"target", variable("n")}, {"ease", 31}}}}), "from 0 to 30"}};
    for (const auto& [file, message] : faults) {
        EXPECT_FALSE(load(file, "", "<machine file='m.asset'/>"));
        EXPECT_EQ(stage.diagnostics.size(), 1U);
        EXPECT_THAT(take_messages(), HasSubstr(message));
    }
    EXPECT_FALSE(load(graph_of({}), "sped='1'"));
    EXPECT_THAT(take_messages(),
                HasSubstr("its graph has no such variable; did you mean `speed`?"));
    EXPECT_FALSE(
        load(graph_of({{"DestroyObject", Json::object()}}), "", "<machine file='m.asset'/>"));
    EXPECT_THAT(take_messages(), HasSubstr("add `owner="));
}

TEST_F(Machines, CarryOnInAnEditedGraph) {
    const Action slide{"TweenProperty", {{"target", field("x")}, {"to", "5"}, {"duration", 4}}};
    const auto reload = [&](const std::string& file) {
        folder.write("m.asset", file);
        std::filesystem::last_write_time(
            "m.asset", std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
        return stage.scene.reload_changed();
    };
    ASSERT_TRUE(load(graph_of({slide})));
    EXPECT_EQ(play("send @M::n 8\ntick 1"), "");
    EXPECT_FALSE(reload("{"));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0220"));
    EXPECT_EQ(play("tick 1\nexpect @Imp.x 3"), "");
    EXPECT_TRUE(reload(graph_of({slide, {"Log", {{"message", "there"}}}})));
    EXPECT_EQ(play("tick 1\nexpect @Imp.x 4\ntick 1\nexpect @M.state Done\nexpect @M.n 8"), "");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::log=there"));
}

TEST_F(Machines, BeginAnEditedActionAgainAndStopWithTheirOwner) {
    const auto divide_by = [](const char* operand) {
        return graph_of(
            {{"ModifyProperty",
              {{"target", variable("speed")}, {"operation", 3}, {"operand", operand}}}});
    };
    ASSERT_TRUE(load(divide_by("0")));
    EXPECT_THAT(play("tick 1"), HasSubstr("divides by 0"));
    folder.write("m.asset", divide_by("4"));
    EXPECT_EQ(play("reload\ntick 1\nexpect @M.speed 0.5\nexpect @M.state Done"), "");

    folder.write("m.asset", graph({state(2, "Busy", {}),
                                   state(3, "Done", {}, {{"Log", {{"message", "new"}}}})},
                                  {link(1, 2)}));
    EXPECT_EQ(play("reload\ntick 1\nexpect @M.log new\ndestroy @Imp\nexpect @M.running \"\""), "");
    folder.write("m.asset", graph_of({}));
    EXPECT_EQ(play("reload\nexpect @M.running \"\""), "");
}

TEST(MachineActions, OfTheEngineGetTheirValuesAndKeepTheirMemory) {
    const Folder folder;
    folder.write("m.asset",
                 graph({state(2, "Busy", {},
                              {{"Knock", {{"door", {{"times", 3}}}}}, {"Log", {{"message", "no"}}}},
                              {link(201, 201, 1)})},
                       {link(1, 2)}));
    Scene scene;
    Lines knocks;
    const auto knock = [&](const stock::ActionFrame& frame) -> std::optional<std::size_t> {
        frame.memory += 'k';
        knocks.push_back(fmt::format("{} {} {}", frame.memory, frame.elapsed, frame.is_first));
        if (std::to_string(frame.memory.size()) != frame.values.at("door.times"))
            return std::nullopt;
        return 1;
    };
    stock::define_machine(scene, {.actions = {{"FsmKnock", {knock, 2}}}});
    ASSERT_TRUE(scene.spawn("machine", "M", {{"file", "m.asset"}}));
    scene.tick(1);
    const std::string save = scene.save();
    scene.tick(1);
    ASSERT_TRUE(scene.restore(save));
    scene.tick(2);
    scene.tick(1);
    EXPECT_THAT(knocks,
                ElementsAre("k 1 true", "kk 2 false", "kk 3 false", "kkk 4 false", "k 0 true"));
}

}  // namespace
}  // namespace lw::test::fsm
