// The verdicts, routes and options of `explore`.

#include <fmt/format.h>

#include <sstream>

#include "command_line.hpp"
#include "support/explored.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Verdicts : public Explored {
protected:
    void SetUp() override {
        write_level(R"(<memory name="Keys" value="1"/> <toll name="A" from="Keys" once="true"/>
                       <toll name="B" from="Keys" once="true"/>)",
                    "@Door::open <- @A.is_paid");
    }

    static constexpr auto wasteful = "move send @B::ask\nmove send @A::ask\ngoal @Door::open\n";
};

TEST_F(Verdicts, AreTheFirstThatApplies) {
    EXPECT_EQ(summary("move send @A::ask\ngoal @Door::open"), "proved 2 1 -");
    EXPECT_EQ(summary(wasteful), "soft-lock 3 1 1");
    EXPECT_EQ(summary("move send @A::ask\ngoal @B.is_paid"), "unwinnable 1 - 0");
    EXPECT_EQ(summary("move send @B::ask\ngoal @Door::open\nnever @B.is_paid"), "violation 2 - 1");
    EXPECT_EQ(summary(std::string(wasteful) + "never @Door::open"), "violation 3 1 1");
    EXPECT_EQ(summary("goal @Keys.value == 1"), "proved 1 0 -");
}

TEST_F(Verdicts, HaveTheirExitStatus) {
    EXPECT_EQ(run("move send @A::ask\ngoal @Door::open").status, 0);
    EXPECT_EQ(run(wasteful).status, 1);
    EXPECT_EQ(run(wasteful, {"--max-states", "2"}).status, 3);
    EXPECT_EQ(run(wasteful, {"--max-states", "3"}).status, 1);
    EXPECT_EQ(run("goal").status, 1);
    EXPECT_EQ(run(wasteful, {"--threads", "0"}).status, 2);
}

TEST_F(Verdicts, EndPlayAtTheGoal) {
    EXPECT_EQ(summary("move send @Keys::add 1\ngoal @Keys.value == 3\nnever @Keys.value > 3"),
              "proved 3 2 -");
}

TEST_F(Verdicts, NameWhatAnUnwinnableLevelLacksAndItsNearestMiss) {
    EXPECT_EQ(run(R"(room hall
move send @A::ask
exit cellar
exit stairs if @Door::open
room cellar
room stairs
move send @B::ask
exit tower if @B.is_paid
room tower
move emit @Pad.ring
goal room == tower and @Door::open)")
                  .out,
              R"(unwinnable: no state is a goal [5 states]

Can never open:
  a.moves:8: exit tower if @B.is_paid

Can never be reached:
  a.moves:11: goal room == tower

The nearest miss, in 2 moves:
  1  send @A::ask
  2  exit stairs

Never possible:
  a.moves:9: room tower
  a.moves:8: exit tower if @B.is_paid
  a.moves:10: move emit @Pad.ring
)");
}

TEST_F(Verdicts, NameAGoalWhosePartsNeverHoldTogether) {
    EXPECT_THAT(run("move send @A::ask\nmove send @B::ask\ngoal @A.is_paid and @B.is_paid").out,
                HasSubstr("Can never be reached:\n  a.moves:3: goal @A.is_paid and @B.is_paid\n"));
}

TEST_F(Verdicts, NameTheValuesThatKeepGrowing) {
    write_level("<memory name='Gold' value='0'/> <memory name='Lamp'/> <inventory name='Bag'/>",
                "@Lamp::set <- on(@Pad.flip, not @Lamp.value)");
    const std::string moves = R"(move send @Gold::add 2
        move send @Bag::add gem
        move emit @Pad.flip
        goal @Lamp.value and @Gold.value + @Bag.gem < 0)";
    const nlohmann::json found = explore(moves, {"--max-states", "500"});
    EXPECT_EQ(found["verdict"], "undecided");
    EXPECT_THAT(found["growing"], testing::UnorderedElementsAre("@Gold.value", "@Bag.gem"));
    EXPECT_TRUE(found["impossible_moves"].empty());
    EXPECT_THAT(run(moves, {"--max-memory", "1"}).out, HasSubstr("limit of memory"));
}

TEST_F(Verdicts, StopAtATextThatOnlyGrows) {
    write_level("<memory name='Log'/>");
    const Outcome outcome =
        run("move send @Log::append abc\ngoal @Log.value == x", {"--max-memory", "4"});
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("limit of memory"),
                                            HasSubstr("@Log.value, from \"\" to \"abcabc")));
}

TEST_F(Verdicts, StopAtDelaysThatPileUp) {
    write_level("", "@Door::open <- delay(@Pad.a, 1)");
    const nlohmann::json found =
        explore("move emit @Pad.a\ngoal @Door::open", {"--max-memory", "16"});
    EXPECT_THAT(found["growing"], testing::ElementsAre("the number of delays that are pending"));
    EXPECT_LT(found["states"], 1000);
}

TEST_F(Verdicts, JudgeARoomOnceAllItsEntryStepsAreTaken) {
    EXPECT_EQ(summary("room a\nexit b\nroom b\nenter emit @Pad.a\nenter send @A::ask\ngoal room == "
                      "b\nnever @Door::open"),
              "violation 2 1 1");
}

TEST_F(Verdicts, GiveAViolationEvenIfTheStatesNeverEnd) {
    EXPECT_EQ(summary("move send @Keys::add -1\ngoal @Keys.value == -5 and @Door::open\nnever "
                      "@Keys.value < 0",
                      {"--max-states", "50"}),
              "violation 50 - 2");
}

TEST_F(Verdicts, ProveNothingOfALevelWithAnErrorInPlay) {
    folder.write("a.level.xml",
                 "<level><slice name='Cave' file='gone.xml'/> <door name='Door'/></level>");
    const Outcome outcome =
        run("move send @Door::open\nmove send @Cave::present\ngoal @Door::open");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("gone.xml"));
    EXPECT_THAT(outcome.out,
                HasSubstr("The shortest way there, in 1 move:\n  1  send @Cave::present\n"));
}

TEST_F(Verdicts, ProveNothingThatDependsOnTheEngine) {
    folder.write("s.json", R"({"format": "levelwire-schema", "version": 1, "fallback_type": "any",
        "types": [{"name": "any", "any_input": true, "any_event": true}],
        "functions": [{"name": "sees", "type": "truth", "parameters": ["text"]}]})");
    write_level("", "@Door::open <- @Pad.a;  @Door::alarm <- sees(@Pad.a)");
    EXPECT_EQ(summary("move emit @Pad.a\ngoal @Door::open", {"--schema", "s.json"}),
              "proved 2 1 -");
    EXPECT_THAT(
        run("move emit @Pad.a\ngoal @Door::open\nnever @Door::alarm", {"--schema", "s.json"}).out,
        HasSubstr("undecided: the level depends on `sees`"));
}

TEST_F(Verdicts, WriteRoutesThatReplaceOnlyEarlierOnes) {
    EXPECT_EQ(run(wasteful, {"--routes", "out/new"}).err, "");
    EXPECT_EQ(levelwire({"run", "a.level.xml", "--play", "out/new/a.win.play"}).out,
              "@Door::open <- \"\"\n@Door::open <- \"1\"\n");
    EXPECT_THAT(read_file("out/new/a.fault.play"), testing::EndsWith("\nsend @B::ask\n"));

    folder.write("out/new/a.win.play", "# Mine.");
    const Outcome outcome = run("move send @A::ask\ngoal @Door::open", {"--routes", "out/new"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("[LW0006]"));
    EXPECT_EQ(read_file("out/new/a.win.play"), "# Mine.");
    EXPECT_FALSE(std::filesystem::exists("out/new/a.fault.play"));
}

TEST_F(Verdicts, WriteRoutesThatAreTestsOfTheLevelAbove) {
    EXPECT_THAT(run("move send @A::ask takes 2\ngoal @Door::open", {"--routes", "out/new"}).out,
                HasSubstr("1  send @A::ask takes 2\n"));
    EXPECT_EQ(levelwire({"check", "out"}).err, "");
    EXPECT_THAT(levelwire({"test", "."}).out, HasSubstr("pass  out/new/a.win.play"));
}

TEST_F(Verdicts, NameARoutesLevelsFromItsFolder) {
    folder.write("ice caves/deep.xml", "<level><script>@Door::lit &lt;- 1</script></level>");
    ASSERT_EQ(run("move load \"ice caves/deep.xml\"\ngoal @Door::lit", {"--routes", "out"}).status,
              0);
    EXPECT_THAT(levelwire({"run", "a.level.xml", "--play", "out/a.win.play"}).out,
                HasSubstr("@Door::lit"));
}

TEST_F(Verdicts, AreTestsOfTheirLevel) {
    folder.write("a.moves", "move send @A::ask\ngoal @Door::open");
    EXPECT_EQ(levelwire({"test", "."}).out,
              "pass  a.moves\n      proved: the goal can be reached from every state [2 states]\n1 "
              "passed, 0 failed\n");
    folder.write("a.greedy.MOVES", wasteful);
    const Outcome outcome = levelwire({"test", "a.level.xml", "--junit", "out.xml"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("FAIL  a.greedy.MOVES\n      soft-lock"));
    EXPECT_THAT(read_file("out.xml"), HasSubstr("message=\"soft-lock"));
}

TEST_F(Verdicts, ShowProgressOnlyOnATerminal) {
    EXPECT_EQ(run("move send @Keys::add 1\ngoal @Keys.value == 200").err, "");
    std::istringstream in;
    std::ostringstream out;
    std::ostringstream err;
    EXPECT_EQ(cli::run_command_line({"explore", "a.level.xml"},
                                    {.in = in, .out = out, .err = err, .is_err_terminal = true}),
              0);
    EXPECT_THAT(err.str(),
                testing::AllOf(testing::StartsWith("\rexploring: "), testing::EndsWith(" \r")));
}

TEST_F(Verdicts, AreTheSameForAnyThreadsAndAnyRoomForCopies) {
    std::string elements = "<timer name='T' duration='2'/> <dice name='D' sides='3'/>";
    std::string moves =
        "move send @T::start\nmove send @D::roll if @T.running\ngoal @D.result == 3 and not "
        "@T.running";
    for (const char* name : {"A", "B", "C", "E"}) {
        elements += fmt::format("<memory name='{}' value='0' max='3'/>", name);
        moves = fmt::format("move send @{0}::add\n{1} and @{0}.value == 2", name, moves);
    }
    write_level(elements, "@A::set <- delay(@T.done, 1)");
    const std::string alone = run(moves, {"--threads", "1"}).out;
    EXPECT_THAT(alone, testing::StartsWith("soft-lock"));
    EXPECT_EQ(run(moves, {"--threads", "5"}).out, alone);
    EXPECT_EQ(run(moves, {"--threads", "3", "--max-memory", "4"}).out, alone);
}

class MovesFiles : public Verdicts {};

TEST_F(MovesFiles, GetADiagnosticForEachMistake) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"mvoe emit @Pad.a",
         "2:1: error: expected `room`, `exit`, `move`, `enter`, `goal` or `never`"},
        {"emit @Pad.a", "put `move` in front of it"},
        {"move", "expected a step, but the line ends"},
        {"move emit Pad.a", "2:11: error: expected a component's name"},
        {"move expect @Door::open", "this step cannot be a move"},
        {"move save a.save", "this step cannot be a move"},
        {"move emit @Pda.a", "did you mean `@Pad`?"},
        {"move emit @Pad.a @Nobody", "2:18: error: there is no component `@Nobody`"},
        {"move send @Keys::ad 1", "did you mean `add`?"},
        {"move reset @Keys", "only an instance of a prefab can be reset"},
        {"move load gone.xml", "cannot read `gone.xml`"},
        {"move include gone.steps", "cannot read `gone.steps`"},
        {"move spawn instance, prefab Nothing", "[LW0214]"},
        {"move emit @Pad.a takes soon", "expected a number of seconds"},
        {"move emit @Pad.a takes -1", "expected a number of seconds"},
        {"move emit @Pad.a if", "expected a condition"},
        {"move emit @Pad.a if @Door::open takes 2", "`takes` goes before `if`"},
        {"move emit @Pad.a if (@Keys.value", "[LW0104]"},
        {"room hall\nroom hall", "3:6: error: there is a room `hall` already"},
        {"room great hall", "expected the end of the line"},
        {"room hall\nexit hal", "did you mean `hall`?"},
        {"room tower\nnever room == \"towr\"", "3:15: error: there is no room `towr`"},
        {"room tower\ngoal tower", "`tower` is text, and so is always true"},
        {"enter emit @Pad.a", "this line is in no room"},
        {"never @Keys.value = 0", "compare with `==`"},
        {"never Keys.value < 0", "a component's name starts with `@`"},
        {"never keys < 0", "`keys` is text, so this never changes"},
        {"never keys == 3", "`keys` is text, so this never changes"},
        {"never rise(@A.is_paid)", "a condition tests how things stand"},
        {"never @A::is_paid", "it is an output"},
        {"never room == “hall”", "[LW0101]"},
    };
    for (const auto& [line, message] : mistakes) {
        const Outcome outcome = run("goal @Door::open\n" + line);
        EXPECT_THAT(outcome.err, HasSubstr(message)) << line;
        EXPECT_EQ(outcome.out, "") << line;
        EXPECT_EQ(outcome.status, 1) << line;
    }
    EXPECT_THAT(run("move emit @Pad.a").err, HasSubstr("this file has no goal"));
    EXPECT_THAT(levelwire({"explore", "a.level.xml", "--moves", "b.moves"}).err,
                HasSubstr("cannot read `b.moves`"));
    EXPECT_TRUE(explore("goal")["verdict"].is_null());
}

TEST_F(MovesFiles, CanBeCheckedWithNoSearch) {
    folder.write("a.solo.moves", wasteful);
    EXPECT_EQ(levelwire({"check", "a.solo.moves"}).status, 0);
    folder.write("a.moves", "goal @Dor::open");
    EXPECT_THAT(levelwire({"check", "a.moves", "--format", "json"}).out, HasSubstr("LW0505"));
}

TEST_F(MovesFiles, GetAWarningForAChannelThatNothingUses) {
    const Outcome outcome =
        run("move send @A::ask\nmove emit @Pad.b if @Pad.b\ngoal @Door::open\nnever @Door::opne or "
            "@Pad.a");
    EXPECT_THAT(outcome.err, HasSubstr("4:14: warning: nothing ever sends to this input"));
    EXPECT_THAT(outcome.err, HasSubstr("4:27: warning: no move emits from this output"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("a.moves:2")));
}

TEST_F(MovesFiles, MeanTheSameHoweverTheyAreSaved) {
    EXPECT_EQ(
        summary("\xEF\xBB\xBF# Notes\r\n\troom\t\"great hall\" // here\r\n"
                "move send @A->ask \"if # takes\"\ttakes .5 if(not @Door->open)  \r\n"
                "exit 2#up\r\nroom 2\r\nexit \"great hall\"\r\ngoal(room == 2)and @Door::open"),
        "proved 4 2 -");
}

TEST_F(MovesFiles, TakeBlankAsFalse) {
    for (const char* goal :
         {"not @Door::shut", "@Door::shut or @Keys.value", "@Pad.a ? \"\" : 1", "not @Pad.a < 1",
          "default(@Pad.a, 3) == 3", "(@Keys).value", "@Keys != @A", "not valid(@Pad.a)"})
        EXPECT_EQ(summary(std::string("goal ") + goal), "proved 1 0 -") << goal;
}

TEST_F(MovesFiles, WorkOnAScriptAndWithSlices) {
    folder.write("door.script", "@Door::open <- @Left.on and @Right.on");
    folder.write("door.moves",
                 "move emit @Left.on\nmove emit @Right.on\nmove emit @Bell.rung\ngoal @Door::open");
    EXPECT_THAT(levelwire({"explore", "door.script"}).out, HasSubstr("proved"));
    folder.write("more.xml",
                 "<level><lever name='L'/><script>@A::ask &lt;- @L.pulled</script></level>");
    EXPECT_EQ(summary("move emit @L.pulled\ngoal @Door::open", {"--with", "more.xml"}),
              "proved 2 1 -");
}

TEST(ExploredDungeon, StopsAtTheSameStateOnAnyThreads) {
    const auto on = [](const char* threads) {
        return levelwire({"explore",
                          source_path("samples/dungeon/dungeon.level.xml").generic_string(),
                          "--max-states", "300", "--threads", threads});
    };
    const Outcome alone = on("1");
    EXPECT_EQ(alone.status, 3);
    EXPECT_EQ(alone.err, "");
    EXPECT_EQ(on("3").out, alone.out);
}

TEST(WholeDungeon, IsProvedAndItsShortestWinReplays) {
    const Folder folder;
    const std::string level = source_path("samples/dungeon/dungeon.level.xml").generic_string();
    const Outcome outcome = levelwire({"explore", level, "--routes", "."});
    EXPECT_THAT(outcome.out, testing::StartsWith("proved"));
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(levelwire({"run", level, "--play", "-"},
                        read_file("dungeon.win.play") + "expect @Exit::open 1")
                  .err,
              "");
}

TEST(WholeDungeon, LosesAKeyToAThirdLock) {
    const Folder folder;
    folder.copy_in("samples/dungeon");
    std::string hall = read_file("hall.slice.xml");
    folder.write("hall.slice.xml", hall.insert(hall.find("</level>"),
                                               R"(<instance name="Closet" prefab="LockedDoor"/>)"));
    std::string moves = read_file("dungeon.moves");
    folder.write("dungeon.moves",
                 moves.insert(moves.find("exit cistern"), "move emit @\"Closet/Door\".used @P1\n"));
    const std::string out = levelwire({"explore", "dungeon.level.xml"}).out;
    EXPECT_THAT(
        out,
        HasSubstr(
            "  4  emit @\"Closet/Door\".used @P1    <- the fatal move\n\nCan no longer open:\n"));
    EXPECT_THAT(out, HasSubstr("exit cistern if @\"HallDoor/Door\"::open"));
    EXPECT_THAT(out, Not(HasSubstr("Never possible")));
}

}  // namespace
}  // namespace lw::test
