#include <gmock/gmock.h>

#include <stdexcept>

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Tasks : public testing::Test, public Stage {
protected:
    /// It sends its name to `@L::ran`.
    Connection add(const std::string& name, TaskOrder order = {}) {
        return scene.add_task(name, std::move(order),
                              [this, name](double) { scene.send(log_, "ran", name); });
    }

    Lines tick() {
        scene.tick(1);
        return take_log();
    }

private:
    Component log_ = scene.spawn("thing", "L");
};

TEST_F(Tasks, RunAsAddedUnlessAConstraintSaysOtherwise) {
    const auto button = scene.define("button").event("pushed");
    scene.post(scene.spawn("button", "B"), button);
    load_script("@L::posted <- @B.pushed  @L::timer <- delay(1, 0.5)");
    const std::array all{add("draw", {.after = {"physics"}}), add("sound"),
                         add("physics", {.after = {task::posted_events}, .before = {task::timers}}),
                         add("input", {.before = {task::posted_events}})};
    EXPECT_THAT(tick(), ElementsAre("L::ran=input", "L::posted=1", "L::ran=physics", "L::timer=1",
                                    "L::ran=draw", "L::ran=sound"));
    EXPECT_THAT(take_codes(), IsEmpty());
}

TEST_F(Tasks, AnImpossibleOrderNamesItsCycleAndLeavesTheRest) {
    const std::array rest{add("a", {.before = {"b"}}), add("b")};
    EXPECT_FALSE(add("c", {.after = {"b"}, .before = {"a"}}));
    EXPECT_FALSE(add("d", {.after = {task::timers}, .before = {task::posted_events}}));
    EXPECT_FALSE(add("e", {.after = {"e"}}));
    EXPECT_FALSE(add("a"));
    EXPECT_THAT(diagnostics.at(0).message, HasSubstr("`a` before `b` before `c` before `a`"));
    EXPECT_THAT(take_codes(), ElementsAre("LW0603", "LW0603", "LW0603", "LW0602"));
    EXPECT_THAT(tick(), ElementsAre("L::ran=a", "L::ran=b"));
}

TEST_F(Tasks, AnUnknownNameWarnsOnce) {
    const std::array all{add("physics"), add("draw", {.after = {"phisics"}})};
    tick();
    tick();
    EXPECT_THAT(diagnostics.at(0).hint, HasSubstr("physics"));
    EXPECT_THAT(take_codes(), ElementsAre("LW0604"));
}

TEST_F(Tasks, MayAddAndEndTasksAndFailButNotTick) {
    Connection added;
    Connection doomed;
    const auto first = scene.add_task("first", {}, [&](double) {
        doomed = {};
        if (!added) added = add("doomed");
        scene.tick(1);
        throw std::runtime_error("out of fuel");
    });
    doomed = add("doomed");
    EXPECT_THAT(tick(), IsEmpty());
    EXPECT_THAT(take_codes(), ElementsAre("LW0602", "LW0601"));
    EXPECT_THAT(tick(), ElementsAre("L::ran=doomed"));
}

TEST_F(Tasks, WhatOneEmitsSettlesAtOnceAndADelayOfZeroWaitsForTheNextTick) {
    load_script("@L::now <- @A.x  @L::next <- delay(@A.x, 0)");
    Lines settled;
    Connection once = scene.add_task("once", {.before = {task::timers}}, [&](double seconds) {
        scene.emit(scene.find("A"), "x", seconds);
        settled = take_log();
    });
    EXPECT_THAT(tick(), IsEmpty());
    EXPECT_THAT(settled, ElementsAre("L::now=1"));
    once = {};
    EXPECT_THAT(tick(), ElementsAre("L::next=1"));
}

TEST_F(Tasks, APlaythroughGivesThemEveryTick) {
    int ticks = 0;
    const auto counter = scene.add_task("count", {}, [&](double) { ++ticks; });
    play("wait 5");
    EXPECT_EQ(ticks, 300);
}

}  // namespace
}  // namespace lw::test
