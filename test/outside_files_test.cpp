// A level from a stranger may name any file, and what is printed about it may be public.

#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"
#include "support/system.hpp"

namespace lw::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class OutsideFiles : public testing::Test {
protected:
    OutsideFiles() {
        folder.write("project/levels/a.level.xml", "<level/>");
        fs::current_path("project");
    }

    void write_level(const std::string& contents) const {
        folder.write("project/levels/a.level.xml", "<level>" + contents + "</level>");
    }

    /// All that the commands print for a level with those contents.
    [[nodiscard]] std::string printed_for(const std::string& contents) const {
        write_level(contents);
        std::string all;
        for (Lines command : {Lines{"check"}, Lines{"check", "--format", "sarif"},
                              Lines{"run", "--trace"}, Lines{"graph"}}) {
            command.emplace_back("levels/a.level.xml");
            const Outcome outcome = levelwire(command);
            all += outcome.out + outcome.err;
        }
        return all;
    }

    Folder folder;
};

TEST_F(OutsideFiles, AreNotQuotedHoweverTheyAreNamed) {
    if (has_posix_files) fs::create_symlink("../../secret.txt", "levels/link.script");
    folder.write("lib/p.prefab.xml", "<prefab><script file='../secret.txt'/></prefab>");
    folder.write("lib/q.prefab.xml", "<prefab><script file='beside.txt'/></prefab>");
    for (const char* secret : {"root:hunter2:0", "password=hunter2", "hunter2 = 1", "hunter2\xFF",
                               "<hunter2>", R"({"hunter2": 1})"}) {
        for (const char* name : {"secret.txt", "secret.json", "secret.xml", "lib/beside.txt"})
            folder.write(name, secret);
        for (const std::string& contents :
             Lines{"<script file='../../secret.txt'/>", "<script file='link.script'/>",
                   "<script file='" + (folder.path() / "secret.txt").string() + "'/>",
                   "<prefab file='../../secret.xml'/>", "<prefab file='../../lib/p.prefab.xml'/>",
                   "<prefab file='../../lib/q.prefab.xml'/>", "<rules file='../../secret.json'/>",
                   "<machine file='../../secret.txt'/>"}) {
            EXPECT_THAT(printed_for(contents), Not(HasSubstr("hunter2"))) << contents;
        }
        write_level("");
        for (const char* step : {"load ../secret.txt", "spawn dialogue, file \"../secret.txt\""}) {
            const Outcome outcome = levelwire({"run", "levels/a.level.xml", "--play", "-"}, step);
            EXPECT_THAT(outcome.err, HasSubstr("secret.txt:1:"));
            EXPECT_THAT(outcome.err, Not(HasSubstr("hunter2"))) << step;
        }
    }
}

TEST_F(OutsideFiles, AreNotQuotedWhenASaveNamesThem) {
    folder.write("notes.txt", "<level><door name='D'/></level>");
    const Lines run{"run", "levels/a.level.xml", "--play", "-"};
    ASSERT_EQ(levelwire(run, "load ../notes.txt\nsave a.save").err, "");
    folder.write("notes.txt", "hunter2");
    const std::string said = levelwire(run, "restore a.save").err;
    EXPECT_THAT(said, testing::AllOf(HasSubstr("notes.txt:1:"), Not(HasSubstr("hunter2"))));
}

TEST_F(OutsideFiles, StillRunAndTheirFaultsKeepCodeAndPlace) {
    folder.write("door.txt", "@Door::open <- 1\n@Hidden::open <- 1");
    const std::string printed = printed_for("<door name='Door'/><script file='../../door.txt'/>");
    EXPECT_THAT(printed, HasSubstr("@Door::open <- \"1\"\n"));
    const std::string said = levelwire({"check", "levels/a.level.xml"}).err;
    EXPECT_THAT(said, testing::AllOf(HasSubstr("door.txt:2:1: warning"), HasSubstr("[LW0301]"),
                                     Not(HasSubstr("Hidden"))));
}

TEST_F(OutsideFiles, OfLevelwiresOwnKindsAreQuoted) {
    folder.write("door.SCRIPT", "shown shown");
    folder.write("parts.xml", "<prefab><shown></prefab>");
    folder.write("talk.json", R"({"nodes": "shown"})");
    for (const char* contents :
         {"<script file='../../door.SCRIPT'/>", "<prefab file='../../parts.xml'/>",
          "<dialogue file='../../talk.json'/>"}) {
        write_level(contents);
        EXPECT_THAT(levelwire({"check", "levels/a.level.xml"}).err, HasSubstr("   1 | "))
            << contents;
    }
}

TEST_F(OutsideFiles, AreNotThoseInTheWorkingDirectoryOrTheLevelsFolder) {
    folder.write("project/door.txt", "one two");
    EXPECT_THAT(printed_for("<script file='../door.txt'/>"), HasSubstr("| one two"));
    folder.write("mod/b.xml", "<level><script file='s/door.txt'/><rules file='r.txt'/></level>");
    folder.write("mod/s/door.txt", "one two");
    EXPECT_THAT(levelwire({"check", "../mod/b.xml"}).err, HasSubstr("| one two"));
    folder.write("mod/s/door.txt", "");
    folder.write("mod/r.txt", "three");
    EXPECT_THAT(levelwire({"check", "../mod/b.xml"}).err, HasSubstr("| three"));
}

TEST_F(OutsideFiles, AreNotReadAtAllUnderARoot) {
    folder.write("project/door.script", "@Door::open <- 1");
    folder.write("project/levels/a.play", "expect @Door::open 1");
    write_level("<door name='Door'/><script file='../door.script'/>");
    for (Lines command : {Lines{"run", "--play", "levels/a.play"}, Lines{"check"}, Lines{"test"},
                          Lines{"graph"}, Lines{"view", "-o", "a.html"}}) {
        command.insert(command.end(), {"levels/a.level.xml", "--root", "levels"});
        const Outcome refused = levelwire(command);
        EXPECT_EQ(refused.status, 1);
        EXPECT_THAT(refused.out + refused.err, HasSubstr("[LW0005]"));
        for (const std::string& root :
             Lines{".", "..", "levels/../", fs::current_path().string()}) {
            command.back() = root;
            EXPECT_EQ(levelwire(command).status, 0) << command[0] << " under " << root;
        }
    }
    EXPECT_EQ(levelwire({"check", "door.script", "--root", "lost"}).status, 2);
}

TEST_F(OutsideFiles, ARootHoldsTheCommandsOwnFilesAndKeepsTheirNames) {
    folder.write("secret.txt", "hunter2");
    const std::string script = has_posix_files ? "levels/g.vscript" : "g.vscript";
    if (has_posix_files) {
        fs::create_symlink("../../secret.txt", script);
    } else {
        folder.write("project/" + script, "hunter2");
    }
    for (const char* command : {"check", "graph", "compile"}) {
        EXPECT_THAT(levelwire({command, script, "--root", "levels"}).err, HasSubstr("[LW0005]"));
    }
    write_level("<timer duration='x'/>");
    for (const std::string& root : Lines{".", "levels", fs::current_path().string()}) {
        EXPECT_THAT(levelwire({"check", "levels/a.level.xml", "--root", root}).err,
                    testing::StartsWith("levels/a.level.xml:1:"));
    }
}

TEST_F(OutsideFiles, AreNotSavedToThroughALinkUnderARoot) {
    if (!has_posix_files) GTEST_SKIP() << "It needs a symbolic link.";
    fs::create_symlink("../../new.save", "levels/game.save");
    EXPECT_THAT(levelwire({"run", "levels/a.level.xml", "--root", "levels", "--play", "-"},
                          "save game.save")
                    .err,
                HasSubstr("[LW0005]"));
    EXPECT_FALSE(fs::exists("../new.save"));
}

}  // namespace
}  // namespace lw::test
