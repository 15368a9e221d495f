// The bytes of a save: those of version 1 for good, and those that have come to harm.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/sealed.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

std::string in_saves(const std::string& name) { return source_path("test/saves/" + name).string(); }

class SaveFormat : public testing::Test {
protected:
    SaveFormat() {
        stage.scene.define("shouter").any_input(
            [](Component /*self*/, std::string_view /*channel*/, Payload /*payload*/) {});
        stage.scene.load("keep.level.xml");
    }

    /// The message, having checked that nothing has changed.
    std::string refusal_of(const std::string& bytes) {
        const std::string before = stage.scene.save();
        stage.take_codes();
        EXPECT_FALSE(stage.scene.restore(bytes));
        EXPECT_EQ(stage.scene.save(), before);
        if (stage.diagnostics.empty()) return "";
        EXPECT_EQ(stage.diagnostics.back().code, "LW0901");
        return stage.diagnostics.back().message;
    }

    const std::string save = read_file(in_saves("version_1.save"));
    Stage stage{{.root = in_saves("")}};
};

TEST_F(SaveFormat, Version1PlaysOn) {
    const Outcome played =
        levelwire({"run", in_saves("keep.level.xml"), "--play", in_saves("after_version_1.steps")});
    EXPECT_EQ(played.err, "");
    EXPECT_EQ(played.out, R"(Log: hello
Log: mood calm lost
Log: a+b
Log: ring
Log: held
Log: dice 118
Log: mood wild lost
Log: wasp 1
Log: wasp 2
Log: wasp 0
Log: bat awake!
Log: läte
Log: boom
)");
}

TEST_F(SaveFormat, IsRefusedWhereverItIsCutOff) {
    EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
    for (std::size_t size = 1; size < save.size() - 1; size += size < 60 ? 1 : 97)
        EXPECT_THAT(refusal_of(save.substr(0, size)), HasSubstr("cut off")) << size;
}

TEST_F(SaveFormat, IsRefusedWhicheverBitIsFlipped) {
    for (std::size_t at = 0; at < save.size(); at += at < 60 ? 1 : 31) {
        std::string harmed = save;
        harmed[at] = static_cast<char>(harmed[at] ^ (1 << at % 5));
        EXPECT_NE(refusal_of(harmed), "") << at;
    }
}

TEST_F(SaveFormat, IsRefusedIfNewerOrForeign) {
    EXPECT_THAT(refusal_of("levelwire-save 3 whatever"), HasSubstr("version 3, and is newer"));
    EXPECT_THAT(refusal_of("\x89PNG\r\n"), HasSubstr("not a levelwire save"));
    std::string body = save.substr(save.find('{'));
    body.replace(body.find("cave.level"), 4, "moon");
    EXPECT_THAT(refusal_of(sealed(body)), HasSubstr("needs the level"));
    EXPECT_THAT(refusal_of(sealed(std::string(1'000'000, '['))), HasSubstr("damaged"));
}

TEST_F(SaveFormat, SurvivesAWindowsLineEndAndByteOrderMark) {
    EXPECT_TRUE(stage.scene.restore("\xEF\xBB\xBF" + save.substr(0, save.size() - 1) + "\r\n"));
}

TEST_F(SaveFormat, IsHeldToTheScenesLimits) {
    Stage small({.limits = {.components = 5}, .root = in_saves("")});
    EXPECT_FALSE(small.scene.restore(save));
    ASSERT_EQ(small.diagnostics.size(), 1U);
    EXPECT_THAT(small.diagnostics[0].message, HasSubstr("more components than the limit of 5"));
}

TEST_F(SaveFormat, ForgedWithARightChecksumIsRefusedOrPlays) {
    const Json whole = Json::parse(save.substr(save.find('{')));
    const std::array<Json, 5> forgeries{Json(), "text", 7, INT64_MAX, Json::array()};
    std::size_t tried = 0;
    std::size_t refused = 0;
    const Json leaves = whole.flatten();
    for (const auto& leaf : leaves.items()) {
        Json forged = whole;
        forged[Json::json_pointer(leaf.key())] = forgeries.at(tried++ % forgeries.size());
        const std::string before = stage.scene.save();
        if (!stage.scene.restore(sealed(forged.dump()))) {
            ++refused;
            ASSERT_EQ(stage.scene.save(), before) << leaf.key();
        }
        stage.play("emit @In.right b, @In.level 1\nsend @Swarm::poke\nwait 5");
    }
    EXPECT_GT(refused, tried / 3);
    EXPECT_LT(refused, tried);
}

TEST(Saves, AreTheSameWhicheverPathTheWavesTook) {
    const auto save_after_play = [](bool is_traced) {
        Stage stage({}, false);
        const Connection traces =
            is_traced ? stage.scene.on_trace([](const Trace& /*trace*/) {}) : Connection();
        stage.load(
            "<memory name='M' value='1'/><script>@Log::a &lt;- (@M.value + 1) * 2 ~ \"x\"\n"
            "@Log::b &lt;- @In.x * 3 + @In.y\n@Log::c &lt;- {@M.value > 2}</script>");
        for (int i = 0; i < 5; ++i) {
            stage.scene.send(stage.scene.find("M"), "add", i);
            stage.scene.emit(stage.scene.find("In"), i % 2 == 0 ? "x" : "y", i);
        }
        return stage.scene.save();
    };
    EXPECT_EQ(save_after_play(false), save_after_play(true));
}

}  // namespace
}  // namespace lw::test
