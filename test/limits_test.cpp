// Each limit from both sides.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// What the script delivers, or else the codes that it is refused with.
Lines outcome_of(const std::string& script) {
    Stage stage;
    return stage.load_script(script) ? stage.take_log() : stage.take_codes();
}

TEST(Limits, Brackets) {
    for (const auto& [open, close] :
         {std::pair("(", ")"), {"[", "]"}, {"<", ">"}, {"abs(", ")"}, {"abs{", "}"}}) {
        const auto nested = [open = open, close = close](std::size_t depth) {
            return outcome_of("@L::v <- " + repeated(open, depth) + "1" + repeated(close, depth));
        };
        EXPECT_THAT(nested(128), ElementsAre("L::v=1")) << open;
        EXPECT_THAT(nested(129), ElementsAre("LW0402")) << open;
        EXPECT_THAT(nested(100'000), ElementsAre("LW0402")) << open;
    }
}

TEST(Limits, OperatorsOnOnePath) {
    const std::vector<std::pair<std::string, std::string>> chains{
        {"", " * 1"}, {"- ", ""}, {"not ", ""}, {"\"\" ? 0 : ", ""}, {"1 ? ", " : @L.never"}};
    for (const auto& [before, after] : chains) {
        const auto chained = [before = before, after = after](std::size_t length) {
            return outcome_of("v = " + repeated(before, length) + "1" + repeated(after, length) +
                              "\n@L::\"v\" <- v");
        };
        EXPECT_THAT(chained(2000), ElementsAre("L::v=1")) << before << after;
        EXPECT_THAT(chained(2001), ElementsAre("LW0403")) << before << after;
        EXPECT_THAT(chained(100'000), ElementsAre("LW0403")) << before << after;
    }
}

TEST(Limits, OperatorsOnOnePathThroughVariables) {
    const auto chained = [](int length) {
        std::string script = "v0 = 0\n";
        for (int i = 1; i <= length; ++i) script += fmt::format("v{} = v{} + 1\n", i, i - 1);
        return outcome_of(script + fmt::format("@L::v <- v{}", length));
    };
    EXPECT_THAT(chained(2000), ElementsAre("L::v=2000"));
    EXPECT_THAT(chained(2001), ElementsAre("LW0403"));
}

TEST(Limits, Elements) {
    Stage stage;
    EXPECT_TRUE(stage.load(repeated("<a>", 127) + repeated("</a>", 127)));
    EXPECT_FALSE(stage.load(repeated("<a>", 128) + repeated("</a>", 128)));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0402"));
}

TEST(Limits, FileSize) {
    const Folder folder;
    Stage stage({.limits = {.file_bytes = 100}});
    folder.write("fits.script", std::string(100, ' '));
    folder.write("large.script", std::string(101, ' '));

    EXPECT_TRUE(stage.scene.load("fits.script"));
    EXPECT_FALSE(stage.scene.load("large.script"));
    EXPECT_FALSE(stage.load("<script file='large.script'/>"));
    EXPECT_FALSE(stage.load_script(std::string(101, ' ')));
    EXPECT_FALSE(stage.play(std::string(101, ' ')));
    EXPECT_EQ(stage.take_codes(), Lines(4, "LW0401"));
}

TEST(Limits, DefaultFileSizeIsNamed) {
    const Folder folder;
    folder.write("huge.level.xml", "");
    std::filesystem::resize_file("huge.level.xml", (std::size_t{256} << 20) + 1);
    Stage stage;
    EXPECT_FALSE(stage.scene.load("huge.level.xml"));
    EXPECT_THAT(stage.diagnostics.at(0).message, HasSubstr("256 MiB"));
}

TEST(Limits, Components) {
    Stage stage({.limits = {.components = 3}});
    EXPECT_FALSE(stage.load(repeated("<thing/>", 4)));
    EXPECT_TRUE(stage.load("<thing/><thing/><script/><data type='meta'/>"));
    EXPECT_FALSE(stage.load("<thing/><thing/>"));
    EXPECT_TRUE(stage.load("<thing/>"));
    EXPECT_EQ(stage.take_codes(), Lines(2, "LW0404"));
}

TEST(Limits, JoinedPayload) {
    Stage stage;
    stage.load_script("joined = @A.x ~ @A.y\n@L::fits <- valid(joined)");
    const std::string half(1 << 19, 'x');
    stage.play(fmt::format("emit @A.x {0}, @A.y {0}", half));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
    stage.play(fmt::format("emit @A.y {0}y\nemit @A.y {0}z", half));
    EXPECT_THAT(stage.take_log(), ElementsAre("L::fits=1", "L::fits=", "L::fits="));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0405"));
}

TEST(Limits, ConstantAndEmittedPayload) {
    Stage stage({.limits = {.payload_bytes = 40}});
    const std::string most(40, 'x');
    stage.load_script(fmt::format("@L::a <- {0}\n@L::b <- {0}x\n@L::c <- @A.x", most));
    stage.play(fmt::format("emit @A.x {0}\nemit @A.x {0}x", most));
    EXPECT_THAT(stage.take_log(), ElementsAre("L::a=" + most, "L::c=" + most));
    EXPECT_EQ(stage.take_codes(), Lines(2, "LW0405"));
}

TEST(Limits, AMemoryThatDoublesStopsAtTheLimit) {
    Stage stage;
    stage.load(
        "<memory name='M' value='x'/><script>@M::append <- @M.value @L::n <- "
        "len(@M.value)</script>");
    EXPECT_EQ(stage.take_log().back(), "L::n=1048576");
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0405"));
}

TEST(Limits, PendingDelays) {
    Stage stage({.limits = {.pending_delays = 2}});
    stage.load_script("@L::v <- delay(@A.x, @A.x)");
    stage.play("emit @A.x 1\nemit @A.x 0");
    EXPECT_THAT(stage.take_codes(), IsEmpty());
    stage.play("emit @A.x 2\nemit @A.x 3\nwait 5\nemit @A.x 4\nwait 5");
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0407"));
    EXPECT_THAT(stage.take_log(), ElementsAre("L::v=0", "L::v=1", "L::v=4"));
}

TEST(Limits, DelaysThatMultiplyEndAndOthersGoOn) {
    Stage stage({.limits = {.pending_delays = 100}});
    stage.load("<relay name='R'/>");
    stage.load_script(
        "@R::in <- @A.x  @R::in <- delay(@R.out, 0.1)  @R::in <- delay(@R.out, 0.15)\n@L::loop <- "
        "@R.out  @L::other <- delay(@A.x, 20)");
    stage.play("emit @A.x\nwait 10");
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0407"));
    stage.take_log();
    stage.play("wait 11");
    EXPECT_THAT(stage.take_log(), ElementsAre("L::other=1"));
}

TEST(Limits, DiagnosticsOfOneLoad) {
    Stage stage({.fallback_type = "thing"});
    stage.load_script(repeated("@Nobody::v <- 1\n", 5000));
    ASSERT_EQ(stage.diagnostics.size(), 101);
    EXPECT_THAT(stage.diagnostics.back().message, HasSubstr("100 of 5,000"));

    stage.diagnostics.clear();
    stage.load_script(repeated("@A::v <- *\n", 5000));
    ASSERT_EQ(stage.diagnostics.size(), 101);
    EXPECT_EQ(stage.diagnostics.back().code, "LW0003");
}

TEST(Limits, DiagnosticsOfAComponent) {
    Stage stage;
    stage.scene.emit_together([&] {
        for (int count = 0; count < 500; ++count)
            stage.scene.report({Diagnostic::Severity::warning, "X", "m", {}, "", {}});
    });
    EXPECT_EQ(stage.diagnostics.size(), 101);
}

TEST(Limits, AChainOfBasesInEitherOrder) {
    for (const int length : {128, 129}) {
        std::string base_first = "<prefab name='P1'/>";
        std::string base_last = base_first;
        for (int at = 2; at <= length; ++at) {
            const std::string link = fmt::format("<prefab name='P{}' extends='P{}'/>", at, at - 1);
            base_first += link;
            base_last.insert(0, link);
        }
        for (const std::string& level : {base_first, base_last}) {
            Stage stage;
            EXPECT_EQ(bool(stage.load(level)), length == 128);
            for (const Diagnostic& found : stage.diagnostics) EXPECT_LE(found.notes.size(), 31);
        }
    }
}

TEST(Limits, ManyPropertiesAreCheckedLikeFew) {
    std::string properties;
    for (int at = 0; at < 100; ++at) properties += fmt::format("<p{0} value='{0}'/>", at);
    Stage stage;
    EXPECT_TRUE(stage.load("<entity name='E'>" + properties + "<p7 value='7'/></entity>"));
    EXPECT_EQ(stage.scene.state<int>(stage.scene.find("E"), "p42"), 42);
    EXPECT_FALSE(stage.load("<entity>" + properties + "<p7 value='8'/></entity>"));
    EXPECT_EQ(stage.diagnostics.at(0).message, "the property `p7` is given twice");
}

}  // namespace
}  // namespace lw::test
