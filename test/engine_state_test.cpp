// What the engine has attached and posted, across saves and rollbacks; and the lengths of its
// ticks.

#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Barrel {
    int litres = 100;
};

class Cellar {
public:
    Cellar() {
        type_.on_save([](const Barrel& self, SavedData& data) { data.put("litres", self.litres); });
        type_.on_restore([](Barrel& self, const SavedData& data) {
            self.litres = data.get<int>("litres").value_or(0);
        });
    }

    void attach(const std::vector<int>& litres) {
        for (const int amount : litres) barrels_.push_back(scene.attach(type_, {amount}));
    }
    void destroy_first() {
        scene.destroy(barrels_.front());
        barrels_.erase(barrels_.begin());
    }
    [[nodiscard]] std::vector<int> litres() const {
        std::vector<int> all;
        all.reserve(barrels_.size());
        for (const Component barrel : barrels_) all.push_back(scene.object(barrel, type_)->litres);
        return all;
    }

    Stage stage{{}, false};
    Scene& scene = stage.scene;

private:
    Type<Barrel> type_ = scene.define<Barrel>("barrel");
    std::vector<Component> barrels_;
};

std::string save_of_the_last_two() {
    Cellar cellar;
    cellar.attach({11, 22, 33});
    cellar.destroy_first();
    return cellar.scene.save();
}

TEST(NamelessAttached, GoByTheOrderOfAttachingInAnotherScene) {
    Cellar cellar;
    cellar.attach({100, 100});
    ASSERT_TRUE(cellar.scene.restore(save_of_the_last_two()));
    EXPECT_THAT(cellar.litres(), ElementsAre(22, 33));
    EXPECT_THAT(cellar.stage.take_codes(), IsEmpty());
}

TEST(NamelessAttached, AreRefusedIfTheirNumberLeavesADoubt) {
    for (const std::vector<int>& litres : {std::vector{1}, std::vector{1, 2, 3}}) {
        Cellar cellar;
        cellar.attach(litres);
        EXPECT_FALSE(cellar.scene.restore(save_of_the_last_two()));
        EXPECT_EQ(cellar.litres(), litres);
        EXPECT_THAT(cellar.stage.diagnostics.at(0).message, HasSubstr("2 nameless `barrel`"));
    }
}

TEST(NamelessAttached, MayBeMoreIfTheFurtherOnesCameLast) {
    Cellar first;
    first.attach({11, 22});
    Cellar second;
    second.attach({1, 2, 3});
    ASSERT_TRUE(second.scene.restore(first.scene.save()));
    EXPECT_THAT(second.litres(), ElementsAre(11, 22, 3));
}

TEST(NamelessAttached, KeepTheirIdentityInASaveThatTheSceneKnows) {
    for (const bool is_own : {true, false}) {
        Cellar cellar;
        cellar.attach({22, 33});
        const std::string save = is_own ? cellar.scene.save() : save_of_the_last_two();
        ASSERT_TRUE(cellar.scene.restore(save));
        cellar.destroy_first();
        cellar.attach({7});
        ASSERT_TRUE(cellar.scene.restore(save));
        EXPECT_THAT(cellar.litres(), ElementsAre(33, 7));
        EXPECT_THAT(cellar.stage.take_codes(), ElementsAre("LW0902"));
    }
}

TEST(NamelessAttached, MayAllBeAttachedAgain) {
    Cellar cellar;
    cellar.attach({11, 22});
    const std::string save = cellar.scene.save();
    cellar.destroy_first();
    cellar.destroy_first();
    cellar.attach({1, 2});
    ASSERT_TRUE(cellar.scene.restore(save));
    EXPECT_THAT(cellar.litres(), ElementsAre(11, 22));
}

class Posts : public testing::TestWithParam<int> {
protected:
    Posts() { stage.load("<pad name='Pad'/><script>@Log::key &lt;- @Pad.key</script>"); }

    void post(std::string_view name) { stage.scene.post(stage.scene.find("Pad"), key, name); }

    /// By a restore, by a rollback, or by a rollback across a spawn.
    void go_back_after(const std::function<void()>& stray) {
        const std::string save = stage.scene.save();
        Snapshot snapshot;
        ASSERT_TRUE(stage.scene.take_snapshot(snapshot));
        if (GetParam() == 2) stage.scene.spawn("relay");
        stray();
        stage.take_log();
        ASSERT_TRUE(GetParam() == 0 ? stage.scene.restore(save) : stage.scene.roll_back(snapshot));
    }

    Stage stage{{}, false};
    Output<std::string_view> key = stage.scene.define("pad").event<std::string_view>("key");
};

TEST_P(Posts, OfAnAbandonedFutureAreDropped) {
    go_back_after([&] { post("fire"); });
    stage.scene.tick(0);
    EXPECT_THAT(stage.take_log(), IsEmpty());
}

TEST_P(Posts, ThatWereWaitingComeBack) {
    post("left");
    post("jump");
    go_back_after([&] {
        stage.scene.tick(0);
        post("fire");
    });
    stage.scene.tick(0);
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::key=left", "Log::key=jump"));
}

INSTANTIATE_TEST_SUITE_P(GoingBack, Posts, testing::Range(0, 3));

TEST(EmitTogether, LosesNoEmissionOfARepeatedEvent) {
    Stage stage;
    stage.load_script("@Log::hit <- @Hero.hit ~ @Hero.kind");
    const Component hero = stage.scene.find("Hero");
    stage.scene.emit_together([&] {
        for (const char* amount : {"10", "5"}) {
            stage.scene.emit(hero, "hit", amount);
            stage.scene.emit(hero, "kind", amount[0] == '5' ? "ice" : "fire");
        }
    });
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::hit=10fire", "Log::hit=5ice"));
}

TEST(Subscribers, ThatConnectDuringAWaveHearOnlyLaterOnes) {
    Stage stage({}, false);
    Lines heard;
    Connection late;
    stage.scene.define("usher").input("seat", [&](Component /*self*/) {
        if (late) return;
        late = stage.scene.connect(stage.scene.find("In"), "x",
                                   [&](Payload payload) { heard.push_back(payload.text()); });
    });
    stage.load("<usher name='Usher'/><script>@Usher::seat &lt;- @In.x</script>");
    const Component in = stage.scene.find("In");
    const Connection early = stage.scene.connect(in, "x", [](Payload /*payload*/) {});
    stage.scene.emit(in, "x", 1);
    stage.scene.emit(in, "x", 2);
    EXPECT_THAT(heard, ElementsAre("2"));
}

TEST(Ticks, AddUpWhileTasksGetTheLengthAsGiven) {
    Stage stage;
    std::set<double> lengths;
    const Connection task =
        stage.scene.add_task("physics", {}, [&](double seconds) { lengths.insert(seconds); });
    for (int frame = 0; frame < 144 * 60; ++frame) stage.scene.tick(1.0 / 144);
    EXPECT_EQ(stage.scene.time(), 60);
    EXPECT_THAT(lengths, ElementsAre(1.0 / 144));
}

TEST(Ticks, HaveTheBudgetForEachSecondUntilItIsExceeded) {
    for (const auto& [duration, codes] : {std::pair("0.25", Lines{}), {"0.05", Lines{"LW0406"}}}) {
        Stage stage({.limits = {.emissions = 100}});
        stage.load(std::string("<timer name='Beat' repeat='true' duration='") + duration + R"('/>
            <prefab name='Drop'/> <spawner name='Tap' prefab='Drop'/>
            <script>@Beat::start &lt;- 1  @Tap::spawn &lt;- @Beat.done</script>)");
        stage.scene.tick(20);
        EXPECT_EQ(stage.take_codes(), codes);
        const std::size_t drops = stage.scene.find_all("Drop").size();
        EXPECT_EQ(drops, codes.empty() ? 80U : 6U);
    }
}

}  // namespace
}  // namespace lw::test
