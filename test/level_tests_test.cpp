// `levelwire test`.

#include <gmock/gmock.h>
#include <pugixml.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;

class LevelTests : public testing::Test {
protected:
    LevelTests() {
        folder.write("levels/vault.level.xml", R"(<level>
  <lever name="Left"/> <lever name="Right"/> <door name="Door"/>
  <script>@Door::open <- @Left.on and @Right.on
    @Door::alarm <- @Left.broken</script>
</level>)");
        folder.write("levels/vault.play", "emit @Left.on, @Right.on\nexpect @Door::open 1");
    }

    Folder folder;
};

TEST_F(LevelTests, AreFoundByFolderLevelOrPlaythroughAndNameIdlePipes) {
    for (const char* path : {".", "levels/vault.level.xml", "levels/vault.play"}) {
        const Outcome outcome = levelwire({"test", path});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.out, R"(pass  levels/vault.play
      1 of 2 pipes never delivered:
        levels/vault.level.xml:4: @Door::alarm <- @Left.broken
1 passed, 0 failed
)");
    }
}

TEST_F(LevelTests, ShowAFailedExpectWithItsWhy) {
    folder.write("levels/vault.half.play", "emit @Left.on\nexpect @Door::open 1");
    const Outcome outcome = levelwire({"test", "levels"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("FAIL  levels/vault.half.play\n"));
    EXPECT_THAT(outcome.out, HasSubstr("waiting for @Right.on, which has never emitted, at "
                                       "levels/vault.level.xml:3\n"));
    EXPECT_THAT(outcome.out, testing::EndsWith("1 passed, 1 failed\n"));
}

TEST_F(LevelTests, FailWhereThereIsNoTestOrNoLevel) {
    folder.write("empty/notes.txt", "");
    folder.write("stray/lost.play", "");
    EXPECT_THAT(levelwire({"test", "empty"}).err, HasSubstr("there is no test here"));
    EXPECT_EQ(levelwire({"test", "levels", "empty"}).status, 1);
    EXPECT_THAT(levelwire({"test", "stray"}).out, HasSubstr("cannot read `stray/lost.level.xml`"));
    EXPECT_EQ(levelwire({"test", "stray"}).status, 1);
}

TEST_F(LevelTests, WriteJUnitInWhichPayloadsStayText) {
    folder.write("levels/vault.odd.play", "expect @Door::open \"</failure>]]>&\x01\uFFFF\"");
    EXPECT_EQ(levelwire({"test", "levels", "--junit", "out.xml"}).status, 1);

    pugi::xml_document results;
    ASSERT_TRUE(results.load_file("out.xml"));
    EXPECT_EQ(results.child("testsuites").attribute("tests").as_int(), 2);
    EXPECT_EQ(results.child("testsuites").attribute("failures").as_int(), 1);
    const std::string message =
        results.select_node("//failure").node().attribute("message").value();
    EXPECT_THAT(message, HasSubstr("</failure>]]>&<U+0001><U+FFFF>"));
    EXPECT_EQ(levelwire({"test", "levels/vault.play", "--junit", "no/out.xml"}).status, 1);
}

TEST(Samples, PassTheirTestsWithNoWarning) {
    std::vector<std::string> arguments{"test"};
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("samples"))) {
        // The dungeon is explored in a test of its own, which would take minutes under the
        // sanitizers.
        const auto extension = file.path().extension();
        if (extension == ".play" || (extension == ".moves" && file.path().stem() != "dungeon"))
            arguments.push_back(file.path().generic_string());
    }
    const Outcome outcome = levelwire(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.out + outcome.err, testing::Not(HasSubstr("warning")));
}

TEST(LevelTestsOfReloads, CountAPipeThatHasOnlyMovedOnce) {
    const Folder folder;
    folder.write("a.level.xml",
                 "<level><t name='T'/><script>@T::x &lt;- 1\n@T::y &lt;- @T.y</script></level>");
    folder.write("b.xml",
                 "<level><t name='T'/><script>@T::y &lt;- @T.y\n@T::x &lt;- 1</script></level>");
    folder.write("a.play", "reload b.xml");
    EXPECT_THAT(levelwire({"test", "."}).out, testing::HasSubstr("1 of 2 pipes never delivered"));
    EXPECT_THAT(levelwire({"run", "a.level.xml", "--play", "a.play", "--trace"}).out,
                testing::EndsWith("0 s: reload   # a.play:1\n"));
}

}  // namespace
}  // namespace lw::test
