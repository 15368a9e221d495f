// Prefabs and slices from the engine's side. test/cases has them from the designer's.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr auto cell = R"(<prefab name="Cell">
    <param name="SECONDS" value="3"/> <param name="ALARM" type="component"/>
    <input name="call"/> <output name="closed"/> <timer name="Hold" duration="$SECONDS$"/>
    <script>@Hold::start <- $THIS$.call  $ALARM$::ring <- @Hold.done  $THIS$::closed <- @Hold.done</script>
</prefab>)";

class Prefabs : public testing::Test, public Stage {
protected:
    Prefabs() : Stage({.fallback_type = "thing"}, false) {}
};

TEST_F(Prefabs, OneOutlivesItsLevelAndSceneAndRunsInOthers) {
    Prefab prefab;
    {
        Stage first;
        first.load(cell);
        prefab = first.scene.find_prefab("Cell");
        EXPECT_FALSE(first.scene.find_prefab("Sell"));
    }
    const Component bell = scene.spawn("thing");
    const Component north =
        scene.spawn(prefab, "North", {{"SECONDS", "1"}, {"ALARM", bell.id().text()}});
    int closings = 0;
    const auto watch = scene.connect(north, "closed", [&](Payload) { ++closings; });
    scene.send(north, "call");
    scene.tick(1);
    EXPECT_THAT(take_log(), ElementsAre("::ring=1"));
    EXPECT_EQ(closings, 1);
    EXPECT_EQ(scene.instance_of(scene.find("North/Hold")), north);
    EXPECT_FALSE(scene.instance_of(north));
    EXPECT_THAT(take_codes(), IsEmpty());
}

TEST_F(Prefabs, AFailedSpawnLeavesNothingBehind) {
    load(cell);
    const Prefab prefab = scene.find_prefab("Cell");
    EXPECT_FALSE(scene.spawn(prefab, "A"));
    EXPECT_FALSE(scene.spawn(prefab, "A", {{"ALARM", ""}, {"SECS", "1"}}));
    EXPECT_FALSE(scene.spawn(prefab, "A", {{"ALARM", ""}, {"SECONDS", "-1"}}));
    EXPECT_FALSE(scene.spawn(Prefab()));
    EXPECT_THAT(take_codes(), ElementsAre("LW0217", "LW0216", "LW0208", "LW0214"));
    EXPECT_THAT(scene.find_all("A"), IsEmpty());
    EXPECT_EQ(scene.name(scene.spawn(prefab, {}, {{"ALARM", ""}})), "Cell#1");
}

TEST_F(Prefabs, SubscribersSeePartsGoBeforeTheirInstance) {
    Lines gone;
    const auto watch = scene.on_destroy([&](Component leaving) {
        gone.emplace_back(scene.name(leaving));
        scene.destroy(scene.instance_of(leaving));
    });
    load(R"(<prefab name="In"><thing name="X"/></prefab>
            <prefab name="Out"><instance name="I" prefab="In"/><thing name="Y"/></prefab>
            <instance name="A" prefab="Out"/><instance name="B" prefab="Out"/>)");
    scene.destroy(scene.find("A"));
    EXPECT_THAT(gone, ElementsAre("A/I/X", "A/I", "A/Y", "A"));
    scene.destroy(scene.find("B/I/X"));
    EXPECT_THAT(scene.find_all(""), IsEmpty());
}

TEST_F(Prefabs, AFactoryGetsPartsOfItsOwnInstanceAndItsPlaceInTheScene) {
    Lines seen;
    scene.define<int>("probe", [&](const Properties& given) {
        seen.push_back(fmt::format("{} {} {} {}", scene.name(given.get<Component>("near")),
                                   scene.name(given.get<Component>("far")),
                                   given.transform().position.x, fmt::join(given.names(), ",")));
        return 0;
    });
    load(R"(<prefab name="P"><param name="FAR" type="component"/>
              <thing name="T"/><probe near="T" far="$FAR$"/></prefab>
            <thing name="T"/><instance name="A" prefab="P" FAR="T" position="4,0,0"/>)");
    EXPECT_THAT(seen, ElementsAre("A/T T 4 near,far"));
}

TEST_F(Prefabs, AHandlerMayDestroyTheInstanceThatIsStartingUp) {
    scene.define("trap").input("spring",
                               [&](Component self) { scene.destroy(scene.instance_of(self)); });
    load(R"(<thing name="L"/><prefab name="P"><trap name="T"/>
              <script>@L::one <- 1  @T::spring <- 1  @L::two <- 2</script><script>@L::three <- 3</script>
            </prefab><instance prefab="P"/><script>@L::four <- 4</script>)");
    EXPECT_THAT(take_log(), ElementsAre("L::one=1", "L::four=4"));
}

TEST_F(Prefabs, ThresholdsThatAreParametersDeliverInOrder) {
    std::string level =
        R"(<thing name="Sun"/><prefab name="Lamp"><param name="AT"/><thing name="Bulb"/>
        <script>@Bulb::on <- {@Sun.angle > $AT$}</script></prefab>)";
    for (int n = 30; n > 0; --n)
        level += fmt::format("<instance name='L{0}' prefab='Lamp' AT='{0}.50'/>", n);
    load(level);
    for (const int angle : {0, 10, 11}) scene.emit(scene.find("Sun"), "angle", angle);
    take_log();
    scene.emit(scene.find("Sun"), "angle", 13);
    EXPECT_THAT(take_log(), ElementsAre("L12/Bulb::on=1", "L11/Bulb::on=1"));
}

/// `P0` holds `width` of `P1`, and so on.
std::string tower(int height, int width, const std::string& top = "") {
    std::string level;
    for (int n = 0; n < height; ++n) {
        const bool is_top = n + 1 == height;
        level += fmt::format(
            "<prefab name='P{}'>{}</prefab>", n,
            is_top ? top : repeated(fmt::format("<instance prefab='P{}'/>", n + 1), width));
    }
    return level + "<instance prefab='P0'/>";
}

TEST_F(Prefabs, NestingIsLimitedFromBothSides) {
    EXPECT_FALSE(load(tower(129, 1)));
    EXPECT_FALSE(load(tower(20'000, 1)));
    EXPECT_THAT(take_codes(), ElementsAre("LW0402", "LW0402"));
    EXPECT_TRUE(load(tower(128, 1)));
}

TEST_F(Prefabs, AnExpansionPastALimitIsRefusedWithItsChain) {
    EXPECT_FALSE(load(tower(100, 10)));
    ASSERT_THAT(diagnostics, SizeIs(1));
    EXPECT_THAT(render(diagnostics[0]), HasSubstr("more components than the limit of 5,000,000"));
    EXPECT_THAT(render(diagnostics[0]), HasSubstr("`P1` holds 10 of `P2`"));
    take_codes();
    EXPECT_FALSE(load(tower(7, 10, "<script>" + repeated("@A::b <- 1 ", 100) + "</script>")));
    EXPECT_THAT(take_codes(), ElementsAre("LW0401"));
}

TEST_F(Prefabs, ParametersAndPortsCountTowardTheExpansion) {
    for (const std::string_view element : {"param", "input"}) {
        std::string top;
        for (int n = 0; n < 50; ++n) top += fmt::format("<{} name='x{}' value='1'/>", element, n);
        EXPECT_FALSE(load(tower(7, 10, top)));
        EXPECT_THAT(take_codes(), ElementsAre("LW0401")) << element;
    }
}

TEST(PrefabLimits, ComponentsAreCountedAfterExpansion) {
    EXPECT_TRUE(Stage({.limits = {.components = 111}}).load(tower(3, 10)));
    EXPECT_FALSE(Stage({.limits = {.components = 110}}).load(tower(3, 10)));
}

class Slices : public Prefabs {};

TEST_F(Slices, ANameFollowsWhatTheEngineSpawnsUnderIt) {
    load(
        "<memory name='Mode' value='hard'/><thing name='Hud'/>"
        "<script>@Player::mode <- @Mode.value  @Hud::hit <- @Player.hit + 1</script>");
    for (int life = 0; life < 3; ++life) {
        const Component player = scene.spawn("thing", "Player");
        for (const int hit : {1, 2, 3}) scene.emit(player, "hit", hit);
        scene.send(scene.find("Mode"), "set", "easy");
        scene.send(scene.find("Mode"), "set", "hard");
        EXPECT_THAT(take_log(),
                    ElementsAre("Player::mode=hard", "Hud::hit=2", "Hud::hit=3", "Hud::hit=4",
                                "Player::mode=easy", "Player::mode=hard"));
        scene.destroy(player);
    }
}

TEST_F(Slices, AListDoesNotKeepTheHandlerOfAComponentThatChangedItsType) {
    const Level first = load("<thing name='Gate'/>");
    load("<thing name='A'/><thing name='L'/><script>@Gate::in <- @A.x</script>");
    for (const int number : {1, 2, 3}) scene.emit(scene.find("A"), "x", number);
    scene.unload(first);
    load("<relay name='Gate'/><script>@L::out <- @Gate.out</script>");
    take_log();
    scene.emit(scene.find("A"), "x", 4);
    EXPECT_THAT(take_log(), ElementsAre("L::out=4"));
}

TEST_F(Slices, AHandlerMaySwapOneForAnother) {
    const LevelFile cave =
        scene.read("cave.xml", "<level><memory name='Lake' value='deep'/></level>");
    Level loaded = scene.load(cave);
    scene.define("portal").input("swap", [&](Component) {
        scene.send(scene.find("Lake"), "set", "last words");
        scene.unload(loaded);
        loaded = scene.load(cave);
    });
    load("<portal name='P'/><thing name='L'/><script>@L::lake <- @Lake.value</script>");
    scene.send(scene.find("P"), "swap");
    scene.send(scene.find("Lake"), "set", "dry");
    EXPECT_THAT(take_log(),
                ElementsAre("L::lake=deep", "L::lake=last words", "L::lake=deep", "L::lake=dry"));
}

TEST(SlicesOnTheCommandLine, CheckTakesThemTogether) {
    const Folder folder;
    folder.write("a.xml", "<level><lamp name='A'/><script>@A::on <- @B.on</script></level>");
    folder.write("b.xml", "<level><memory name='B'/><script>@A::off <- @B.value</script></level>");
    folder.write("c.xml", "<level><lamp name='B'/><script>@A::off <- @B.value</script></level>");
    EXPECT_THAT(levelwire({"check", "a.xml"}).err, HasSubstr("LW0301"));
    EXPECT_THAT(levelwire({"check", "a.xml", "--with", "b.xml"}).err,
                HasSubstr("`@B` has no output `on`"));
    const Outcome together = levelwire({"check", "--with", "c.xml", "a.xml"});
    EXPECT_EQ(together.err, "");
    EXPECT_EQ(together.status, 0);
}

TEST(Spawns, OfAKeptPrefabAreTheSameWithAndWithoutARestore) {
    const auto spawned_value = [](bool restores) {
        Stage stage;
        const Level first = stage.load("<prefab name='Box'><memory name='M' value='1'/></prefab>");
        const Prefab box = stage.scene.find_prefab("Box");
        stage.scene.unload(first);
        stage.load("<prefab name='Box'><memory name='M' value='2'/></prefab>");
        EXPECT_TRUE(!restores || stage.scene.restore(stage.scene.save()));
        stage.scene.spawn(box, "B");
        return stage.scene.state<int>(stage.scene.find("B/M"), "value");
    };
    EXPECT_EQ(spawned_value(false), 2);
    EXPECT_EQ(spawned_value(true), 2);
}

TEST(Spawns, AreEachCheckedAndLinkedForThemselves) {
    Stage stage({.fallback_type = "thing"});
    stage.load(R"(<prefab name="Gate"><input name="open"/></prefab>
        <prefab name="Guard"><param name="WAIT"/><param name="POST" type="component"/>
          <timer duration="$WAIT$"/><lamp name="Torch"/>
          <script>$POST$::open <- $WAIT$  @Boss::greet <- 1  @Torch::light <- 1</script></prefab>
        <thing name="Hut"/><instance name="Gate" prefab="Gate"/><prefab name="Wall"/><instance name="Wall" prefab="Wall"/>)");
    const Prefab guard = stage.scene.find_prefab("Guard");
    ASSERT_TRUE(stage.scene.spawn(guard, "A", {{"WAIT", "1"}, {"POST", "Gate"}}));
    stage.scene.spawn("thing", "Boss");
    stage.take_log();
    stage.take_codes();

    ASSERT_TRUE(stage.scene.spawn(guard, "B", {{"WAIT", "2"}, {"POST", "Hut"}}));
    EXPECT_EQ(stage.take_log(), (Lines{"Hut::open=2", "Boss::greet=1", "B/Torch::light=1"}));
    EXPECT_FALSE(stage.scene.spawn(guard, "C", {{"WAIT", "soon"}, {"POST", "Hut"}}));
    EXPECT_FALSE(stage.scene.spawn(guard, "C", {{"WAIT", "2"}, {"POST", "Wall"}}));
    EXPECT_EQ(stage.take_codes().size(), 2U);

    int lit = 0;
    stage.scene.define("lamp").input("light", [&](Component) { ++lit; });
    ASSERT_TRUE(stage.scene.spawn(guard, "D", {{"WAIT", "2"}, {"POST", "Hut"}}));
    EXPECT_EQ(lit, 1);
}

}  // namespace
}  // namespace lw::test
