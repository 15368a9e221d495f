// `levelwire graph`. test/page has `levelwire view`.

#include <gmock/gmock.h>
#include <boost/algorithm/string/trim.hpp>
#include <pugixml.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"
#include "support/system.hpp"

namespace lw::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

class Graphs : public testing::Test {
protected:
    Graphs() {
        folder.write("a.level.xml", R"(<level>
          <prefab name="Cell"><input name="open"/><gate name="Bars"/>
            <script>@Bars::lift <- $THIS$.open</script></prefab>
          <lever name="Left"/> <lever name="Right"/> <door name="Door"/> <lamp name="Lamp"/>
          <instance name="Cell1" prefab="Cell"/>
          <script>@Door::open <- @Left.on and @Right.on  @Cell1::open <- @Lamp.lit</script>
        </level>)");
    }

    /// What Graphviz has drawn as text.
    static Lines drawn(const Lines& options = {}) {
        Lines arguments{"graph", "a.level.xml", "-o", "a.svg"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        EXPECT_EQ(levelwire(arguments).err, "");
        pugi::xml_document picture;
        EXPECT_TRUE(picture.load_file("a.svg"));
        Lines texts;
        for (const auto& text : picture.select_nodes("//text"))
            texts.push_back(boost::algorithm::trim_copy(std::string(text.node().text().get())));
        return texts;
    }

    Folder folder;
};

TEST_F(Graphs, ShowComponentsChannelsOperatorsAndInstances) {
    EXPECT_THAT(drawn(), IsSupersetOf({"Left", "on", "and", "Door", "open", "lift"}));
    EXPECT_THAT(levelwire({"graph", "a.level.xml"}).out,
                testing::AllOf(testing::StartsWith("digraph"), HasSubstr("subgraph cluster")));
    EXPECT_EQ(levelwire({"graph", "a.level.xml", "-o", "a.png"}).status, 0);
    EXPECT_THAT(read_file("a.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Graphs, AroundAComponentLeaveTheRestOut) {
    const Lines texts = drawn({"--around", "Door"});
    EXPECT_THAT(texts, IsSupersetOf({"Door", "Left", "Right"}));
    EXPECT_THAT(texts, Not(Contains("Lamp")));
}

TEST_F(Graphs, AroundANameAsAScriptWritesIt) {
    folder.write("a.level.xml", R"(<level><door name="Front Door"/><lamp name="Lamp"/></level>)");
    EXPECT_EQ(drawn({"--around", R"(@"Front Door")"}), (Lines{"Front Door", "door"}));
    EXPECT_EQ(drawn({"--around", "@Lamp"}), (Lines{"Lamp", "lamp"}));
}

TEST_F(Graphs, AroundAMisspeltNameSuggestTheNearOne) {
    const auto complaint = [](const char* name) {
        return levelwire({"graph", "a.level.xml", "--around", name}).err;
    };
    EXPECT_EQ(complaint("Dor"),
              "a.level.xml: error: there is no component `Dor` to draw around [LW0704]\n"
              "     = hint: did you mean `Door`?\n");
    EXPECT_THAT(complaint("@cell1/bar"), HasSubstr("did you mean `Cell1/Bars`?"));
    EXPECT_THAT(complaint("Window"), testing::EndsWith("[LW0704]\n"));
}

TEST_F(Graphs, KeepNamesAndPayloadsAsText) {
    folder.write("a.level.xml", R"(<level><door name='"];&lt;b>\N&amp;'/><script><![CDATA[
        @"\"];<b>\\N&"::"</td>" <- "</script>" ~ @"\"];<b>\\N&".x]]></script></level>)");
    EXPECT_THAT(drawn(), IsSupersetOf({R"("];<b>\N&)", "</td>", "\"</script>\" ~ ·"}));
}

TEST_F(Graphs, SpellOutWhatXmlCannotHold) {
    folder.write("a.level.xml", "<level><door name='a\x1B\uFFFE\uFFFF'/></level>");
    EXPECT_THAT(drawn(), Contains("a<U+001B><U+FFFE><U+FFFF>"));
}

TEST_F(Graphs, ShrinkABitmapThatWouldBeHuge) {
    folder.write("a.script", "@Door::open <- @Lever.on" + repeated(" + 1", 200));
    EXPECT_EQ(levelwire({"graph", "a.script", "-o", "a.png"}).err, "");
    constexpr std::size_t offset_of_width = 16;
    int width = 0;
    for (const unsigned char byte : read_file("a.png").substr(offset_of_width, 4))
        width = width * 256 + byte;
    EXPECT_NEAR(width, 12'000, 2);
}

TEST_F(Graphs, SayHowToInstallGraphviz) {
    const std::string path = std::getenv("PATH");
    set_variable("PATH", folder.path().string());
    const Outcome picture = levelwire({"graph", "a.level.xml", "-o", "a.svg"});
    const Outcome text = levelwire({"graph", "a.level.xml", "-o", "a.dot"});
    set_variable("PATH", path);

    EXPECT_EQ(picture.status, 1);
    EXPECT_THAT(picture.err, HasSubstr("install graphviz"));
    EXPECT_FALSE(std::filesystem::exists("a.svg"));
    EXPECT_EQ(text.status, 0);
}

/// What the program says when `dot` answers `-V`, and otherwise runs that shell script.
std::string with_graphviz(const Folder& folder, const std::string& script, const Lines& arguments) {
    folder.write("bin/dot", "#!/bin/sh\n[ \"$1\" = -V ] && exit\n" + script);
    std::filesystem::permissions("bin/dot", std::filesystem::perms::owner_all);
    const std::string path = std::getenv("PATH");
    set_variable("PATH", (folder.path() / "bin").string() + ':' + path);
    const Outcome outcome = levelwire(arguments);
    set_variable("PATH", path);
    return outcome.err;
}

TEST_F(Graphs, BlameTheirSizeOnlyIfGraphvizCanDrawASmallOne) {
    if (!has_posix_files) GTEST_SKIP() << "It needs a shell script.";
    const Lines picture{"graph", "a.level.xml", "-o", "a.png"};
    for (const char* lack :
         {"echo 'Format: \"png\" not recognized. Use one of: svg' >&2; exit 1",
          "echo 'Warning: no fonts' >&2; echo 'Error: libgd is missing' >&2; exit 1",
          "grep -q Door && echo 'Layout type: \"sfdp\" not recognized.' >&2 && exit 1; exit 0"}) {
        EXPECT_THAT(with_graphviz(folder, lack, picture),
                    testing::AllOf(HasSubstr("install"), testing::Not(HasSubstr("--around")),
                                   testing::Not(HasSubstr("Warning"))));
    }
    const std::string chokes = "[ $(wc -c) -lt 100 ] || { echo 'out of memory' >&2; exit 1; }";
    EXPECT_THAT(with_graphviz(folder, chokes, picture), HasSubstr("--around"));
    // Only a level has parts to draw.
    EXPECT_THAT(
        with_graphviz(folder, chokes,
                      {"graph", source_path("samples/guard/talk.json").string(), "-o", "a.png"}),
        testing::AllOf(HasSubstr("out of memory"), testing::Not(HasSubstr("--around"))));
}

}  // namespace
}  // namespace lw::test
