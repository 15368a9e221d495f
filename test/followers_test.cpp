// An engine's type keeps the handle that a property gives it, and that follows the name. What the
// stock components make of this is in cases/owners.cases.

#include <gmock/gmock.h>

#include <levelwire/field.hpp>

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// It has no hooks for saves, so it would lose `shots` if it were made again.
struct Turret {
    Component target;
    Field health;
    Connection watch;
    int shots = 0;
};

class Followers : public testing::Test, public Stage {
protected:
    Followers() {
        turret_type.input("fire", [this](Turret& turret) {
            ++turret.shots;
            scene.send(turret.target, "health",
                       turret.health.get().value_or(1.0).number().value_or(0) - 1);
        });
    }

    Turret& turret() { return *scene.object(scene.find("T"), turret_type); }
    [[nodiscard]] LevelFile cave() const {
        return scene.read("cave.level.xml", "<level><entity name='Boss' health='10'/></level>");
    }
    Component spawn_boss() { return scene.spawn("entity", "Boss", {{"health", "20"}}); }
    /// The health that the turret's subscription hears of.
    Lines fire() {
        heard.clear();
        scene.send(scene.find("T"), "fire");
        return heard;
    }

    Lines heard;
    Type<Turret> turret_type = scene.define<Turret>("turret", [this](const Properties& given) {
        const auto target = given.get<Component>("target");
        return Turret{target, Field(scene, target, "health"),
                      scene.connect(target, "health",
                                    [this](Payload health) { heard.push_back(health.text()); })};
    });
};

TEST_F(Followers, HandlesFieldsAndSubscriptionsFollowASliceAndASpawn) {
    const Level first = scene.load(cave());
    const Component ordinary = scene.find("Boss");
    ASSERT_TRUE(load("<turret name='T' target='Boss'/>"));
    EXPECT_EQ(turret().target, ordinary);
    EXPECT_THAT(fire(), ElementsAre("9"));

    scene.unload(first);
    EXPECT_FALSE(scene.is_alive(turret().target));
    EXPECT_THAT(fire(), IsEmpty());
    const Level second = scene.load(cave());
    EXPECT_THAT(fire(), ElementsAre("9"));
    EXPECT_FALSE(scene.is_alive(ordinary));

    scene.unload(second);
    const Component spawned = spawn_boss();
    EXPECT_THAT(fire(), ElementsAre("19"));
    EXPECT_EQ(scene.current(turret().target), spawned);
    EXPECT_EQ(turret().shots, 4);

    turret().watch = {};
    scene.destroy(turret().target);
    spawn_boss();
    EXPECT_THAT(fire(), IsEmpty());
    EXPECT_THAT(take_codes(), IsEmpty());
}

TEST_F(Followers, AHandleEmitsAndTravelsAsTheComponentThatHasTheNameNow) {
    const auto rang = scene.define("bell").event<Component>("rang");
    ASSERT_TRUE(
        load("<bell name='Boss'/> <turret name='T' target='Boss'/>"
             "<script>@Log::rang <- [@Boss.rang] == @Boss</script>"));
    scene.destroy(scene.find("Boss"));
    const Component bell = scene.spawn("bell", "Boss");
    const Component target = turret().target;
    take_log();
    scene.emit(target, rang, target);
    scene.send(scene.find("Log"), "who", target);
    EXPECT_THAT(take_log(), ElementsAre("Log::rang=1", "Log::who=" + bell.id().text()));
}

TEST_F(Followers, KeepTheirObjectsAcrossRestoresRollbacksAndReloads) {
    const std::string text = "<entity name='Boss' health='10'/> <turret name='T' target='Boss'/>";
    const Level level = load(text);
    const std::string with_first = scene.save();
    Snapshot snapshot;
    ASSERT_TRUE(scene.take_snapshot(snapshot));
    scene.destroy(scene.find("Boss"));
    const std::string with_none = scene.save();
    spawn_boss();
    const std::string with_second = scene.save();

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_THAT(fire(), ElementsAre("9"));
    ASSERT_TRUE(scene.restore(with_second));
    EXPECT_THAT(fire(), ElementsAre("19"));
    ASSERT_TRUE(scene.reload(level, scene.read("test.level.xml", "<level>" + text + "</level>")));
    EXPECT_THAT(fire(), ElementsAre("18"));
    ASSERT_TRUE(scene.restore(with_none));
    EXPECT_THAT(fire(), IsEmpty());
    ASSERT_TRUE(scene.restore(with_first));
    EXPECT_THAT(fire(), ElementsAre("9"));
    EXPECT_EQ(turret().shots, 5);
    EXPECT_THAT(take_codes(), IsEmpty());
}

TEST_F(Followers, OfAnIdDoNotFollowItsName) {
    const Component boss = spawn_boss();
    scene.spawn("turret", "T", {{"target", boss.id().text()}});
    const std::string save = scene.save();
    scene.destroy(boss);
    spawn_boss();
    EXPECT_THAT(fire(), IsEmpty());
    ASSERT_TRUE(scene.restore(save));
    EXPECT_THAT(fire(), ElementsAre("19"));
}

TEST_F(Followers, NeedTheNameAtFirstAndAfterAnEdit) {
    EXPECT_FALSE(load("<turret name='T' target='Boss'/>"));
    EXPECT_THAT(take_codes(), ElementsAre("LW0208"));

    const Level level = scene.load(cave());
    ASSERT_TRUE(load("<turret name='T' target='Boss'/>"));
    EXPECT_FALSE(
        scene.reload(level, scene.read("cave.level.xml", "<level><entity name='Bos'/></level>")));
    EXPECT_EQ(diagnostics.at(0).hint, "did you mean `@Bos`?");
    EXPECT_THAT(fire(), ElementsAre("9"));
}

TEST_F(Followers, AreNotForgottenHoweverManyOthersComeAndGo) {
    ASSERT_TRUE(
        load("<entity name='Boss' health='1'/> <turret name='T' target='Boss'/>"
             "<prefab name='Nest'><output name='self' value='$THIS$'/>"
             "<entity name='Egg' health='1'/> <turret target='Egg'/></prefab>"));
    scene.destroy(scene.find("Boss"));
    for (int count = 0; count < 200; ++count) scene.destroy(scene.spawn(scene.find_prefab("Nest")));
    spawn_boss();
    EXPECT_THAT(fire(), ElementsAre("19"));
}

}  // namespace
}  // namespace lw::test
