// Which states `explore` takes for one, and how time, dice and each stock type take part.

#include <fmt/format.h>

#include "support/explored.hpp"
#include "support/matchers.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;

class MergedStates : public Explored {};

TEST_F(MergedStates, LeaveOutWhatIsOnlyShown) {
    write_level(
        R"(<memory name="Score" value="0"/> <inventory name="Bag"/> <entity name="Hero" steps="0" awake=""/>
                   <timer name="Blink" duration="0.3" repeat="true"/> <dice name="Mood" sides="1000000"/>
                   <spawner name="Anvil" prefab="Spark"/> <prefab name="Spark"><lamp name="Glow"/></prefab>)",
        R"(@Score::add <- @Pad.coin;  @Door::text <- @Score.value ~ @Bag.gem ~ @Hero.steps ~ @Mood.result
                   @Bag::add <- on(@Pad.coin, gem);  @Hero::steps <- on(@Pad.coin, @Hero.steps + 1)
                   @Blink::start <- 1;  @Mood::roll <- @Blink.done;  @Door::lit <- delay(@Pad.coin, 5)
                   @Bag::add <- on(@Pad.key, key);  @Hero::awake <- @Bag.key > 0;  @Door::open <- @Hero.awake)");
    EXPECT_EQ(summary("move emit @Pad.coin 5\nmove emit @Pad.key takes 1\ngoal @Door::open"),
              "proved 2 1 -");
    // With sparks, and with none.
    EXPECT_EQ(summary("move send @Anvil::spawn\nmove emit @Pad.key\ngoal @Door::open"),
              "proved 4 1 -");
}

TEST_F(MergedStates, KeepWhatATollOrAComputedLinkReadsLate) {
    write_level(
        R"(<memory name="Gold" value="0" max="3"/> <memory name="Gems" value="0" max="2"/>
                   <toll name="Till" from="Gold" amount="3"/> <memory name="Step" value="0" max="4"/> <memory name="Purse"/>)",
        R"(@Till::ask <- when(@Pad.pay, @Step.value == 4);  @Purse::set <- on(@Till.paid, @Gems)
                   @Door::open <- (@Purse.value).value == 2)");
    EXPECT_THAT(summary("move send @Step::add\nmove send @Gold::add\nmove send @Gems::add\nmove "
                        "emit @Pad.pay\ngoal @Door::open"),
                has_match("^proved [0-9]+ 10 -$"));
}

TEST_F(MergedStates, KeepAPipeThatMovesAnInstancesWaveInTheQueue) {
    write_level(
        R"(<memory name="Score" value="0" max="1"/> <relay name="Echo"/> <instance name="Box" prefab="Box"/>
                   <prefab name="Box"><input name="shown"/> <input name="go"/> <script>@Door::last <- on($THIS$.go, box)</script></prefab>)",
        R"(@Box::shown <- when(@Pad.a, @Score.value > 0);  @Echo::in <- @Pad.a;  @Box::go <- @Pad.a
                   @Door::last <- on(@Echo.out, echo))");
    EXPECT_EQ(summary("move emit @Pad.a\nmove send @Score::add\ngoal @Door::last == echo"),
              "proved 5 2 -");
}

TEST_F(MergedStates, KeepWhatMattersForOnlyAPartOfAMove) {
    const std::string memories =
        R"(<memory name="Power" value="0" max="3"/> <memory name="Boss" value="0"/>)";
    write_level(
        memories +
        R"(<spawner name="Wand" prefab="Spell"/> <prefab name="Spell"><dice name="Luck" sides="2"/>
        <script>@Luck::roll <- @Power.value;  @Boss::set <- @Power.value * @Luck.result;  @Wand::despawn <- on(@Luck.result, $THIS$)</script></prefab>)");
    EXPECT_EQ(
        explore(
            "move send @Power::add\nmove send @Wand::spawn\ngoal @Boss.value == 4")["win"]["moves"],
        3);
    write_level(memories + "<group name='Blast'/>",
                "@Blast::join <- @Pad.hit;  @Blast::set <- on(@Pad.hit, @Power.value);  "
                "@Blast::leave <- @Pad.hit");
    EXPECT_EQ(
        explore("move send @Power::add\nmove emit @Pad.hit @Boss\ngoal @Boss.value == 2")["win"]
                                                                                         ["moves"],
        3);
}

TEST_F(MergedStates, LeaveOutAShopAndAPortThatOnlyShow) {
    write_level(
        R"(<memory name="Gold" value="0"/> <toll name="Hats" from="Gold"/> <instance name="Hud" prefab="Hud"/>
        <prefab name="Hud"><input name="gold"/> <input name="key"/> <script>@Door::open <- $THIS$.key</script></prefab>)",
        "@Gold::add <- @Pad.coin;  @Hud::gold <- on(@Pad.coin, @Gold.value);  @Hud::key <- "
        "@Pad.key");
    EXPECT_EQ(
        summary("move emit @Pad.coin\nmove send @Hats::ask\nmove emit @Pad.key\ngoal @Door::open"),
        "proved 2 1 -");
    EXPECT_EQ(
        summary(
            "move emit @Pad.coin if @Gold.value < 2\nmove send @Hats::ask\ngoal @Gold.value == 3"),
        "unwinnable 6 - 2");
}

TEST_F(MergedStates, KeepSpawnNumbersThatAPatternOrATextCanTell) {
    const std::string wasps =
        R"(<spawner name="Nest" prefab="Wasp"/> <prefab name="Wasp"/> <memory name="Last"/>)";
    const std::string moves = "move send @Nest::spawn\nmove emit @Pad.a\ngoal @Door::open";
    const std::string script =
        "@Nest::despawn <- on(@Nest.last_spawned, @Last.value);  @Last::set <- "
        "@Nest.last_spawned\n";
    write_level(wasps + "<group name='All' members='Wasp*'/>",
                script + "@Door::open <- on(@Pad.a, @All.count == 1)");
    EXPECT_EQ(explore(moves, {"--max-states", "100"})["verdict"], "proved");
    write_level(wasps + "<group name='All' members='Wasp#?'/>",
                script + "@Door::open <- on(@Pad.a, @All.count == 1)");
    EXPECT_THAT(run(moves, {"--max-states", "100"}).out, HasSubstr("the number in a spawn's name"));
    write_level(
        wasps,
        script + "@Door::open <- on(@Pad.a, once(a ~ @Nest.last_spawned) == a ~ @Last.value)");
    EXPECT_EQ(explore(moves, {"--max-states", "100"})["verdict"], "undecided");
}

TEST_F(MergedStates, KeepAnEventsPayloadOnlyIfItIsReadLater) {
    const std::string moves =
        "move emit @Pad.a 1\nmove emit @Pad.a 2\nmove emit @Pad.a 3\nmove emit @Pad.b\ngoal "
        "@Door::open";
    write_level("", "@Door::open <- when(@Pad.a, @Pad.a * 2 > 5)");
    EXPECT_EQ(summary(moves), "proved 2 1 -");
    write_level("", "@Door::open <- on(@Pad.b, @Pad.a == 3)");
    EXPECT_EQ(summary(moves), "proved 4 2 -");
}

TEST_F(MergedStates, TellSpawnsApartByAgeUnlessOneIsNamed) {
    write_level(
        R"(<spawner name="Nest" prefab="Imp"/> <group name="Imps"/> <memory name="Last"/>
                   <prefab name="Imp"><output name="died"/> <input name="hit"/> <script>$THIS$::died <- $THIS$.hit</script></prefab>)",
        R"(@Imps::join <- @Nest.last_spawned;  @Last::set <- @Imps.gone;  @Nest::despawn <- on(@Imps.died, @Imps.sender))");
    const std::string moves = "move send @Nest::spawn if @Imps.count < 2\nmove send @Imps::hit\n";
    EXPECT_EQ(summary(moves + "goal @Imps.count == 2 and @Last.value"), "proved 6 4 -");
    const nlohmann::json named =
        explore(moves + "move destroy @\"Imp#3\"\ngoal @\"Imp#3\".died", {"--max-states", "40"});
    EXPECT_EQ(named["win"]["moves"], 5);
    EXPECT_EQ(named["verdict"], "undecided");
}

TEST_F(MergedStates, SeeIntoASliceThatIsStreamedOut) {
    folder.write("cave.xml",
                 R"(<level><memory name="Deep" value="0" max="2"/> <memory name="Echoes" value="0"/>
        <timer name="Drip" duration="5"/> <lamp/>
        <script>@Drip::start <- @Pad.a;  @Deep::add <- @Drip.done;  @Echoes::add <- @Pad.a</script></level>)");
    write_level("<slice name='Cave' file='cave.xml'/>");
    const std::string moves = R"(room camp
        enter send @Cave::present ""
        move send @Cave::reset
        exit cave takes 7
        room cave
        enter send @Cave::present
        move emit @Pad.a
        exit camp
        goal @Deep.value == 2 and room == camp)";
    const nlohmann::json found = explore(moves);
    EXPECT_EQ(found["verdict"], "proved");
    EXPECT_EQ(found["win"]["moves"], 6);
    EXPECT_LT(found["states"], 20);
    EXPECT_EQ(replay(found["win"], "expect @Deep.value 2"), "");
}

TEST_F(MergedStates, ComeFromEveryStepThatActs) {
    folder.write("cave.xml", "<level><memory name='Deep' value='0' max='1'/></level>");
    folder.write("both.steps", "emit @Pad.a 1, @Pad.b 1\nexpect @Door::open 7\ntick 0.5 2");
    write_level(
        "<instance name='Box' prefab='Box'/> <prefab name='Box'><memory name='In' value='0' "
        "max='1'/></prefab>",
        "@Door::open <- delay([@Pad.a] and [@Pad.b], 1)");
    const nlohmann::json found = explore(R"(move load cave.xml
        move stream_out cave.xml
        move unload cave.xml
        move send @Deep::add
        move spawn memory @Pet, value 4
        move destroy @Pet
        move send @"Box/In"::add
        move reset @Box
        move include both.steps
        goal @Deep.value == 1 and @Pet.value == 4 and @"Box/In".value == 1 and @Door::open)");
    EXPECT_EQ(found["verdict"], "proved");
    EXPECT_EQ(found["win"]["moves"], 5);
    EXPECT_TRUE(found["impossible_moves"].empty());
    EXPECT_EQ(replay(found["win"], "expect @Door::open 1\nexpect @Pet.value 4"), "");
}

class ExploredTime : public Explored {};

TEST_F(ExploredTime, PassesBeforeAnExitsConditionIsTested) {
    write_level("<timer name='Clock' duration='3'/>",
                "@Clock::start <- @Pad.a;  @Door::open <- @Clock.running");
    const auto taking = [](const char* seconds) {
        return fmt::format(
            "room a\nmove emit @Pad.a\nexit b takes {} if @Door::open\nroom b\ngoal room == b",
            seconds);
    };
    EXPECT_EQ(summary(taking("2.999")), "proved 3 2 -");
    EXPECT_EQ(explore(taking("3"))["verdict"], "unwinnable");
    EXPECT_EQ(explore(taking("2.5"))["win"]["play"], "emit @Pad.a\n# exit b takes 2.5\nwait 2.5\n");
}

TEST_F(ExploredTime, CountsOnlyWhatRemainsOfEachWait) {
    write_level(
        "<timer name='Two' duration='2' repeat='true'/> <timer name='Three' duration='3' "
        "repeat='true'/> <memory name='Beat'/>",
        "@Two::start <- 1;  @Three::start <- 1;  @Beat::set <- on(@Two.done, 2);  @Beat::set <- "
        "on(@Three.done, 3)");
    // At 0, 2, 3, 4 and 6 seconds. At 8 all is as at 2.
    EXPECT_EQ(summary("goal @Beat.value == 7"), "unwinnable 5 - 2");
}

TEST_F(ExploredTime, StopsAtAGoalThatComesDuringAMove) {
    write_level("", "@Door::open <- delay(1, 1);  @Door::open <- delay(\"\", 2)");
    EXPECT_EQ(summary("move wait 5\nmove emit @Pad.a takes 3\ngoal @Door::open"), "proved 2 1 -");
}

TEST_F(ExploredTime, PassesBesideWhatIsDueInEachTick) {
    write_level(
        "<relay name='Spin'/> <memory name='Phase'/>",
        R"(@Spin::in <- 1;  @Spin::in <- delay(@Spin.out, 0);  @Phase::set <- @Spin.out;  @Door::open <- delay(@Phase.value, 0.1))");
    const nlohmann::json found = explore("goal @Door::open");
    EXPECT_EQ(found["verdict"], "proved");
    EXPECT_EQ(replay(found["win"], "expect @Door::open 1"), "");
}

class ExploredDice : public Explored {
protected:
    void write_machine(const char* range) const {
        folder.write(
            "m.asset",
            fmt::format(R"({{"type": "FsmGraph", "links": [{{"from": 1, "to": 2}}], "nodes": [
            {{"id": 1, "type": "FsmStart"}}, {{"id": 2, "type": "FsmState", "values": {{"name": "A", "transitions": []}}, "graph": {{
              "links": [{{"from": 10, "to": 11}}], "nodes": [{{"id": 10, "type": "FsmActionEntry"}},
              {{"id": 11, "type": "FsmRandomProperty", "values": {{"target": {{"object": "", "field": "x"}}, {}}}}}]}}}}]}})",
                        range));
        write_level("<entity name='Fly'/> <machine name='M' file='m.asset' owner='Fly'/>");
    }
};

TEST_F(ExploredDice, ShowEverySideAndReplay) {
    write_level("<dice name='D'/> <memory name='Sum' value='0'/>",
                "@D::roll <- 1;  @D::roll <- once(@Pad.a);  @D::roll <- once(@Pad.a);  @Sum::add "
                "<- @D.result");
    const nlohmann::json found = explore("move emit @Pad.a\ngoal @Sum.value == 18");
    EXPECT_EQ(found["verdict"], "soft-lock");
    EXPECT_EQ(found["states"], 6 + 16);
    EXPECT_EQ(found["win"]["play"], "rolled @D 6\nemit @Pad.a\nrolled @D 6\nrolled @D 6\n");
    EXPECT_EQ(found["fault"]["moves"], 0);
    EXPECT_EQ(replay(found["win"], "expect @Sum.value 18"), "");
}

TEST_F(ExploredDice, OfAMachineDoSoIfTheyAreWhole) {
    write_machine(R"("min": 4, "max": 6, "wholeNumbers": true)");
    const nlohmann::json found = explore("goal @Fly.x > 3\nnever @Fly.x == 6");
    EXPECT_EQ(found["verdict"], "violation");
    EXPECT_EQ(replay(found["fault"], "expect @Fly.x 6"), "");
    write_machine(R"("min": 4, "max": 6, "wholeNumbers": false)");
    EXPECT_THAT(run("goal @Fly.x > 3").out,
                HasSubstr("undecided: the random numbers of @M have too many outcomes"));
}

TEST_F(ExploredDice, WithTooManySidesProveNothing) {
    write_level("<dice name='D' sides='4000000000'/>");
    EXPECT_EQ(run("move send @D::roll\ngoal @D.result > 0").status, 3);
}

TEST_F(ExploredDice, InAPlaythroughMustBeRolledAndHaveThatSide) {
    write_level("<dice name='D'/>");
    const auto play = [](const char* steps) {
        return levelwire({"run", "a.level.xml", "--play", "-"}, steps).err;
    };
    EXPECT_EQ(play("send @D::roll\nrolled @D 2\nexpect @D.result 2\nsend @D::roll\nrolled @D "
                   "5\nexpect @D.result 5"),
              "");
    EXPECT_THAT(play("send @D::roll\nrolled @D 7"),
                HasSubstr("2:11: error: this roll has no such side"));
    EXPECT_THAT(play("wait 1\nrolled @D 1"), HasSubstr("the step above did not make this roll"));
}

class ExploredSystems : public Explored {
protected:
    void use_sample(const std::string& name) const {
        folder.copy_in("samples/" + name);
        std::filesystem::rename(name + ".level.xml", "a.level.xml");
    }
};

TEST_F(ExploredSystems, MachinesRulesAndDialogueTakePart) {
    use_sample("guard");
    const nlohmann::json found = explore(R"(move send @Player::pass 1 if @Talk.active
        move emit @Approach.entered @Player if @Patrol.state == Patrol and @Guard.x == 0
        move emit @Hud.picked 0 if @Talk.choice_count > 0
        move emit @Hud.picked 1 if @Talk.choice_count > 1
        move emit @Hud.clicked
        goal @Hud::notice == "The way is open.")");
    EXPECT_EQ(found["verdict"], "proved");
    EXPECT_EQ(replay(found["win"], "expect @Gate.y 3"), "");
}

TEST_F(ExploredSystems, AVisualScriptsVariablesCount) {
    use_sample("shrine");
    const nlohmann::json found =
        explore("move emit @Bowl.filled 3\nmove emit @Bowl.filled 4\ngoal @Door::open");
    EXPECT_EQ(found["verdict"], "proved");
    EXPECT_EQ(found["win"]["moves"], 3);
}

}  // namespace
}  // namespace lw::test
