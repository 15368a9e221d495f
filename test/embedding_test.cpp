// The code of docs/embedding.md, beyond that of samples/embed.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <boost/signals2/signal.hpp>

#include <fstream>
#include <map>

#include <levelwire/signals2.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/trace.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

enum class Team { red, blue };

template <>
struct lw::Convert<Team> {
    static constexpr std::string_view name = "team";
    static std::optional<Team> read(lw::Payload payload) {
        if (payload == "red") return Team::red;
        if (payload == "blue") return Team::blue;
        return std::nullopt;
    }
    static const char* write(Team team) { return team == Team::red ? "red" : "blue"; }
};

namespace lw::test {
namespace {

using testing::ElementsAre;

class Embedding : public testing::Test, public Stage {};

TEST_F(Embedding, ATypeOfYourOwn) {
    auto flag = scene.define("flag").property<Team>("team", Team::red);
    const auto owner = flag.state<Team>("owner", Team::red);
    flag.input("capture", [&](Component self, Team team) { scene.emit(self, owner, team); });
    load("<flag name='F'/><script>@F::capture <- @A.x  @L::v <- @F.owner</script>");
    play("emit @A.x blue\nemit @A.x green");
    EXPECT_THAT(take_log(), ElementsAre("L::v=red", "L::v=blue"));
    EXPECT_EQ(diagnostics.at(0).message,
              R"(the input `capture` of `@F` needs a team, but got "green")");
    EXPECT_EQ(scene.state(scene.find("F"), owner), Team::blue);
    EXPECT_FALSE(load("<flag team='green'/>"));
}

TEST_F(Embedding, TheEngineOwnsTheObjects) {
    using Entity = std::uint64_t;
    struct {
        std::map<Entity, lw::Vector> places;
        std::map<Entity, bool> lit;
        Entity create(lw::Vector at) {
            return places.emplace(places.size() + 100, at).first->first;
        }
    } world;
    const Entity torch = UINT64_MAX;

    auto lamp = scene.define<Entity>("lamp", [&](const lw::Properties& given) {
        return world.create(given.transform().position);
    });
    lamp.input("on", [&](Entity entity, bool on) { world.lit[entity] = on; });
    lamp.on_release([&](Entity entity) { world.lit.erase(entity); });
    scene.attach(lamp, torch, "Torch");

    const Level level =
        load(R"(<lamp name="L"><transform><dx x="1"y="0"z="0"w="0"/><dy x="0"y="1"z="0"w="0"/>
        <dz x="0"y="0"z="1"w="0"/><dw x="1"z="3"y="2"w="1"/></transform></lamp>
        <script>@L::on <- 1 @Torch::on <- 1 @Other::on <- 1</script>)");
    EXPECT_EQ(world.places[100], (Vector{1, 2, 3, 1}));
    EXPECT_EQ(world.lit, (std::map<Entity, bool>{{100, true}, {torch, true}}));
    scene.unload(level);
    scene.destroy(scene.find("Other"));
    EXPECT_EQ(world.lit, (std::map<Entity, bool>{{torch, true}}));
    scene.destroy(scene.find("Torch"));  // While `world` is still there.
}

TEST_F(Embedding, APositionIsATransformInsideAndOutsideAPrefab) {
    std::vector<Vector> places;
    scene.define<int>("lamp", [&](const Properties& given) {
        places.push_back(given.transform().position);
        return 0;
    });
    load(R"(<lamp position="1,2,3"/> <lamp><position x="4" y="5"/></lamp> <lamp position="north"/>
        <prefab name="P"><lamp position="1,2,3"/></prefab>
        <instance prefab="P"/> <instance prefab="P" position="10,0,0"/>)");
    EXPECT_THAT(places, ElementsAre(Vector{1, 2, 3, 1}, Vector{4, 5, 0, 1}, Vector{0, 0, 0, 1},
                                    Vector{1, 2, 3, 1}, Vector{11, 2, 3, 1}));
}

TEST_F(Embedding, APointerWithNoFactoryCanOnlyBeAttached) {
    int health = 10;
    auto hero =
        scene.define<int*>("hero").input("damage", [](int* left, int hit) { *left -= hit; });
    scene.attach(hero, &health, "Ada");
    EXPECT_FALSE(load("<hero name='Eve'/><script>@Eve::damage <- 1</script>"));
    EXPECT_EQ(diagnostics.at(0).message, "the engine gave the type `hero` no factory");
    EXPECT_TRUE(load("<script>@Ada::damage <- 1</script>"));
    EXPECT_EQ(health, 9);
}

TEST_F(Embedding, AComponentThatActsByItself) {
    struct Turret {
        lw::Component self;
        lw::Component target = {};
    };
    auto turret = scene.define<Turret>(
        "turret", [](const lw::Properties& given) { return Turret{given.self()}; });
    const auto ammo = turret.state<int>("ammo", 2);
    const auto fired = turret.event<lw::Component>("fired");
    turret.input("aim", [&](Turret& gun, lw::Component target) {
        gun.target = target;
        scene.set_alarm(gun.self, 0.5);
    });
    turret.on_alarm([&](const Turret& gun) {
        const int left = scene.state(gun.self, ammo).value_or(0);
        if (left == 0) return;
        scene.emit(gun.self, ammo, left - 1);
        scene.emit(gun.self, fired, gun.target);
        scene.set_alarm(gun.self, 0.5);
    });

    load("<turret name='T'/><script>@T::aim <- @A  @L::hit <- @T.fired == @A</script>");
    scene.tick(0.75);
    EXPECT_THAT(take_log(), ElementsAre("L::hit=1"));
    scene.tick(5);
    EXPECT_THAT(take_log(), ElementsAre("L::hit=1"));
    EXPECT_EQ(scene.state(scene.find("T"), ammo), 0);
}

TEST_F(Embedding, DrivingAScene) {
    auto type = scene.define("sensor");
    const auto red = type.event<double>("red");
    const auto green = type.event<double>("green");
    const Component sensor = scene.spawn("sensor", "Sensor");
    std::string shown;
    const auto show = [&](const std::string& text) { shown += text + ' '; };

    const lw::Component score = scene.spawn("memory", "Score", {{"value", "10"}});
    const lw::Level rules = scene.load_script("@Score::add <- @Sensor.red + @Sensor.green");
    const auto watch = scene.connect(score, "value", [&](lw::Payload now) { show(now.text()); });

    scene.send(score, "add", 5);
    scene.emit_together([&] {
        scene.emit(sensor, red, 1);
        scene.emit(sensor, green, 2);
    });
    const std::optional<int> total = scene.state<int>(score, "value");  // 18
    scene.unload(rules);

    scene.emit(sensor, red, 1);
    EXPECT_EQ(total, 18);
    EXPECT_EQ(shown, "15 18 ");
}

TEST_F(Embedding, AnEnginesSignalBecomesAnOutput) {
    auto type = scene.define("player");
    const auto hurt = type.event<int>("hurt");
    const auto died = type.event("died");
    const Component player = scene.spawn("player", "P");
    load_script("@L::hurt <- @P.hurt  @L::died <- @P.died");
    boost::signals2::signal<void()> on_death;
    const auto other_link = emit_from(on_death, scene, player, died);
    boost::signals2::signal<void(int)> on_damage;
    {
        const auto link = lw::emit_from(on_damage, scene, player, hurt);
        on_damage(7);
    }
    on_damage(8);
    on_death();
    EXPECT_THAT(take_log(), ElementsAre("L::hurt=7", "L::died=1"));
}

TEST_F(Embedding, SpawnsAndDestroysAnInstance) {
    load(R"(<prefab name="Wasp"><param name="SPEED"/><input name="sting"/><entity name="Wings"/>
        <script>@L::stung <- on($THIS$.sting, $SPEED$ ~ " at " ~ @Wings.position)</script></prefab>)");

    const lw::Prefab wasp = scene.find_prefab("Wasp");
    const lw::Component queen = scene.spawn(wasp, "Queen", {{"SPEED", "2"}, {"position", "0,4,0"}});
    scene.send(queen, "sting");
    scene.destroy(scene.instance_of(scene.find("Queen/Wings")));

    EXPECT_THAT(take_log(), ElementsAre("L::stung=2 at 0,4,0"));
    EXPECT_FALSE(scene.is_alive(queen));
}

TEST_F(Embedding, OrdersTasks) {
    std::string frame;
    const auto render = [&] { frame += "drawn"; };
    const auto step_world = [&](double seconds) { frame += lw::Payload(seconds).text() + ", "; };

    const auto draw = scene.add_task("draw", {.after = {"physics"}}, [&](double) { render(); });
    const auto physics = scene.add_task("physics", {.before = {lw::task::timers}}, step_world);

    scene.tick(0.25);
    EXPECT_EQ(frame, "0.25, drawn");
}

TEST_F(Embedding, TracesAndRecords) {
    const Folder folder;
    folder.write("a.script", "\n@Door::open <- once(@Lever.on)");
    Lines shown;
    const auto show = [&](std::size_t line, const std::string& text) {
        shown.push_back(fmt::format("{}: {}", line, text));
    };
    const auto play_the_game = [&] {
        scene.load("a.script");
        for (const int pull : {1, 2}) scene.emit(scene.find("Lever"), "on", pull);
    };

    const auto drops = scene.on_trace([&](const lw::Trace& trace) {
        if (trace.kind == lw::Trace::Kind::drop) show(trace.place.line, trace.detail);
    });
    const lw::Recording recording(scene);
    play_the_game();
    std::ofstream("bug.play") << recording.text();

    EXPECT_THAT(shown, ElementsAre("2: one has passed already"));
    EXPECT_EQ(levelwire({"run", "a.script", "--play", "bug.play"}).out, "@Door::open <- \"1\"\n");
}

TEST(EmbeddingFiles, ComeFromAPak) {
    const std::map<std::string, std::string> pak{
        {"levels/moon/base.xml",
         R"(<level><world type="meta" gravity="1.6"/><script file="..\all.script"/></level>)"},
        {"levels/all.script", "# nothing"}};
    double gravity = 0;

    lw::Options options;
    options.root = "levels";
    options.read_file = [&](const std::string& path) -> std::optional<std::string> {
        const auto found = pak.find(path);
        if (found == pak.end()) return std::nullopt;
        return found->second;
    };
    lw::Scene scene(options);

    const lw::LevelFile file = scene.read("moon/base.xml");
    scene.read_meta(file, "world",
                    [&](const lw::Properties& given) { gravity = given.get("gravity", 9.8); });
    const lw::Level level = scene.load(file);

    EXPECT_TRUE(level);
    EXPECT_EQ(gravity, 1.6);
}

}  // namespace
}  // namespace lw::test
