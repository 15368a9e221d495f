#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/stage.hpp"
#include "support/system.hpp"

namespace lw::test {
namespace {

TEST(Root, PathsThatLeaveItAreRefused) {
    const Folder folder;
    folder.write("game/maps/inside.script", "@L::v <- inside");
    folder.write("game2/beside.script", "@L::v <- beside");
    Lines ways_out{"../game2/beside.script", R"(maps\..\..\game2\beside.script)",
                   (folder.path() / "game2/beside.script").string()};
    if (has_posix_files) {
        std::filesystem::create_directory_symlink("../game2", "game/link");
        ways_out.emplace_back("link/beside.script");
    }
    for (const std::string& root :
         {std::string("game"), std::string("./game/"), (folder.path() / "game").string()}) {
        Stage stage({.root = root});
        EXPECT_TRUE(stage.scene.load("maps/../maps\\inside.script")) << root;
        for (const std::string& path : ways_out) {
            EXPECT_FALSE(stage.scene.load(path)) << path;
            EXPECT_FALSE(stage.load("<script file='" + path + "'/>")) << path;
        }
        EXPECT_EQ(stage.take_codes(), Lines(2 * ways_out.size(), "LW0005"));
        EXPECT_EQ(stage.take_log(), Lines{"L::v=inside"});
    }
}

TEST(Levels, AreKnownThroughALinkOfAnotherName) {
    if (!has_posix_files) GTEST_SKIP() << "It needs a symbolic link.";
    const Folder folder;
    folder.write("cave.xml", "<level/>");
    std::filesystem::create_symlink("cave.xml", "current.xml");
    Scene scene;
    scene.load("cave.xml");
    EXPECT_TRUE(scene.find_level("current.xml"));
}

TEST(Levels, AreKnownByThePathThatTheyHaveNow) {
    const Folder folder;
    for (const char* name : {"a.xml", "b.xml"}) folder.write(name, "<level/>");
    Scene scene;
    const Level first = scene.load("a.xml");
    scene.load(folder.path().string() + "/a.xml");
    ASSERT_TRUE(scene.reload(first, scene.read("b.xml")));
    scene.unload(scene.find_level("./a.xml"));
    EXPECT_FALSE(scene.find_level("a.xml"));
    std::filesystem::remove("b.xml");
    EXPECT_TRUE(scene.find_level("b.xml"));
    scene.unload(first);
    EXPECT_FALSE(scene.find_level("b.xml"));
}

TEST(Reader, IsNeverAskedForAPathOutsideTheRoot) {
    Lines asked;
    const auto read = [&](const std::string& path) -> std::optional<std::string> {
        asked.push_back(path);
        if (path.ends_with("locked.xml")) throw std::runtime_error("the pak is locked");
        return std::nullopt;
    };
    Stage stage({.root = "pak", .read_file = read});
    for (const char* path : {"a/../../x.xml", "/x.xml", "./a/../lost.xml", "locked.xml"})
        EXPECT_FALSE(stage.scene.load(path));
    EXPECT_EQ(asked, (Lines{"pak/lost.xml", "pak/locked.xml"}));
    EXPECT_THAT(stage.diagnostics.back().message, testing::HasSubstr("the pak is locked"));
    EXPECT_EQ(stage.take_codes(), (Lines{"LW0005", "LW0005", "LW0001", "LW0001"}));
}

TEST(Meta, ABadPropertyIsReportedAtItsPlace) {
    Stage stage;
    const LevelFile file = stage.scene.read(
        "a.xml", "<level>\n<info name='World' type='meta'><g value='9,8'/></info></level>");
    const auto read = [](const Properties& given) { std::ignore = given.get<double>("g"); };
    EXPECT_FALSE(stage.scene.read_meta(file, "Moon", read));
    EXPECT_FALSE(stage.scene.read_meta(file, "World", read));
    ASSERT_EQ(stage.diagnostics.size(), 1);
    EXPECT_EQ(stage.diagnostics[0].place.marked, "9,8");
}

}  // namespace
}  // namespace lw::test
