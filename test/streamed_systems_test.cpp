// Machines, rules, dialogues, visual scripts and the timed stock components, in levels that stream
// out and in, and in instances that are reset.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <functional>

#include <levelwire/dialogue.hpp>
#include <levelwire/machine.hpp>
#include <levelwire/rules.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/visual_script.hpp>

#include "support/folder.hpp"
#include "support/machine_graph.hpp"
#include "support/stage.hpp"
#include "visual_script/builder.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// An engine's action that takes one second of the ticks that it is given.
std::optional<std::size_t> work_for_a_second(const stock::ActionFrame& frame) {
    const double done = Payload(frame.memory).number().value_or(0);
    frame.memory = Payload(done + frame.seconds).text();
    if (done + frame.seconds < 1 - 1e-10) return std::nullopt;
    frame.seconds_used = 1 - done;
    return 0;
}

/// A main level with `Log`, and the slice `Gate` for the level `room.xml`.
class StreamedRoom {
public:
    StreamedRoom(const std::string& room, const std::string& outside) {
        std::ofstream("room.xml") << "<level>" << room << "</level>";
        for (const auto define :
             {stock::define_entity, stock::define_group, stock::define_inventory,
              stock::define_sequence, stock::define_slice, stock::define_spawner,
              stock::define_timer, stock::define_toll}) {
            define(scene);
        }
        stock::define_machine(scene, {.actions = {{"FsmWork", {work_for_a_second}}}});
        stock::define_rules(scene);
        stock::define_dialogue(scene);
        stock::define_visual_script(scene);
        scene.define("button").event("clicked");
        scene.define("timed_log")
            .any_input([this](Component /*self*/, std::string_view input, std::string_view text) {
                log.push_back(fmt::format("{}={} at {}", input, text, scene.time()));
            });
        const std::string main =
            "<timed_log name='Log'/> <slice name='Gate' file='room.xml'/>" + outside;
        std::vector files{scene.read("main.xml", "<level>" + main + "</level>"),
                          scene.read("room.xml")};
        // An owner has to be there before what it owns is made.
        if (outside.find("owner=") != std::string::npos) std::swap(files[0], files[1]);
        const std::vector<Level> levels = scene.load_together(files);
        EXPECT_TRUE(levels[0] && levels[1]);
    }

    void play_until(double time, double tick_length, bool restores = false) {
        while (scene.time() < time - 1e-6) {
            scene.tick(std::min(tick_length, time - scene.time()));
            ASSERT_TRUE(!restores || scene.restore(scene.save()));
        }
    }

    void set_present(bool is_present) { scene.send(scene.find("Gate"), "present", is_present); }

    Lines log;
    Scene scene;

private:
    Connection diagnostics_ =
        scene.on_diagnostic([](const Diagnostic& found) { ADD_FAILURE() << render(found); });
};

/// The room is away from 0.5 s to 2.75 s.
const char* const room_goes_away =
    R"(<script>@Gate::present <- delay("", 0.5)  @Gate::present <- delay(1, 2.75)</script>)";

/// Plays six seconds in ticks that put the going and the coming at a tick's end and in its middle.
void play_with_any_ticks(const std::string& room, const std::string& outside,
                         const std::function<void(StreamedRoom&)>& check) {
    for (const double length : {6.0, 2.0, 0.7, 0.5, 0.3, 0.25, 0.11, 0.016}) {
        for (const bool restores : {false, true}) {
            if (restores && length < 0.25) continue;
            SCOPED_TRACE(fmt::format("ticks of {} s{}", length, restores ? ", with restores" : ""));
            StreamedRoom game(room, room_goes_away + outside);
            game.play_until(6, length, restores);
            check(game);
            if (testing::Test::HasFailure()) return;
        }
    }
}

void expect_log_with_any_ticks(const std::string& room, const Lines& expected,
                               const std::string& outside = "") {
    play_with_any_ticks(room, outside, [&](StreamedRoom& game) { EXPECT_EQ(game.log, expected); });
}

fsm::Action pause_of(double seconds) { return {"Wait", {{"seconds", seconds}}}; }
fsm::Action message_of(const char* text) { return {"Log", {{"message", text}}}; }

const char* const room_with_machine =
    R"(<entity name="Body"/> <machine name="M" file="m.asset" owner="Body"/>
    <script>@Log::m <- @M.log</script>)";

TEST(StreamedSystems, WaitsAndTweensGoOnWhereTheyWere) {
    const Folder folder;
    const fsm::Action tween{"TweenProperty",
                            {{"target", fsm::field("x")}, {"to", "8"}, {"duration", 1}}};
    folder.write("m.asset",
                 fsm::graph_of({pause_of(0.75), message_of("a"), pause_of(1), message_of("b")}));
    expect_log_with_any_ticks(room_with_machine, {"m=a at 3", "m=b at 4"});
    folder.write("m.asset", fsm::graph_of({tween, message_of("there")}));
    expect_log_with_any_ticks(room_with_machine, {"m=there at 3.25"});

    StreamedRoom game(room_with_machine, room_goes_away);
    game.play_until(2.875, 2);
    EXPECT_EQ(game.scene.state<double>(game.scene.find("Body"), "x"), 5);
}

TEST(StreamedSystems, AnEnginesActionGetsNoTimeTwice) {
    const Folder folder;
    folder.write("m.asset", fsm::graph_of({{"Work", fsm::Json::object()}, message_of("done")}));
    expect_log_with_any_ticks(room_with_machine, {"m=done at 3.25"});

    // The room leaves as a tick starts, before the action has been given that tick.
    StreamedRoom game(room_with_machine, "");
    game.play_until(0.5, 0.25);
    Connection streamer = game.scene.add_task("stream", {.before = {task::timers}},
                                              [&](double /*seconds*/) { game.set_present(false); });
    game.play_until(1, 0.5);
    streamer = {};
    game.set_present(true);
    game.play_until(3, 0.25);
    EXPECT_THAT(game.log, ElementsAre("m=done at 1.5"));
}

TEST(StreamedSystems, WhatIsDueAsTheLevelGoesComesAsItReturns) {
    const Folder folder;
    folder.write("m.asset",
                 fsm::graph_of({pause_of(0.5), message_of("a"), pause_of(0.1), message_of("b")}));
    expect_log_with_any_ticks(room_with_machine, {"m=a at 2.75", "m=b at 2.85"});
    expect_log_with_any_ticks("<script>@Log::d <- delay(x, 0.5)</script>", {"d=x at 2.75"});
}

TEST(StreamedSystems, RulesKeepTheirDelaysTimersAndMoves) {
    const Folder folder;
    folder.write("r.json", R"({"rules": [
      {"actions": [{"type": "MoveToward", "params": [4, 0, 0, 2]}, {"type": "Delay", "params": [0.75]},
                   {"type": "ShowMessage", "params": ["late"]}]},
      {"trigger": "OnTimer", "triggerParam": "1.5", "actions": [{"type": "ShowMessage", "params": ["beat"]}]}]})");
    expect_log_with_any_ticks(R"(<entity name="Body"/> <rules name="R" file="r.json" owner="Body"/>
        <script>@Log::r <- @R.message  @Log::x <- rise(@Body.x == 4)</script>)",
                              {"r=late at 3", "r=beat at 3.75", "x=1 at 4.25", "r=beat at 5.25"});
}

const char* const rules_that_move =
    R"({"rules": [{"actions": [{"type": "MoveToward", "params": [4, 0, 0, 2]}]}]})";

TEST(StreamedSystems, RulesOutsideGoOnMovingWhatComesBack) {
    const Folder folder;
    folder.write("r.json", rules_that_move);
    expect_log_with_any_ticks(
        R"(<entity name="Body"/> <script>@Log::x <- rise(@Body.x == 4)</script>)", {"x=1 at 4.25"},
        R"(<rules file="r.json" owner="Body"/>)");
}

TEST(StreamedSystems, RulesOutsideDoNotMoveWhatStartsAnew) {
    const Folder folder;
    folder.write("r.json", rules_that_move);
    StreamedRoom game(R"(<entity name="Body"/>)", R"(<rules file="r.json" owner="Body"/>)");
    game.play_until(1, 0.5);
    game.scene.send(game.scene.find("Gate"), "reset");
    game.play_until(4, 0.5);
    EXPECT_EQ(game.scene.state<double>(game.scene.find("Body"), "x"), 0);
}

TEST(StreamedSystems, StreamingIsNoDeathAndNoBirthForRules) {
    const Folder folder;
    folder.write("r.json", R"({"rules": [
      {"trigger": "OnEntityDestroyed", "actions": [{"type": "ShowMessage", "params": ["dead"]}]},
      {"trigger": "OnEntityCreated", "actions": [{"type": "ShowMessage", "params": ["born"]}]}]})");
    expect_log_with_any_ticks(
        R"(<prefab name="Wasp"><entity/></prefab> <spawner name="Nest" prefab="Wasp"/>
           <script>@Nest::spawn <- 1  @Nest::despawn <- delay(@Nest.last_spawned, 1)
                   @Wasps::join <- @Nest.last_spawned  @R::entity_created <- @Nest.last_spawned</script>)",
        {"r=born at 0", "r=dead at 3.25"},
        R"(<group name="Wasps"/> <rules name="R" file="r.json"/>
           <script>@R::entity_destroyed <- @Wasps.gone  @Log::r <- @R.message</script>)");
}

const char* const timed_talk = R"({"nodes": [
  {"id": "a", "text": "One.", "displayDuration": 1, "nextNode": "b"}, {"id": "b", "text": "Two."}]})";

TEST(StreamedSystems, LinesTimersAndSequencesKeepTheTimeThatTheyHaveLeft) {
    const Folder folder;
    folder.write("d.json", timed_talk);
    expect_log_with_any_ticks(
        R"(<dialogue name="D" file="d.json"/> <timer name="T" duration="0.75"/>
        <timer name="Paused"/> <sequence name="S" steps="0.25 a 1; 1.25 a 2"/>
        <inventory name="Bag" coin="3"/> <toll name="Fee" from="Bag" property="coin"/>
        <script>
          @D::start <- 1  @T::start <- 1  @Paused::start <- 1  @S::start <- 1  @Fee::ask <- @S.a
          @Paused::pause <- delay(1, 0.25)  @Paused::resume <- delay(1, 0.75)
          @Log::line <- @D.line  @Log::t <- @T.done  @Log::paused <- @Paused.done
          @Log::coins <- on(@Fee.paid, @Bag.coin)
        </script>)",
        {"line=One. at 0", "coins=2 at 0.25", "t=1 at 3", "line=Two. at 3.25", "coins=1 at 3.5",
         "paused=1 at 3.75"});
}

/// It adds up the seconds that OnUpdate is given, and prints the sum when it is damaged.
std::string stopwatch_script() {
    Builder graph;
    graph.script.variables = {{"total"}};
    const Out update = graph.add("OnUpdate");
    graph.set(update, "total", graph.add("Add", {graph.get("total"), update[1]}));
    graph.show(graph.add("OnDamaged"), graph.get("total"));
    return graph.text();
}

double number_printed_by(Scene& scene, const char* name) {
    double reading = -1;
    const Connection prints = scene.connect(
        scene.find(name), "print", [&](Payload text) { reading = text.number().value_or(-1); });
    scene.send(scene.find(name), "damaged", 1);
    return reading;
}

TEST(StreamedSystems, AScriptsUpdatesAddUpToTheTimeThatItWasThere) {
    const Folder folder;
    folder.write("s.vscript", stopwatch_script());
    const char* const room = R"(<visual_script name="V" file="s.vscript"/>)";
    for (const double length : {2.0, 0.7, 0.5, 0.3, 0.25, 0.11}) {
        for (const bool restores : {false, true}) {
            StreamedRoom game(room, room_goes_away);
            game.play_until(6, length, restores);
            EXPECT_NEAR(number_printed_by(game.scene, "V"), 3.75, 1e-4) << length;
        }
    }
}

TEST(StreamedSystems, AMachineOutsideGoesOnWhenItsOwnerIsBack) {
    const Folder folder;
    folder.write("m.asset", fsm::graph_of({pause_of(1), message_of("a")}));
    expect_log_with_any_ticks(
        R"(<entity name="Body"/>)",
        {"running=1 at 0", "running= at 0.5", "running=1 at 2.75", "m=a at 3.25"},
        R"(<machine name="M" file="m.asset" owner="Body"/>
           <script>@Log::m <- @M.log  @Log::running <- @M.running</script>)");
}

TEST(StreamedSystems, AnAnimationIsNotPlayedAgainOnWhatHasOnlyStreamed) {
    const Folder folder;
    const fsm::Action play{"PlayAnimation", {{"targetObject", "Actor"}, {"waitForFinish", true}}};
    folder.write("m.asset", fsm::graph_of({play, message_of("over")}));
    expect_log_with_any_ticks(
        R"(<prefab name="Mime"><input name="animation"/> <output name="animation_finished"/>
             <script>@Log::plays <- $THIS$.animation
                     $THIS$::animation_finished <- delay(on($THIS$.animation, 1), 1)</script>
           </prefab> <instance name="Actor" prefab="Mime"/>)",
        {"plays=0 at 0", "m=over at 3.25"},
        R"(<machine name="M" file="m.asset"/> <script>@Log::m <- @M.log</script>)");
}

TEST(StreamedSystems, AMachineTurnsToAButtonThatWasReplacedWhileItWasAway) {
    const Folder folder;
    folder.write("m.asset", fsm::graph_of({{"WatchButton", {{"buttonObject", "Button"}}},
                                           message_of("click")}));
    StreamedRoom game(room_with_machine, "<button name='Button'/>");
    game.play_until(1, 1);
    game.set_present(false);
    game.scene.destroy(game.scene.find("Button"));
    const Component button = game.scene.spawn("button", "Button");
    game.set_present(true);
    game.scene.emit(button, "clicked", true);
    game.play_until(2, 1);
    EXPECT_THAT(game.log, ElementsAre("m=click at 1"));
}

/// The instance `Hive`, in which a machine, a rule and a script each spawn a wasp as they start.
std::string room_with_hive(const Folder& folder) {
    folder.write("m.asset", fsm::graph_of({{"SpawnScene", {{"scene", "Wasp"}}}}));
    folder.write("r.json",
                 R"({"rules": [{"actions": [{"type": "SpawnEntity", "params": ["Wasp"]}]}]})");
    Builder graph;
    graph.add("SpawnEntity", {graph.start()}, "Wasp");
    folder.write("s.vscript", graph.text());
    return R"(<prefab name="Hive"><machine file="m.asset"/> <rules file="r.json"/>
                <visual_script file="s.vscript"/></prefab> <instance name="Hive" prefab="Hive"/>)";
}

const char* const wasp_prefab = R"(<prefab name="Wasp"/>)";

TEST(StreamedSystems, WhatTheySpawnGoesAndComesWithTheirLevel) {
    const Folder folder;
    for (const bool restores : {false, true}) {
        StreamedRoom game(room_with_hive(folder), wasp_prefab);
        Scene& scene = game.scene;
        game.play_until(1, 1, restores);
        const std::vector<Component> wasps = scene.find_all("Wasp#");
        ASSERT_EQ(wasps.size(), 3);
        game.set_present(false);
        game.play_until(2, 1, restores);
        EXPECT_THAT(scene.find_all("Wasp#"), IsEmpty());
        game.set_present(true);
        game.play_until(3, 1, restores);
        EXPECT_EQ(scene.find_all("Wasp#"), wasps);
        scene.unload("room.xml");
        EXPECT_THAT(scene.find_all("Wasp#"), IsEmpty());
    }
}

TEST(StreamedSystems, AMachineDoesNotTakeTheNameOfASpawnThatIsStreamedOut) {
    const Folder folder;
    const fsm::Action spawn{"SpawnScene", {{"scene", "Wasp"}, {"spawnedName", "Rex"}}};
    folder.write("m.asset", fsm::graph_of({spawn}));
    folder.write(
        "late.asset",
        fsm::graph_of(
            {pause_of(1), spawn, pause_of(3), {"DestroyObject", {{"targetObject", "Rex"}}}}));
    for (const bool restores : {false, true}) {
        StreamedRoom game(room_with_machine, fmt::format("{} {} <machine file='late.asset'/>",
                                                         wasp_prefab, room_goes_away));
        game.play_until(0.25, 0.25, restores);
        const Component first = game.scene.find("Rex");
        game.play_until(3, 0.25, restores);
        EXPECT_EQ(game.scene.find_all("Wasp#").size(), 1);
        game.play_until(5, 0.25, restores);
        EXPECT_THAT(game.scene.find_all("Wasp#"), IsEmpty());
        EXPECT_THAT(game.scene.find_all("Rex"), ElementsAre(first));
    }
}

TEST(StreamedSystems, AResetDestroysWhatTheyHaveSpawned) {
    const Folder folder;
    for (const bool restores : {false, true}) {
        StreamedRoom game(room_with_hive(folder), wasp_prefab);
        Scene& scene = game.scene;
        game.play_until(1, 1, restores);
        game.set_present(false);
        game.set_present(true);
        const std::vector<Component> wasps = scene.find_all("Wasp#");
        ASSERT_EQ(wasps.size(), 3);
        scene.reset(scene.find("Hive"));
        for (const Component wasp : wasps) EXPECT_FALSE(scene.is_alive(wasp));
        game.play_until(2, 1, restores);
        EXPECT_EQ(scene.find_all("Wasp#").size(), 3);
    }
}

TEST(StreamedSystems, EachStartsAnewInAReset) {
    const Folder folder;
    folder.write("m.asset", fsm::graph_of({pause_of(1.25), message_of("a")}));
    folder.write("r.json", R"({"rules": [{"oneShot": true, "actions": [
        {"type": "Delay", "params": [1.5]}, {"type": "ShowMessage", "params": ["late"]}]}]})");
    folder.write("d.json", timed_talk);
    folder.write("s.vscript", stopwatch_script());
    const char* const room = R"(<prefab name="Den">
          <machine name="M" file="m.asset"/> <rules name="R" file="r.json"/> <dialogue name="D" file="d.json"/>
          <visual_script name="V" file="s.vscript"/> <timer name="T" duration="1.75"/>
          <sequence name="S" steps="0.25 a; 2 a"/>
          <inventory name="Bag" coin="3"/> <toll name="Fee" from="Bag" property="coin"/>
          <script>
            @D::start <- 1  @T::start <- 1  @S::start <- 1  @Fee::ask <- @S.a  @Bag::add <- key
            @Fee::amount <- on(@Fee.paid, 2)  @T::pause <- delay(1, 0.25)  @T::resume <- delay(1, 0.75)
            @Log::m <- @M.log  @Log::r <- @R.message  @Log::line <- @D.line  @Log::t <- @T.done
            @Log::bag <- on(@Fee.paid, @Bag.coin ~ "+" ~ @Bag.key)
          </script>
        </prefab> <instance name="Den" prefab="Den"/> <script>@Den::reset <- delay(1, 0.5)</script>)";
    for (const double length : {4.0, 0.5, 0.3}) {
        StreamedRoom game(room, "");
        game.play_until(4, length, length == 0.5);
        EXPECT_THAT(game.log, ElementsAre("line=One. at 0", "bag=2+1 at 0.25", "line=One. at 0.5",
                                          "bag=2+1 at 0.75", "line=Two. at 1.5", "m=a at 1.75",
                                          "r=late at 2", "bag=0+1 at 2.5", "t=1 at 2.75"))
            << length;
        // As after a spawn, the first Update is that of the next tick.
        EXPECT_NEAR(number_printed_by(game.scene, "Den/V"), 4 - std::ceil(0.5 / length) * length,
                    1e-4);
    }
}

TEST(StreamedSystems, AScriptFindsAPartThatAResetHasBroughtBack) {
    const Folder folder;
    Builder graph;
    graph.show(graph.add("OnDamaged"), graph.add("GetHealth", {graph.add("GetSelf")}));
    folder.write("s.vscript", graph.text());
    StreamedRoom game(
        R"(<prefab name="Pair"><entity name="A" health="1"/> <entity name="B" health="2"/></prefab>
        <instance name="P" prefab="Pair"/> <visual_script name="V" file="s.vscript" owner="P"/>)",
        "");
    game.scene.destroy(game.scene.find("P/A"));
    EXPECT_EQ(number_printed_by(game.scene, "V"), 2);
    game.scene.reset(game.scene.find("P"));
    EXPECT_EQ(number_printed_by(game.scene, "V"), 1);
}

}  // namespace
}  // namespace lw::test
