#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/matchers.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(CommandLine, HelpHasExamples) {
    for (const Lines& arguments : {Lines{"--help"}, Lines{"run", "--help"}, Lines{"check", "-h"}}) {
        const Outcome help = levelwire(arguments);
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Examples:\n  levelwire "));
    }
}

TEST(CommandLine, Version) {
    EXPECT_THAT(levelwire({"--version"}).out, has_match("^levelwire [0-9]+\\.[0-9]+\\.[0-9]+\n$"));
}

TEST(CommandLine, WrongUsageExitsWith2) {
    for (const Lines& arguments :
         {Lines{}, Lines{"fly"}, Lines{"run"}, Lines{"check"}, Lines{"run", "a", "b"},
          Lines{"run", "a", "--play"}, Lines{"check", "a", "--color", "red"},
          Lines{"test", "a", "--junit", "a.play"}, Lines{"test", "a", "--junit", "a.level.xml"}}) {
        const Outcome outcome = levelwire(arguments);
        EXPECT_EQ(outcome.status, 2) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        EXPECT_NE(outcome.err, "");
    }
}

TEST(CommandLine, WrongUsageHidesControlCharacters) {
    for (const Lines& arguments : {Lines{"\x1B"}, Lines{"run", "a", "\x1B"}}) {
        EXPECT_THAT(levelwire(arguments).err,
                    testing::AllOf(HasSubstr("<U+001B>"), Not(HasSubstr("\x1B"))));
    }
}

TEST(CommandLine, AFileThatCannotBeReadIsAnError) {
    const Folder folder;
    folder.write("Door.script", "");
    // Windows forgives a slip of case.
    const std::string slip =
        std::filesystem::exists("door.script") ? "Doors.script" : "door.script";
    EXPECT_EQ(levelwire({"run", slip}).err, slip + ": error: cannot read `" + slip +
                                                "`: there is no such file [LW0001]\n"
                                                "     = hint: did you mean `Door.script`?\n");
    EXPECT_THAT(levelwire({"run", "."}).err, HasSubstr("it is a folder"));
    EXPECT_EQ(levelwire({"run", "Door.script", "--play", "lost.play"}).status, 1);
}

TEST(CommandLine, InABareScriptEveryNameIsAStandIn) {
    const Folder folder;
    folder.write("aim.script", "@Turret::target <- @Zone.entered");
    const Outcome outcome =
        levelwire({"run", "aim.script", "--play", "-"},
                  "emit @Zone.entered @Orc\nsend @Orc::hp 5\ndestroy @Orc\nsend @Orc::hp 6");
    EXPECT_EQ(outcome.out, "@Turret::target <- @Orc\n@Orc::hp <- \"5\"\n");
    EXPECT_EQ(outcome.err, "");
}

TEST(CommandLine, CheckFailsOnAWarningInAnyLevelAndPrintsNoDeliveries) {
    const Folder folder;
    folder.write("good.script", "@Door::open <- 1");
    folder.write("doubtful.script", "@Door::open <- one + 1");
    folder.write("bad.script", "@Door::open <-");

    const Outcome clean = levelwire({"check", "good.script", "good.script"});
    EXPECT_EQ(clean.status, 0);
    EXPECT_EQ(clean.out + clean.err, "");
    EXPECT_EQ(levelwire({"run", "doubtful.script"}).status, 0);
    EXPECT_EQ(levelwire({"check", "doubtful.script", "good.script"}).status, 1);
    EXPECT_THAT(levelwire({"check", "bad.script", "doubtful.script"}).err,
                testing::AllOf(StartsWith("bad.script:1:13: error"),
                               HasSubstr("doubtful.script:1:20: warning")));
}

TEST(CommandLine, ColourComesOnlyWhenAskedFor) {
    const Folder folder;
    folder.write("bad.script", "@Door::open <- \x1B[2J");
    EXPECT_THAT(levelwire({"check", "bad.script"}).err,
                testing::AllOf(HasSubstr("<U+001B>[2J"), Not(HasSubstr("\x1B"))));
    EXPECT_THAT(levelwire({"check", "bad.script", "--color", "always"}).err,
                HasSubstr("\x1B[31merror"));
}

TEST(CommandLine, ALongLineIsCutAroundTheFault) {
    const Folder folder;
    folder.write("long.script", repeated("@Дверь::a <- 1 ", 5000) + ")" + repeated(" é", 5000));
    const std::string err = levelwire({"check", "long.script"}).err;
    EXPECT_THAT(err, StartsWith("long.script:1:75001: error"));
    EXPECT_LT(err.size(), 500);
}

/// Levels that other people's exporter wrote. They are not ours to ship: point
/// LEVELWIRE_EXPORTED_LEVELS at the `assets/levels` of Sigmarik/graphics-engine.
TEST(ExportedLevels, ThePoolTableRunsUnchanged) {
    const char* folder = std::getenv("LEVELWIRE_EXPORTED_LEVELS");
    if (folder == nullptr) GTEST_SKIP() << "LEVELWIRE_EXPORTED_LEVELS is not set";
    const Outcome outcome =
        levelwire({"run", std::string(folder) + "/pool_table.level.xml", "--play", "-"},
                  "emit @PlayerBall.knocked_down 1");
    EXPECT_THAT(outcome.out, StartsWith("SomeShouterComponent: Hello"));
    EXPECT_THAT(outcome.out, testing::EndsWith("\nSomeShouterComponent: RESET!\n"));
    EXPECT_EQ(levelwire({"check", std::string(folder) + "/pool_table.level.xml"}).err, "");
    EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace lw::test
