#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include <levelwire/trace.hpp>
#include <levelwire/tracing.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

// The answers for small levels are in cases/why.cases.
namespace lw::test {
namespace {

/// What follows the heading.
std::string obstacles_in(const std::string& level, const std::string& steps) {
    constexpr std::string_view heading = "What keeps it false:\n";
    const Outcome outcome = levelwire({"run", level, "--play", "-"}, steps);
    const std::size_t at = outcome.out.find(heading);
    return at == std::string::npos ? outcome.err : outcome.out.substr(at + heading.size());
}

TEST(Why, TheDungeonsExitLeadsBackToTheBossDoor) {
    std::string answer =
        obstacles_in(source_path("samples/dungeon/dungeon.level.xml").generic_string(),
                     "emit @\"Lair/Zone\".entered @P1\nemit @BossDoor.used @P1\n"
                     "why @Exit::open");
    for (const std::string folder = source_path("samples/dungeon/").generic_string();
         answer.find(folder) != std::string::npos;)
        answer.erase(answer.find(folder), folder.size());
    EXPECT_EQ(answer, R"(  won = @Fight.phase == "dead" is "", at lair.slice.xml:26
    @Fight.phase is "asleep"
      not $THIS$.wake ? "asleep" : health > 600 ? "one" : health > 300 ? "two" : health > 0 ? "three" : "d... is "asleep", at lair.slice.xml:15
        @Fight.wake is ""
          @Fight::wake has never received anything:
            when(@Arena.entered, @BossLock.is_paid) has a false condition, at lair.slice.xml:29
              @BossLock.is_paid is ""
                @BossLock dropped @P1, since it costs 1, and @"P1/Bag".boss_key is 0   (0 s, lair.slice.xml:27)
                @BossLock::ask received @P1   (0 s, lair.slice.xml:27)
                  in answer, @BossLock.refused emitted @P1
            waiting for @Arena.entered, which has never emitted, at lair.slice.xml:29
)");
}

TEST(Why, AFalseIsFollowedOnlySoFarBack) {
    const Folder folder;
    std::string parts;
    std::string pipes;
    for (int i = 0; i < 3000; ++i) {
        parts += fmt::format("<relay name='R{}'/>", i);
        if (i > 0) pipes += fmt::format("@R{}::in <- @R{}.out\n", i, i - 1);
    }
    folder.write("a.xml", "<level>" + parts + "<script>" + pipes + "</script></level>");
    const std::string answer = obstacles_in("a.xml", "send @R0::in \"\"\nwhy @R2999::in");
    EXPECT_EQ(std::ranges::count(answer, '\n'), 14);
    EXPECT_THAT(answer, testing::EndsWith("  ...\n"));
}

TEST(Why, AFalseWithManyOperandsIsCutShort) {
    const Folder folder;
    std::string operands = "@P.a";
    for (int i = 0; i < 1000; ++i) operands += " or @P.a";
    folder.write("a.xml", "<level><p name='P'/><script>@P::b <- " + operands + "</script></level>");
    const std::string answer = obstacles_in("a.xml", "emit @P.a \"\"\nwhy @P::b");
    EXPECT_THAT(answer, testing::StartsWith("  @P.a is \"\", at a.xml:1\n"));
    EXPECT_THAT(answer, testing::EndsWith("\n...\n"));
    EXPECT_LT(std::ranges::count(answer, '\n'), 200);
}

TEST(TraceTrees, ShowTheEventsThatAMachineDrops) {
    const Folder folder;
    folder.write("a.xml", "<level><machine name='M' rules='shut push open'/></level>");
    const std::string steps = "send @M::event pull";
    EXPECT_THAT(levelwire({"run", "a.xml", "--trace", "--play", "-"}, steps).out,
                testing::EndsWith(R"(0 s: @M::event <- "pull"   # <stdin>:1
  @M drops "pull": no rule matches in the state "shut"
)"));
}

TEST(Why, AnEnginesComponentCanTellOfADrop) {
    Stage stage;
    stage.load("<relay name='A'/>");
    EXPECT_FALSE(is_traced(stage.scene));
    std::string told;
    const Connection traces = stage.scene.on_trace([&](const Trace& trace) {
        if (trace.kind == Trace::Kind::drop)
            told += fmt::format("{} {}: {}", trace.name, trace.payload.value_or(""), trace.detail);
    });
    EXPECT_TRUE(is_traced(stage.scene));
    add_trace_drop(stage.scene, stage.scene.find("A"), "knock", "it sleeps");
    EXPECT_EQ(told, "A knock: it sleeps");
}

TEST(Why, AskingChangesNoSave) {
    const Folder folder;
    folder.write("a.xml", "<level><machine name='M' rules='shut push open'/></level>");
    levelwire({"run", "a.xml", "--play", "-"}, "send @M::event pull\nsave plain.save");
    levelwire({"run", "a.xml", "--play", "-"}, "send @M::event pull\nwhy @M.state\nsave why.save");
    EXPECT_THAT(read_file("plain.save"), testing::HasSubstr("shut"));
    EXPECT_EQ(read_file("why.save"), read_file("plain.save"));
}

}  // namespace
}  // namespace lw::test
