// What the random levels of model_test.cpp cannot do: change a scene's listeners, observers and
// limits under lists that have been written.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class WrittenLists : public testing::Test, public Stage {
protected:
    explicit WrittenLists(Options options = {}) : Stage(std::move(options), false) {}

    /// What the last of them delivers.
    Lines emit(std::initializer_list<double> numbers) {
        for (const double number : numbers) {
            take_log();
            scene.emit(scene.find("A"), "x", number);
        }
        return take_log();
    }
};

TEST_F(WrittenLists, APlaythroughThatComesLateSeesEverything) {
    load_script("@L::v <- @A.x + 1");
    emit({1, 2, 3});
    Playthrough late(scene);
    emit({4});
    std::istringstream steps("expect @A.x 4\nexpect @L::v 5");
    EXPECT_TRUE(late.play(steps, "late.play"));
}

TEST_F(WrittenLists, PipesOfOneShapeKeepTheirOwnValuesAndOutliveEachOther) {
    const Level first = load_script("@L::v <- @B.x * 2");
    load_script("@L::v <- @A.x * 3");
    scene.emit(scene.find("B"), "x", 1);
    EXPECT_THAT(take_log(), ElementsAre("L::v=2"));
    EXPECT_THAT(emit({1, 1}), ElementsAre("L::v=3"));
    scene.unload(first);
    EXPECT_THAT(emit({2}), ElementsAre("L::v=6"));
}

TEST_F(WrittenLists, ThresholdsComeAndGoWithTheirScripts) {
    std::vector<Level> lamps;
    lamps.reserve(100);
    for (int n = 0; n < 100; ++n)
        lamps.push_back(load_script(fmt::format("@L::p{0} <- {{@A.x > {0}}}", 99 - n)));
    EXPECT_THAT(emit({0, 10, 12}), ElementsAre("L::p11=1", "L::p10=1"));

    scene.unload(lamps[99 - 13]);
    load_script("@L::late <- {@A.x > 50}");
    EXPECT_THAT(emit({12}), ElementsAre("L::late="));
    // Long enough for the lists to be written again.
    for (int round = 0; round < 10; ++round) {
        EXPECT_THAT(emit({15}), ElementsAre("L::p14=1", "L::p12=1"));
        EXPECT_THAT(emit({12}), ElementsAre("L::p14=", "L::p12="));
    }
}

TEST_F(WrittenLists, ARiseThatWasLoadedLaterIsNotPassedOver) {
    std::string script;
    for (int n = 0; n < 20; ++n) script += fmt::format("@L::p{0} <- rise(@A.x > {0})\n", n);
    load_script(script);
    emit({30});
    load_script("@L::late <- rise(@A.x > 5)");
    scene.emit(scene.find("A"), "x", "no number");
    EXPECT_THAT(emit({30}), ElementsAre("L::late=1"));
}

TEST_F(WrittenLists, AHandlerMayUnloadTheHubThatIsCallingIt) {
    Level hub;
    scene.define("trap").input("spring", [&](Component, double number) {
        if (number == 4) scene.unload(hub);
    });
    scene.spawn("trap", "Trap");
    hub = load_script("v = @A.x + 1  @L::first <- v  @Trap::spring <- v " +
                      repeated("@L::rest <- v ", 20));
    EXPECT_EQ(emit({1, 2}).size(), 21);
    EXPECT_THAT(emit({3}), ElementsAre("L::first=4"));
    EXPECT_THAT(emit({3}), IsEmpty());
}

TEST_F(WrittenLists, AnEmissionThatSkipsTheQueueKeepsItsPlace) {
    load(R"(<relay name='R1'/><relay name='R2'/><relay name='R3'/><relay name='R4'/><script>
        @R1::in <- @A.x    @R2::in <- @R1.out    @R3::in <- @R1.out    @R4::in <- @R2.out
        @L::two <- @R2.out    @L::three <- @R3.out    @L::four <- @R4.out</script>)");
    EXPECT_THAT(emit({1, 2, 3}), ElementsAre("L::two=3", "L::three=3", "L::four=3"));
}

TEST_F(WrittenLists, ARelayThatEndsItsWaveOvertakesNothingThatIsQueued) {
    load(R"(<relay name='R1'/><relay name='R2'/><relay name='R3'/><script>
        @R1::in <- @A.x    @R2::in <- @A.x    @R3::in <- @R1.out
        @L::two <- @R2.out    @L::three <- @R3.out</script>)");
    EXPECT_THAT(emit({1, 2, 3}), ElementsAre("L::two=3", "L::three=3"));
}

TEST_F(WrittenLists, ARelayThatAHandlerSendsToWaitsForTheHandler) {
    Lines seen;
    scene.define("sender").input("in", [&](Component, double number) {
        scene.send(scene.find("R"), "in", number);
        seen = take_log();
    });
    load("<sender name='S'/><relay name='R'/><script>@S::in <- @A.x  @L::v <- @R.out</script>");
    EXPECT_THAT(emit({1, 2, 3}), ElementsAre("L::v=3"));
    EXPECT_THAT(seen, IsEmpty());
}

TEST_F(WrittenLists, ALongChainOfRelaysDoesNotFillTheStack) {
    constexpr int relays = 20'000;
    std::string level = "<relay name='R0'/>";
    std::string script = fmt::format("@R0::in <- @A.x  @L::v <- @R{}.out\n", relays);
    for (int n = 1; n <= relays; ++n) {
        level += fmt::format("<relay name='R{}'/>", n);
        script += fmt::format("@R{}::in <- @R{}.out\n", n, n - 1);
    }
    load(level + "<script>" + script + "</script>");
    EXPECT_THAT(emit({1, 2, 3}), ElementsAre("L::v=3"));
}

TEST_F(WrittenLists, AnEnginesRelayMayLeadToAStateButNotToAnotherType) {
    auto latch = scene.define("latch");
    latch.event("unused");
    latch.relay("set", latch.state<Payload>("held", std::nullopt));
    latch.relay("stray", scene.define("other").event<Payload>("out"));
    EXPECT_THAT(take_codes(), ElementsAre("LW0602"));
    load("<latch name='H'/><script>@H::set <- @A.x ~ \"!\"  @L::v <- @H.held</script>");
    EXPECT_THAT(emit({1, 2}), ElementsAre("L::v=2!"));
    EXPECT_THAT(emit({2}), IsEmpty());
}

// In a scene this big, cells and objects are fetched ahead by guesses, which nothing keeps right.
TEST_F(WrittenLists, ABigSceneGoesOnWhenItsLevelsAndSnapshotsChange) {
    const auto out = scene.define("source").event<double>("out");
    Snapshot small;
    ASSERT_TRUE(scene.take_snapshot(small));
    const auto play_big_level = [&] {
        const Level level = load(repeated("<relay/>", 45'000) +
                                 "<relay name='R'/><script>@L::v <- @R.out + 1</script>");
        for (const int number : {1, 2, 3}) scene.send(scene.find("R"), "in", number);
        EXPECT_THAT(take_log(), ElementsAre("L::v=2", "L::v=3", "L::v=4"));
        return level;
    };
    scene.unload(play_big_level());
    play_big_level();
    ASSERT_TRUE(scene.roll_back(small));

    load("<source name='S'/><script>@L::v <- @S.out * 2</script>");
    for (const int number : {1, 2}) scene.emit(scene.find("S"), out, number);
    EXPECT_THAT(take_log(), ElementsAre("L::v=2", "L::v=4"));
}

TEST_F(WrittenLists, ALoopOfRelaysIsStillStoppedEachTime) {
    load("<relay name='R'/><script>@R::in <- @A.x  @R::in <- @R.out</script>");
    emit({1, 2});
    EXPECT_THAT(take_codes(), ElementsAre("LW0406", "LW0406"));
}

TEST_F(WrittenLists, AFirstSubscriberThatAHandlerConnectsWaitsForTheNextEmission) {
    for (const int earlier_waves : {0, 3}) {
        const std::string name = std::to_string(earlier_waves);
        Connection late;
        std::vector<double> heard;
        scene.define("spy" + name).input("in", [&](Component, double number) {
            if (number != 7) return;
            late = scene.connect(scene.find("R" + name), "out",
                                 [&](Payload payload) { heard.push_back(*payload.number()); });
        });
        const Level level =
            load(fmt::format("<relay name='R{0}'/><spy{0} name='S{0}'/><script>@R{0}::in <- @A.x  "
                             "@S{0}::in <- @R{0}.out</script>",
                             name));
        for (int wave = 0; wave < earlier_waves; ++wave) emit({1});
        emit({7, 8});
        EXPECT_THAT(heard, ElementsAre(8)) << earlier_waves;
        scene.unload(level);
    }
}

#ifdef __SSE2__
// Linking with -ffast-math sets this mode for the whole program.
TEST_F(WrittenLists, AThresholdOfZeroHoldsWhereDenormalsReadAsZero) {
    std::string script;
    for (int n = 0; n < 10; ++n) script += fmt::format("@L::p{} <- {{@A.x > {}}}\n", n, 10 * n);
    load_script(script);
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | 0x8040);
    EXPECT_THAT(emit({50, 5, 0}), ElementsAre("L::p0="));
    EXPECT_THAT(emit({3}), ElementsAre("L::p0=1"));
    _mm_setcsr(mode);
}
#endif

TEST_F(WrittenLists, ANameAsAChannelIsItsId) {
    load_script("@L::@Door <- @A.x");
    EXPECT_THAT(emit({1, 5}), ElementsAre("L::" + scene.find("Door").id().text() + "=5"));
}

class TightLists : public WrittenLists {
protected:
    TightLists() : WrittenLists({.limits = {.payload_bytes = 5, .pending_delays = 4}}) {}
};

TEST_F(TightLists, AJoinMindsThePayloadLimit) {
    load_script(R"(@L::v <- "ab" ~ @A.x)");
    EXPECT_THAT(emit({1, 999}), ElementsAre("L::v=ab999"));
    EXPECT_THAT(emit({1000}), IsEmpty());
    EXPECT_THAT(take_codes(), ElementsAre("LW0405"));
}

TEST_F(TightLists, DelaysOfAnUnloadedScriptNeitherComeNorCount) {
    load_script("@L::kept <- delay(@B.x, 2)");
    for (const int number : {1, 2, 3}) scene.emit(scene.find("B"), "x", number);
    for (int round = 0; round < 20; ++round) {
        const Level brief = load_script("@L::gone <- delay(@A.x, 1)");
        emit({1});
        scene.unload(brief);
    }
    scene.tick(3);
    EXPECT_THAT(take_log(), ElementsAre("L::kept=1", "L::kept=2", "L::kept=3"));
    EXPECT_THAT(take_codes(), IsEmpty());
}

}  // namespace
}  // namespace lw::test
