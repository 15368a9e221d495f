#include <gmock/gmock.h>

#include <stdexcept>

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Loading, AFailedLoadLeavesTheSceneAsItWas) {
    const std::vector<std::string> faults{
        "<script>@A::v <- </script>", "<thing name='Old'/>", "<lamp watts='bright'/>",
        "<lamp fuse='maybe'/>",       "<lamp watts='13'/>",  "<script file='nowhere.script'/>"};
    for (const std::string& fault : faults) {
        Stage stage;
        auto lamps = std::make_shared<int>();
        stage.scene
            .define<std::shared_ptr<int>>("lamp",
                                          [&](const Properties& given) {
                                              std::ignore = given.get("fuse", true);
                                              if (given.get<int>("watts") == 13)
                                                  throw std::runtime_error("unlucky");
                                              return lamps;
                                          })
            .property<int>("watts", 60);
        stage.load_script("@Old::v <- @Old.x");

        const Level level = stage.load(
            "<lamp name='New'/><script>@Old::w <- @Old.x @Old::hi <- 1</script>" + fault);

        EXPECT_FALSE(level) << fault;
        EXPECT_EQ(level.diagnostics().size(), 1) << fault;
        EXPECT_EQ(stage.take_codes().size(), 1) << fault;
        EXPECT_FALSE(stage.scene.find("New")) << fault;
        EXPECT_EQ(lamps.use_count(), 1) << fault;
        stage.play("emit @Old.x 7");
        EXPECT_THAT(stage.take_log(), ElementsAre("Old::v=7")) << fault;
        EXPECT_TRUE(stage.load("<lamp name='New'/>")) << fault;
    }
}

TEST(Loading, AFileIsReadOnceAndRunsApartInEachScene) {
    const LevelFile file = Scene().read("shared.script", "@L::v <- once(@A.x)");
    Stage first;
    Stage second;
    const Level in_first = first.scene.load(file);
    second.scene.load(file);
    second.scene.unload(in_first);
    first.play("emit @A.x 1");
    first.scene.load(file);
    first.play("emit @A.x 2");
    second.play("emit @A.x 3");
    EXPECT_THAT(first.take_log(), ElementsAre("L::v=1", "L::v=2"));
    EXPECT_THAT(second.take_log(), ElementsAre("L::v=3"));
}

TEST(Loading, AnUnknownTypeIsAnErrorWithoutAFallback) {
    Scene scene;
    scene.define("door");
    const Level level = scene.load(scene.read("a.xml", "<level><dor/></level>"));
    ASSERT_FALSE(level);
    EXPECT_EQ(level.diagnostics().at(0).code, "LW0207");
    EXPECT_EQ(level.diagnostics().at(0).hint, "did you mean `door`?");
}

TEST(Properties, TruthsAreReadInAnyCaseAndNeverGuessed) {
    Stage stage;
    std::string read;
    stage.scene.define<bool>("flag", [&](const Properties& given) {
        read += given.get<bool>("on") ? 'T' : 'F';
        return true;
    });
    EXPECT_TRUE(stage.load(
        R"(<flag on="True"/><flag on="FALSE"/><flag on="1"/><flag><on value="0"/></flag>)"));
    EXPECT_EQ(read, "TFTF");
    EXPECT_FALSE(stage.load(R"(<flag on="yellow"/><flag on=""/><flag/>)"));
    EXPECT_EQ(stage.take_codes(), Lines(3, "LW0208"));
}

TEST(Properties, ANumberWithADecimalCommaIsExplained) {
    Stage stage;
    stage.scene.define("lift").property<double>("speed", 1);
    EXPECT_FALSE(stage.load("<lift speed='4,5'/><lift speed='12abc'/><lift speed=''/>"));
    ASSERT_EQ(stage.diagnostics.size(), 3);
    EXPECT_EQ(stage.diagnostics[0].place.marked, "4,5");
    EXPECT_THAT(stage.diagnostics[0].hint, HasSubstr("with a point"));
}

TEST(Ids, DependOnlyOnSeedAndName) {
    const auto id_of_door = [](std::uint64_t seed, const std::string& before) {
        Stage stage({.seed = seed});
        stage.load(before + "<thing name='Door'/>");
        return stage.scene.find("Door").id().text();
    };
    // Saves and replays hold IDs, so this one must never change.
    EXPECT_EQ(id_of_door(0, ""), "72FCA2AB8306BA6EFA173A693C0F0A6A");
    EXPECT_EQ(id_of_door(0, "<thing/><thing name='Other'/>"), id_of_door(0, ""));
    EXPECT_NE(id_of_door(1, ""), id_of_door(0, ""));
}

TEST(Handles, AStaleOneIsHarmlessEvenWhenItsNameComesBack) {
    Stage stage;
    const auto pushed = stage.scene.define("button").event("pushed");
    stage.load("<button name='B'/>");
    const Component stale = stage.scene.find("B");
    stage.scene.destroy(stale);
    stage.load("<button name='B'/><script>@L::v <- @B.pushed</script>");

    stage.scene.emit(stale, pushed);
    stage.scene.emit(Component(), pushed);
    stage.scene.destroy(stale);

    EXPECT_FALSE(stage.scene.is_alive(stale));
    EXPECT_THAT(stage.take_log(), IsEmpty());
    stage.scene.emit(stage.scene.find("B"), pushed);
    EXPECT_THAT(stage.take_log(), ElementsAre("L::v=1"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(Handles, NamesAndIdsAreFoundWhateverWasDestroyedAroundThem) {
    Stage stage;
    std::vector<Component> alive(300);
    for (std::size_t step = 0; step < 3000; ++step) {
        const std::size_t turn = step * step * 7 % 997 % alive.size();
        stage.scene.destroy(alive[turn]);
        alive[turn] =
            step % 3 == 0 ? Component() : stage.scene.spawn("thing", std::to_string(turn));
        for (std::size_t n = 0; n < alive.size(); ++n) {
            ASSERT_EQ(stage.scene.find(std::to_string(n)), alive[n]);
            ASSERT_EQ(stage.scene.is_alive(stage.scene.find_id(alive[n].id().text())),
                      bool(alive[n]));
        }
    }
}

TEST(Handles, AnOutputOfAnotherSceneOrTypeIsRefused) {
    Stage ours;
    Stage theirs;
    const auto own = ours.scene.define("button").event("pushed");
    const auto foreign = theirs.scene.define("button").event("pushed");
    const Component thing = ours.scene.spawn("thing");
    const Component button = ours.scene.spawn("button", "B");
    theirs.scene.spawn("thing");
    const Component their_button = theirs.scene.spawn("button", "B");
    ours.load_script("@L::v <- @B.pushed");
    theirs.load_script("@L::v <- @B.pushed");
    ours.scene.emit(thing, own);
    ours.scene.emit(button, foreign);
    ours.scene.emit(their_button, foreign);
    EXPECT_THAT(ours.take_codes(), testing::Contains("LW0602").Times(testing::Ge(2)));
    EXPECT_THAT(ours.take_log(), testing::IsEmpty());
    EXPECT_THAT(theirs.take_log(), testing::IsEmpty());
}

TEST(Handlers, WhatAComponentEmittedArrivesAfterItDestroysItself) {
    Stage stage;
    auto bomb = stage.scene.define("bomb");
    const auto bang = bomb.event<std::string>("bang");
    bomb.input("light", [&](Component self) {
        stage.scene.emit(self, bang, "last word");
        stage.scene.destroy(self);
        stage.scene.emit(self, bang, "too late");
    });
    stage.load(
        "<bomb name='B'/><script>@B::light <- @A.x @B::light <- @A.x @L::v <- @B.bang</script>");
    stage.play("emit @A.x\nemit @A.x");
    EXPECT_THAT(stage.take_log(), ElementsAre("L::v=last word"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(Handlers, OneThatThrowsIsReportedAtItsPipeAndTheWaveGoesOn) {
    Stage stage;
    stage.scene.define("fragile").input("poke",
                                        [](Component) { throw std::runtime_error("it broke"); });
    stage.load("<fragile name='F'/><script>\n@F::poke <- @A.x\n@L::v <- @A.x</script>");
    stage.play("emit @A.x 1\nemit @A.x 2");
    EXPECT_THAT(stage.take_log(), ElementsAre("L::v=1", "L::v=2"));
    ASSERT_EQ(stage.diagnostics.size(), 1);
    EXPECT_THAT(stage.diagnostics[0].message, HasSubstr("it broke"));
    EXPECT_EQ(stage.diagnostics[0].place.line, 2);
}

TEST(Time, TickLengthChangesNothing) {
    for (const int ticks : {1, 8, 1000}) {
        Stage stage;
        stage.load(R"(<relay name='R'/><script>
            @R::in <- 0  @R::in <- delay(@R.out + 1, 0.25)  @L::v <- @R.out  @L::v <- delay(half, 0.6)
        </script>)");
        for (int i = 0; i < ticks; ++i) stage.scene.tick(1.0 / ticks);
        EXPECT_THAT(stage.take_log(),
                    ElementsAre("L::v=0", "L::v=1", "L::v=2", "L::v=half", "L::v=3", "L::v=4"));
    }
}

TEST(Misuse, IsReportedAndChangesNothing) {
    Stage stage;
    auto button = stage.scene.define("button");
    button.input("wait", [&](Component) { stage.scene.tick(1); });
    const auto pushed = button.event("pushed");
    button.event("pushed");
    stage.scene.define("button");
    stage.load("<button name='B'/><script>@B::wait <- 1 @L::v <- delay(@L.pushed, 1)</script>");
    button.event("late");
    stage.scene.emit(stage.scene.find("L"), pushed);
    stage.scene.tick(-1);
    stage.scene.tick(2);
    EXPECT_EQ(stage.take_codes(), Lines(6, "LW0602"));
    EXPECT_THAT(stage.take_log(), IsEmpty());
}

TEST(Groups, FindTheirMembersByAnyPartOfTheName) {
    Stage stage;
    std::string level = "<relay name='Old_7_x'/>";
    for (int n = 0; n < 50; ++n) {
        level +=
            "<group name='G" + std::to_string(n) + "' members='*_" + std::to_string(n) + "_?'/>";
    }
    stage.load(level + "<relay name='Twice_45_y_45_z'/><relay name='Not_45_yy'/>");
    const auto count = [&](std::string_view group) {
        return stage.scene.state<int>(stage.scene.find(group), "count");
    };
    EXPECT_EQ(count("G7"), 1);
    EXPECT_EQ(count("G45"), 1);

    stage.scene.spawn("relay", "New_45_a");
    stage.scene.destroy(stage.scene.find("Old_7_x"));
    stage.scene.spawn("group", "Late", {{"members", "*_45_*"}});
    stage.scene.spawn("group", "Empty", {{"members", "*_7_*"}});
    EXPECT_EQ(count("G45"), 2);
    EXPECT_EQ(count("Late"), 3);
    EXPECT_EQ(count("Empty"), 0);
}

}  // namespace
}  // namespace lw::test
