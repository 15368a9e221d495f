// What a rollback does to the engine's handles, objects and subscriptions, and checksums.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include <levelwire/field.hpp>
#include <levelwire/trace.hpp>

#include "support/folder.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Rollbacks : public testing::Test, public Stage {
protected:
    Rollbacks() : Stage({}, false) {}

    Connection listen(Component relay, const std::string& mark) {
        return scene.connect(relay, "out", [this, mark](Payload payload) {
            heard.push_back(mark + payload.text());
        });
    }

    Snapshot snapshot;
    Lines heard;
};

TEST_F(Rollbacks, BringBackHandlesAndSubscriptions) {
    load("<prefab name='Cell'><relay name='Lock'/></prefab><relay name='Placed'/>");
    const Component jail = scene.spawn(scene.find_prefab("Cell"), "Cell");
    const std::array relays{scene.find("Placed"), scene.spawn("relay"), scene.find("Cell/Lock")};
    const std::array connections{listen(relays[0], "a"), listen(relays[1], "b"),
                                 listen(relays[2], "c")};
    ASSERT_TRUE(scene.take_snapshot(snapshot));
    for (const Component doomed : {relays[0], relays[1], jail}) scene.destroy(doomed);
    // These take the rows of the destroyed.
    for (int count = 0; count < 4; ++count) scene.spawn("memory");

    ASSERT_TRUE(scene.roll_back(snapshot));
    for (const Component relay : relays) scene.send(relay, "in", 1);
    EXPECT_THAT(heard, ElementsAre("a1", "b1", "c1"));
    EXPECT_EQ(scene.instance_of(relays[2]), jail);
    EXPECT_THAT(diagnostics, IsEmpty());
}

TEST_F(Rollbacks, BringBackALevelWithItsHandles) {
    const Level level = load("<relay name='R'/><script>@Log::out <- @R.out</script>");
    const Component relay = scene.find("R");
    scene.take_snapshot(snapshot);
    scene.unload(level);
    load("<relay name='R'/>");
    const Component successor = scene.find("R");

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_FALSE(scene.is_alive(successor));
    scene.send(relay, "in", 1);
    EXPECT_THAT(take_log(), ElementsAre("Log::out=1"));
    scene.unload(level);
    EXPECT_FALSE(scene.is_alive(relay));
}

TEST_F(Rollbacks, LeaveALaterHandleDeadUntilTheSameSpawnComesAgain) {
    scene.take_snapshot(snapshot);
    const Component abandoned = scene.spawn("memory", "", {{"value", "1"}});
    const auto is_alive_after = [&](std::string_view type, const PropertyValues& properties) {
        EXPECT_TRUE(scene.roll_back(snapshot));
        EXPECT_FALSE(scene.is_alive(abandoned));
        EXPECT_TRUE(scene.spawn(type, "", properties));
        return scene.is_alive(abandoned);
    };
    EXPECT_FALSE(is_alive_after("relay", {}));
    EXPECT_FALSE(is_alive_after("memory", {{"value", "2"}}));
    EXPECT_TRUE(is_alive_after("memory", {{"value", "1"}}));
}

TEST_F(Rollbacks, EndLaterSubscriptionsAndLeaveEndedOnesEnded) {
    const Component relay = scene.spawn("relay");
    const Connection kept = listen(relay, "kept");
    Connection ended = listen(relay, "ended");
    scene.take_snapshot(snapshot);
    ended = {};
    const Connection later = listen(relay, "later");

    ASSERT_TRUE(scene.roll_back(snapshot));
    scene.send(relay, "in", 1);
    EXPECT_THAT(heard, ElementsAre("kept1"));
    EXPECT_TRUE(kept);
    EXPECT_FALSE(later);
}

TEST_F(Rollbacks, MakeOnlyTheObjectsThatHaveToComeBack) {
    auto type = scene.define<std::string>("crate", [&](const Properties& given) {
        heard.push_back("+" + given.get<std::string>("label"));
        return given.get<std::string>("label");
    });
    type.on_release([&](const std::string& label) { heard.push_back("-" + label); });
    const Component staying = scene.spawn("crate", "", {{"label", "staying"}});
    const Component returning = scene.spawn("crate", "", {{"label", "returning"}});
    const std::string* object = scene.object(staying, type);
    scene.take_snapshot(snapshot);
    scene.destroy(returning);
    scene.spawn("crate", "", {{"label", "leaving"}});

    heard.clear();
    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_THAT(heard, ElementsAre("-leaving", "+returning"));
    EXPECT_EQ(scene.object(staying, type), object);
    EXPECT_EQ(*scene.object(returning, type), "returning");
    scene.destroy(staying);
    scene.destroy(returning);
}

class AttachedAcrossRollbacks : public Rollbacks {
protected:
    Type<int> hero = scene.define<int>("hero");
    Output<int> health = hero.state<int>("health", 0);
};

TEST_F(AttachedAcrossRollbacks, KeepTheirObjectsAndFields) {
    const Component former = scene.spawn("hero");
    scene.take_snapshot(snapshot);
    scene.destroy(former);
    scene.spawn("timer");
    scene.destroy(scene.spawn("hero"));
    const Component attached = scene.attach(hero, 7, "Hero");
    const int* object = scene.object(attached, hero);
    scene.emit(attached, health, 42);
    Field field(scene, attached, "health");
    EXPECT_EQ(field.get(), Payload(42));

    ASSERT_TRUE(scene.roll_back(snapshot));
    for (int count = 0; count < 3; ++count) scene.emit(scene.spawn("hero"), health, 999);
    EXPECT_EQ(field.get(), Payload(42));
    EXPECT_EQ(scene.object(attached, hero), object);
}

TEST_F(AttachedAcrossRollbacks, LeaveReplayedSpawnsTheirIds) {
    scene.take_snapshot(snapshot);
    const Component before = scene.spawn("relay");
    scene.attach(hero, 1);
    scene.attach(hero, 2, "Hero");
    const Component after = scene.spawn("relay");
    ASSERT_TRUE(scene.restore(scene.save()));

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_EQ(scene.spawn("relay"), before);
    EXPECT_EQ(scene.spawn("relay"), after);
}

TEST_F(AttachedAcrossRollbacks, OutliveOneThatHadTheirId) {
    scene.take_snapshot(snapshot);
    const Component first = scene.attach(hero, 1);
    scene.roll_back(snapshot);
    scene.take_snapshot(snapshot);
    scene.destroy(first);
    const Component second = scene.attach(hero, 2);

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_TRUE(scene.is_alive(second));
}

TEST_F(AttachedAcrossRollbacks, JoinAGroupThatComesBack) {
    const Component party = scene.spawn("group", "Party", {{"members", "Hero*"}});
    scene.take_snapshot(snapshot);
    scene.attach(hero, 1, "Hero1");
    scene.destroy(party);

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_EQ(scene.state<int>(party, "count"), 1);
}

TEST_F(AttachedAcrossRollbacks, AreHeardOnce) {
    scene.take_snapshot(snapshot);
    const Connection other = listen(scene.spawn("relay"), "other");
    const Component attached = scene.attach(hero, 1, "Hero");
    const Connection own =
        scene.connect(attached, health, [&](int now) { heard.push_back(std::to_string(now)); });
    Snapshot later;
    scene.take_snapshot(later);

    ASSERT_TRUE(scene.roll_back(snapshot));
    scene.emit(attached, health, 1);
    ASSERT_TRUE(scene.roll_back(later));
    scene.emit(attached, health, 2);
    EXPECT_THAT(heard, ElementsAre("1", "2"));
    EXPECT_TRUE(own);
}

TEST_F(Rollbacks, BringComponentsBackWithTheFilesThatTheyHad) {
    const Folder folder;
    auto sign = scene.define<std::string>("sign", [](const Properties& given) {
        return *given.file("file", [](const DataFile& file, std::vector<Diagnostic>& /*found*/) {
            return std::string(file.text());
        });
    });
    folder.write("sign.txt", "open");
    const Level level = load("<sign name='S' file='sign.txt'/>");
    scene.take_snapshot(snapshot);
    scene.unload(level);
    folder.write("sign.txt", "shut");
    load("<sign name='S' file='sign.txt'/>");
    EXPECT_EQ(*scene.object(scene.find("S"), sign), "shut");

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_EQ(*scene.object(scene.find("S"), sign), "open");
}

TEST_F(Rollbacks, LeaveAFieldAbleToFollowALaterRestore) {
    const Component memory = scene.spawn("memory", "M", {{"value", "5"}});
    Field field(scene, memory, "value");
    const std::string save = scene.save();
    scene.take_snapshot(snapshot);
    ASSERT_TRUE(scene.restore(save));
    EXPECT_EQ(field.get(), Payload(5));
    ASSERT_TRUE(scene.roll_back(snapshot));
    scene.destroy(memory);
    ASSERT_TRUE(scene.restore(save));
    EXPECT_EQ(field.get(), Payload(5));

    ASSERT_TRUE(scene.roll_back(snapshot));
    scene.destroy(memory);
    EXPECT_EQ(field.get(), std::nullopt);
    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_EQ(field.get(), Payload(5));
}

TEST_F(Rollbacks, AreTracedWithTheValuesThatTheyBringBack) {
    load_script("@Log::sum <- @A.x + @A.y");
    scene.emit(scene.find("A"), "x", 1);
    scene.take_snapshot(snapshot);
    scene.emit(scene.find("A"), "x", 2);
    const Connection tracing = scene.on_trace([&](const Trace& trace) {
        if (trace.kind == Trace::Kind::restore) heard.emplace_back("restore");
        if (trace.kind == Trace::Kind::node && trace.payload && trace.payload->size() == 1)
            heard.push_back(*trace.payload);
    });

    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_THAT(heard, ElementsAre("restore", "1"));
}

constexpr std::string_view arena = R"(<prefab name="Imp"><memory name="Health" value="3"/></prefab>
    <group name="Imps" members="Imp*"/><memory name="Note"/><timer name="Clock" duration="5"/><dice name="Die"/>
    <script>@Log::late <- delay(@In.x, 1)  @Log::once <- once(@In.y)  @In.who::hit <- @In.z</script>)";

TEST(Checksums, AndSavesAreTheSameStraightAfterARollbackAndAfterARestore) {
    const auto play_on = [](Stage& stage) {
        stage.scene.spawn(stage.scene.find_prefab("Imp"));
        stage.play("emit @In.x 1\nsend @Note::set \"a text\"\nsend @Clock::start\nwait 0.5");
    };
    Stage straight;
    straight.load(arena);
    play_on(straight);

    Stage rolled_back;
    rolled_back.load(arena);
    Snapshot snapshot;
    rolled_back.scene.take_snapshot(snapshot);
    for (int count = 0; count < 3; ++count) play_on(rolled_back);
    ASSERT_TRUE(rolled_back.scene.roll_back(snapshot));
    play_on(rolled_back);

    Stage restored;
    restored.load(arena);
    restored.play("send @Note::set \"another text\"\ndestroy @Clock");
    ASSERT_TRUE(restored.scene.restore(straight.scene.save()));

    for (Stage* other : {&rolled_back, &restored}) {
        EXPECT_EQ(other->scene.checksum(), straight.scene.checksum());
        EXPECT_EQ(other->scene.save(), straight.scene.save());
    }
    // Peers on other machines, and with other compilers, must get the same number.
    EXPECT_EQ(straight.scene.checksum(), 10565208640230198565U);
}

TEST(Checksums, TellApartWhatPlaysDifferently) {
    const std::vector<std::string> playthroughs{"",
                                                "wait 0.001",
                                                "emit @In.x 1",
                                                "emit @In.x 2",
                                                "emit @In.x 1\nemit @In.x 1",
                                                "emit @In.y 1",
                                                "emit @In.z 1",
                                                "emit @In.who @Note",
                                                "send @Note::set a",
                                                "send @Note::set b",
                                                "send @Clock::start",
                                                "send @Die::roll",
                                                "send @Imps::join @Note",
                                                "destroy @Note",
                                                "spawn relay @Extra"};
    std::set<std::uint64_t> seen;
    for (const std::string& steps : playthroughs) {
        Stage stage;
        stage.load(arena);
        ASSERT_TRUE(stage.play(steps)) << steps;
        EXPECT_TRUE(seen.insert(stage.scene.checksum()).second) << steps;
    }
}

TEST(Checksums, CoverWhatAnEnginesObjectsSave) {
    Scene scene;
    auto type = scene.define<int>("chest").on_save(
        [](const int& gold, SavedData& data) { data.put("gold", gold); });
    const Component chest = scene.spawn("chest");
    const std::uint64_t empty = scene.checksum();
    *scene.object(chest, type) = 5;
    EXPECT_NE(scene.checksum(), empty);
    *scene.object(chest, type) = 0;
    EXPECT_EQ(scene.checksum(), empty);
}

}  // namespace
}  // namespace lw::test
