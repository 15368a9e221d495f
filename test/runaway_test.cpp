#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::size_t budget = 10'000;

class Runaway : public testing::Test {
protected:
    /// Relays are R0, R1 and so on, and the script's first line is line 1.
    void load(const std::string& script, int relays = 5) {
        std::string level = "<memory name='Count' value='0'/>";
        for (int i = 0; i < relays; ++i) level += fmt::format("<relay name='R{}'/>", i);
        stage.load(level);
        ASSERT_TRUE(stage.load_script(script));
    }

    /// The lines that the one error names.
    std::vector<std::size_t> blamed_lines() {
        std::vector<std::size_t> lines;
        for (const Diagnostic& error : stage.diagnostics) {
            lines.push_back(error.place.line);
            for (const auto& note : error.notes) lines.push_back(note.place.line);
        }
        EXPECT_THAT(stage.take_codes(), ElementsAre("LW0406"));
        return lines;
    }

    Stage stage{{.limits = {.emissions = budget}}};
};

TEST_F(Runaway, TheBudgetIsExact) {
    load(
        "@R0::in <- @B.v\n@R0::in <- when(@R0.out - 1, @R0.out > 1)\n@L::done <- when(@R0.out, "
        "@R0.out == 1)");
    stage.play(fmt::format("emit @B.v {0}\nemit @B.v {0}", budget));
    EXPECT_EQ(stage.take_log(), Lines(2, "L::done=1"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());

    stage.play(fmt::format("emit @B.v {}", budget + 1));
    EXPECT_THAT(stage.take_log(), IsEmpty());
    EXPECT_THAT(blamed_lines(), ElementsAre(2));
}

TEST_F(Runaway, ConstantsAndCatchUpsAreNotCounted) {
    std::string level;
    for (std::size_t i = 0; i <= budget; ++i) {
        level += fmt::format("<memory name='M{0}'/><script>@L::v <- @M{0}.value</script>", i);
    }
    stage.load(level);
    EXPECT_EQ(stage.take_log().size(), budget + 1);
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST_F(Runaway, NamesThePipesOfTheLoopAndNoOthers) {
    load(R"(@R0::in <- @B.v
            @R1::in <- @R0.out
            @R2::in <- @R1.out
            @R3::in <- @R2.out
            @R1::in <- @R3.out
            @R4::in <- @R2.out)");
    stage.play("emit @B.v");
    EXPECT_THAT(blamed_lines(), ElementsAre(3, 4, 5));
}

TEST_F(Runaway, StopsALoopThatDoubles) {
    load("@R0::in <- @B.v\n@R0::in <- @R0.out\n@R0::in <- @R0.out");
    stage.play("emit @B.v");
    EXPECT_THAT(blamed_lines(), ElementsAre(2, 3));
}

TEST_F(Runaway, AnUnrelatedChainAndASettlingLoopGoOn) {
    // The doubling loop spends the budget within 14 generations.
    std::string script = R"(@R0::in <- @B.v @R0::in <- @R0.out @R0::in <- @R0.out
        @R1::in <- @B.v @R1::in <- when(@R1.out - 1, @R1.out > 0) @L::loop <- when(@R1.out, @R1.out == 0)
        @R2::in <- @B.v @L::chain <- @R49.out )";
    for (int i = 3; i < 50; ++i) script += fmt::format("@R{}::in <- @R{}.out\n", i, i - 1);
    load(script, 50);
    stage.play("emit @B.v 30");
    EXPECT_THAT(stage.take_log(), ElementsAre("L::loop=0", "L::chain=30"));
    EXPECT_THAT(blamed_lines(), ElementsAre(1, 1));
}

TEST_F(Runaway, SeveralLoopsMakeOneError) {
    load("@R0::in <- @B.v @R1::in <- @B.v\n@R0::in <- @R0.out\n@R1::in <- @R1.out");
    stage.play("emit @B.v");
    EXPECT_THAT(blamed_lines(), ElementsAre(2, 3));
}

TEST_F(Runaway, AStateWhoseEmissionWasDroppedSendsItsNextPayload) {
    load(
        "@Count::add <- when(@Count.value and 1, @B.on) @Count::add <- @B.kick\n@L::v <- "
        "@Count.value");
    stage.play("emit @B.on 1\nemit @B.kick 1\nemit @B.on \"\"");
    EXPECT_EQ(stage.take_log().back(), fmt::format("L::v={}", budget));
    stage.play("send @Count::add 0\nsend @Count::add 0");
    EXPECT_THAT(stage.take_log(), ElementsAre(fmt::format("L::v={}", budget + 1)));
}

TEST_F(Runaway, ASaveKnowsWhichStateMustSendAgain) {
    load(
        "@Count::add <- when(@Count.value and 1, @B.on) @Count::add <- @B.kick\n@L::v <- "
        "@Count.value");
    stage.play("emit @B.on 1\nemit @B.kick 1\nemit @B.on \"\"");
    const std::string save = stage.scene.save();
    stage.play("send @Count::add 0");
    ASSERT_TRUE(stage.scene.restore(save));
    stage.take_log();
    stage.play("send @Count::add 0\nsend @Count::add 0");
    EXPECT_THAT(stage.take_log(), ElementsAre(fmt::format("L::v={}", budget + 1)));
}

TEST_F(Runaway, AnAlarmThatKeepsSettingItselfIsStopped) {
    std::size_t rings = 0;
    stage.scene.define("buzzer").on_alarm([&](Component self) {
        ++rings;
        stage.scene.set_alarm(self, 1e-9);
    });
    stage.scene.set_alarm(stage.scene.spawn("buzzer"), 1e-9);
    stage.scene.tick(1);
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0406"));
    EXPECT_LT(rings, 2 * budget);
}

TEST_F(Runaway, ALoopThroughTinyDelaysIsStoppedAndAHeartbeatIsNot) {
    load(R"(@R0::in <- @B.v @R2::in <- @B.v
            @R1::in <- delay(@R0.out, 0.0000001)
            @R0::in <- delay(@R1.out, 0.0000001)
            @R2::in <- delay(@R2.out + 1, 0.0002)
            @L::beat <- @R2.out)");
    stage.play("emit @B.v 0\nwait 0.1");
    EXPECT_EQ(stage.take_log().back(), "L::beat=500");
    EXPECT_THAT(blamed_lines(), ElementsAre(2, 3));
}

TEST_F(Runaway, EventsThatMultiplyWithoutALoopAreStopped) {
    std::string script = "@R0::in <- @B.v\n";
    for (int i = 1; i < 60; ++i)
        script += repeated(fmt::format("@R{}::in <- @R{}.out ", i, i - 1), 2);
    load(script, 60);
    stage.play("emit @B.v");
    EXPECT_THAT(blamed_lines(), Contains(2));
}

TEST_F(Runaway, ALoopThatGrowsTextIsStoppedEarly) {
    load("@R0::in <- @B.v\n@R0::in <- @R0.out ~ a\n@L::n <- len(@R0.out)");
    stage.play("emit @B.v a");
    EXPECT_LT(stage.take_log().size(), budget / 4);
    EXPECT_THAT(blamed_lines(), ElementsAre(2));
}

TEST_F(Runaway, ALoopAtStartUpLeavesTheLevelLoaded) {
    load("@R0::in <- 1\n@R0::in <- @R0.out\n@L::v <- @B.v");
    EXPECT_THAT(blamed_lines(), ElementsAre(2));
    stage.play("emit @B.v alive");
    EXPECT_THAT(stage.take_log(), ElementsAre("L::v=alive"));
}

}  // namespace
}  // namespace lw::test
