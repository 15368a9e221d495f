// Windows and its editors do not mind the case of an extension, so levelwire does not either.

#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Extensions, OfScriptsAndDataFilesMayHaveAnyCase) {
    const Folder folder;
    folder.write("s.SCRIPT", "@Door::open <- 1");
    EXPECT_EQ(levelwire({"run", "s.SCRIPT"}).out, "@Door::open <- \"1\"\n");

    folder.write("t.JSON", read_file(source_path("samples/guard/talk.json")));
    folder.write("m.Asset", read_file(source_path("samples/guard/patrol.asset")));
    folder.write("g.VScript", read_file(source_path("samples/shrine/shrine.vscript")));
    EXPECT_EQ(levelwire({"check", "t.JSON", "m.Asset", "g.VScript"}).err, "");
}

TEST(Extensions, TellTheKindOfADataFileThatHasNoOtherSign) {
    const Folder folder;
    for (const auto& [lower, upper] :
         {std::pair("a.asset", "a.ASSET"), {"a.vscript", "a.VSCRIPT"}}) {
        folder.write(lower, "{}");
        folder.write(upper, "{}");
        const auto fault_of = [](const std::string& name) {
            const std::string said = levelwire({"check", name}).err;
            return said.substr(name.size(), said.find('\n') - name.size());
        };
        EXPECT_EQ(fault_of(upper), fault_of(lower));
    }
}

TEST(Extensions, OfTestsAndTheirLevelsMayHaveAnyCase) {
    const Folder folder;
    folder.write("a.Level.XML", "<level><door name='Door'/></level>");
    folder.write("a.good.play", "expect quiet @Door::open");
    folder.write("a.PLAY", "expect @Door::open 1");
    for (const char* path : {".", "a.Level.XML"}) {
        const Outcome outcome = levelwire({"test", path});
        EXPECT_THAT(outcome.out, HasSubstr("FAIL  a.PLAY\n")) << path;
        EXPECT_THAT(outcome.out, HasSubstr("1 passed, 1 failed")) << path;
    }
    EXPECT_THAT(levelwire({"test", "a.PLAY"}).out, HasSubstr("never received"));
}

TEST(Extensions, OfOutputsMayHaveAnyCase) {
    const Folder folder;
    folder.write("a.level.xml", "<level><door name='Door'/></level>");
    folder.write("a.play", "");
    ASSERT_EQ(levelwire({"graph", "a.level.xml", "-o", "a.PNG"}).err, "");
    EXPECT_THAT(read_file("a.PNG"), StartsWith("\x89PNG"));
    ASSERT_EQ(levelwire({"graph", "a.level.xml", "-o", "a.Svg"}).err, "");
    EXPECT_THAT(read_file("a.Svg"), HasSubstr("<svg"));
    EXPECT_EQ(levelwire({"view", "a.level.xml", "-o", "a.HTML"}).status, 0);
    EXPECT_EQ(levelwire({"test", ".", "--junit", "results.XML"}).status, 0);
    EXPECT_EQ(levelwire({"test", ".", "--junit", "b.LEVEL.xml"}).status, 2);
}

}  // namespace
}  // namespace lw::test
