// A machine does the same things at the same scene times, however long the ticks are.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <levelwire/machine.hpp>
#include <levelwire/stock.hpp>

#include "support/folder.hpp"
#include "support/machine_graph.hpp"
#include "support/stage.hpp"

namespace lw::test::fsm {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Action wait_for(double seconds) { return {"Wait", {{"seconds", seconds}}}; }
Action log_of(const char* message) { return {"Log", {{"message", message}}}; }

/// Runs the level for three seconds in ticks of several lengths, and with a restore after each
/// tick. Each time, the machine `M` must log those lines, which end in their times.
void expect_with_any_ticks(const std::string& level, const Lines& expected) {
    for (const double length : {3.0, 0.75, 0.1, 0.04, 0.003}) {
        for (const bool restores : {false, true}) {
            if (restores && length < 0.1) continue;
            Stage stage({}, false);
            ASSERT_TRUE(stage.load(level));
            Lines lines;
            const Connection log =
                stage.scene.connect(stage.scene.find("M"), "log", [&](Payload message) {
                    lines.push_back(fmt::format("{} {}", message.text(), stage.scene.time()));
                });
            while (stage.scene.time() < 3) {
                stage.scene.tick(length);
                ASSERT_TRUE(!restores || stage.scene.restore(stage.scene.save()));
            }
            EXPECT_EQ(lines, expected) << length << (restores ? ", with restores" : "");
            EXPECT_THAT(stage.take_codes(), IsEmpty());
        }
    }
}

TEST(MachineTiming, HoldsAcrossTransitionsAndStatesThatTakeNoTime) {
    const Folder folder;
    const Action send{"SendEvent", {{"eventName", "GO"}, {"delaySec", 0.25}}};
    folder.write("m.asset", graph({state(2, "A", {"FINISHED"}, {wait_for(0.7), log_of("a")}),
                                   state(3, "B", {"FINISHED"}, {log_of("b")}),
                                   state(4, "C", {"GO"}, {send, wait_for(9)})},
                                  {link(1, 2), link(2, 3), link(3, 4), link(4, 2)}));
    expect_with_any_ticks("<machine name='M' file='m.asset'/>",
                          {"a 0.7", "b 0.7", "a 1.65", "b 1.65", "a 2.6", "b 2.6"});
}

TEST(MachineTiming, HoldsForEventsOfPipesAndOfOtherMachines) {
    const Folder folder;
    const Action tell{"SendEventTo", {{"targetObject", "M"}, {"eventName", "GO"}}};
    folder.write("other.asset", graph_of({wait_for(1.5), tell}));
    folder.write("m.asset", graph({state(2, "Idle", {"GO"}),
                                   state(3, "Busy", {"FINISHED"}, {wait_for(0.5), log_of("done")})},
                                  {link(1, 2), link(2, 3), link(3, 2)}));
    expect_with_any_ticks(R"(<machine name="M" file="m.asset"/> <machine file="other.asset"/>
                             <script>@M::event <- delay(GO, 0.33)</script>)",
                          {"done 0.83", "done 2"});
}

TEST(MachineTiming, HoldsForAWaitBesideATrackThatWorksInEachTick) {
    const Folder folder;
    const Action spin{"ModifyProperty",
                      {{"target", variable("n")}, {"operand", "1"}, {"everyFrame", true}}};
    folder.write("m.asset", graph({node(5, "Update"), state(2, "Spin", {}, {spin}),
                                   state(3, "Beat", {"FINISHED"}, {wait_for(0.9), log_of("beat")})},
                                  {link(5, 2), link(1, 3), link(3, 3)}));
    expect_with_any_ticks("<machine name='M' file='m.asset'/>",
                          {"beat 0.9", "beat 1.8", "beat 2.7"});

    // An event that comes before the tick's alarms neither costs that track a turn nor adds one.
    Stage stage;
    ASSERT_TRUE(stage.load("<machine name='M' file='m.asset'/>"));
    const Component machine = stage.scene.find("M");
    const Connection poke = stage.scene.add_task(
        "poke", {.before = {task::timers}}, [&](double) { stage.scene.send(machine, "event"); });
    EXPECT_TRUE(stage.play("tick 2 5\nexpect @M.n 5"));
}

TEST(MachineTiming, ATweenThatAnEventEndsHasComeAsFarAsThatMoment) {
    const Folder folder;
    const Action slide{"TweenProperty", {{"target", variable("n")}, {"to", "8"}, {"duration", 2}}};
    const Action is_there{"CompareProperty", {{"target", variable("n")}, {"value", "5"}}};
    folder.write("m.asset", graph({state(2, "Slide", {"STOP"}, {slide}),
                                   state(3, "Stopped", {}, {is_there, log_of("at 5")})},
                                  {link(1, 2), link(2, 3)}));
    expect_with_any_ticks(R"(<machine name="M" file="m.asset"/>
        <script>@M::event <- delay(STOP, 1.25)  @M::event <- on(rise(@M.n > 5), STOP)</script>)",
                          {"at 5 1.25"});
}

TEST(MachineTiming, MachinesThatAnswerEachOtherAtOnceDoSoOnceATick) {
    const Folder folder;
    const Action count{"ModifyProperty", {{"target", variable("n")}, {"operand", "1"}}};
    const Action tell{"SendEventTo", {{"eventName", "GO"}}};
    folder.write("m.asset",
                 graph({state(2, "Echo", {"GO"}, {count, tell})}, {link(1, 2), link(2, 2)}));
    Stage stage;
    ASSERT_TRUE(stage.load("<entity name='Hall'/>" +
                           repeated("<machine file='m.asset' owner='Hall'/>", 2) +
                           "<machine name='M' file='m.asset' owner='Hall'/>"));
    EXPECT_TRUE(stage.play("tick 1 300\ntick 0 300\nexpect @M.n 600\nexpect @M.running 1"));
}

/// The times at which a loop of one engine's action and a Log logs. The action takes 0.5 s.
std::vector<double> times_of_shakes(double tick_length, bool says_what_it_uses) {
    const Folder folder;
    folder.write("m.asset",
                 graph({state(2, "Busy", {}, {{"Shake", Json::object()}, log_of("shaken")},
                              {link(202, 201)})},
                       {link(1, 2)}));
    const auto shake = [&](const stock::ActionFrame& frame) -> std::optional<std::size_t> {
        if (frame.elapsed < 0.5) return std::nullopt;
        if (says_what_it_uses) frame.seconds_used = frame.seconds - (frame.elapsed - 0.5);
        return 0;
    };
    Scene scene;
    stock::define_machine(scene, {.actions = {{"FsmShake", {shake}}}});
    const Component machine = scene.spawn("machine", "M", {{"file", "m.asset"}});
    std::vector<double> times;
    const Connection log =
        scene.connect(machine, "log", [&](Payload) { times.push_back(scene.time()); });
    while (scene.time() < 1.5) scene.tick(tick_length);
    EXPECT_EQ(scene.state<bool>(machine, "running"), true);
    return times;
}

TEST(MachineTiming, AnEnginesActionPassesOnOnlyWhatItHasNotUsed) {
    EXPECT_THAT(times_of_shakes(0.1, false), ElementsAre(0.5, 1, 1.5));
    EXPECT_THAT(times_of_shakes(1.5, false), ElementsAre(0));
    for (const double length : {0.3, 1.5})
        EXPECT_THAT(times_of_shakes(length, true), ElementsAre(0.5, 1, 1.5)) << length;
}

}  // namespace
}  // namespace lw::test::fsm
