// What a plug-in adds to a scene and takes away again: functions and types.

#include <gmock/gmock.h>

#include <memory>

#include <nlohmann/json.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Functions, AreUpdatedOnceInAWaveLikeAnyOperator) {
    Stage stage;
    stage.scene.define_function("after_armor",
                                [](double damage, int armor) { return damage / (1 + armor); });
    stage.scene.define_function("title", [](std::string_view name, bool is_boss, Vector at) {
        return (is_boss ? "Lord " : "") + std::string(name) + Payload(at.y).text();
    });
    stage.load_script(
        "@Log::hit <- after_armor(@A.damage, @A.armor) + @A.damage\n@Log::name <- title(\"Orc\", "
        "@A.armor > 2, \"1,2\")");
    stage.play("emit @A.damage 8\nemit @A.armor 3\nemit @A.damage 4, @A.armor 1");
    EXPECT_THAT(stage.take_log(),
                ElementsAre("Log::hit=10", "Log::name=Lord Orc2", "Log::hit=6", "Log::name=Orc2"));
    EXPECT_TRUE(stage.scene.restore(stage.scene.save()));
    stage.play("emit @A.damage 2");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::hit=3"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(Functions, TurnBlankAndWarnAtTheirPlace) {
    Stage stage;
    stage.scene.define_function("half", [](int whole) -> std::optional<double> {
        if (whole == 13) throw std::runtime_error("unlucky");
        return whole == 0 ? std::nullopt : std::optional(whole == 1 ? HUGE_VAL : whole / 2.0);
    });
    stage.load_script(
        "@Log::a <- half(0)\n@Log::b <- half(1.5)\n@Log::c <- half(13)\n@Log::d <- "
        "half(1)\n@Log::e <- half(3)");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::e=1.5"));
    ASSERT_EQ(stage.diagnostics.size(), 3);
    EXPECT_EQ(stage.diagnostics[0].message,
              "`half` needs an integer as its value 1, but got \"1.5\"");
    EXPECT_EQ(stage.diagnostics[1].place.line, 3);
    EXPECT_THAT(stage.diagnostics[1].message, HasSubstr("unlucky"));
    EXPECT_EQ(stage.diagnostics[2].code, "LW0305");
}

TEST(Functions, CannotChangeTheScene) {
    Stage stage;
    Scene& scene = stage.scene;
    const auto box = scene.define<int>("box");
    const Component victim = scene.spawn("memory", "Victim");
    scene.define_function("meddle", [&](Payload given) {
        scene.send(victim, "set", 1);
        scene.destroy(victim);
        scene.spawn("memory", "Spawned");
        scene.attach(box, 1, "Attached");
        return given;
    });
    stage.load_script("@Log::a <- meddle(word)");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::a=word"));
    EXPECT_EQ(scene.state<std::string>(victim, "value"), "");
    EXPECT_FALSE(scene.find("Spawned") || scene.find("Attached"));
}

TEST(Functions, NeedAFreeNameAndCanBeDefinedAnew) {
    Stage stage;
    const auto twice = [](double x) { return 2 * x; };
    for (const char* name : {"scale", "scale", "min", "not", "two words", "9lives", ""})
        stage.scene.define_function(name, twice);
    EXPECT_EQ(stage.take_codes(), Lines(6, "LW0602"));
    stage.load_script("@Log::a <- scale(@A.x)");
    stage.scene.remove_function("scale");
    stage.play("emit @A.x 1");
    stage.scene.define_function("scale", [](double x) { return 3 * x; });
    stage.play("emit @A.x 1");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::a=3"));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0306"));
}

TEST(Functions, AreInTheSchemaForTheProgram) {
    Scene scene;
    scene.define("door").input("open", [](Component /*self*/, bool /*wide*/) {});
    scene.define_function(
        "can_see", [](Component /*who*/, double /*range*/) { return true; }, "Sight.");
    EXPECT_EQ(
        nlohmann::json::parse(scene.schema())["functions"].dump(),
        R"([{"description":"Sight.","name":"can_see","parameters":["component","number"],"type":"truth"}])");
    const Folder folder;
    folder.write("game.json", scene.schema());
    folder.write("good.xml",
                 "<level><door name='D'/><script>@D::open <- can_see(@D, 5)</script></level>");
    folder.write("bad.xml",
                 "<level><door name='D'/><script>@D::open <- can_see(@D)</script></level>");
    EXPECT_EQ(levelwire({"check", "--schema", "game.json", "good.xml"}).err, "");
    EXPECT_THAT(levelwire({"check", "--schema", "game.json", "bad.xml"}).err,
                HasSubstr("`can_see` takes 2 values"));
}

/// Each piece of its code holds `library`, so the count tells whether it could be unloaded.
class PlugIn : public testing::Test {
protected:
    struct Turret {
        std::shared_ptr<int> library;
        int shots = 0;
    };

    void define(const std::shared_ptr<int>& library) {
        auto type = scene.define<Turret>("turret", [library](const Properties& given) {
            if (*library < 0) given.refuse("file", "this version is broken");
            std::ignore =
                given.file("file", [&](const DataFile& /*file*/,
                                       std::vector<Diagnostic>& /*found*/) { return library; });
            return Turret{library};
        });
        const auto shots = type.state<int>("shots", 0);
        type.input("fire",
                   [this, library, shots](Turret& self) {
                       scene.emit(scene.find("T"), shots, self.shots += *library);
                   })
            .on_alarm([library](Turret& /*self*/) {})
            .on_release([library](Turret& /*self*/) {})
            .on_save(
                [library](const Turret& self, SavedData& data) { data.put("shots", self.shots); })
            .on_restore([library](Turret& self, const SavedData& data) {
                self.shots = data.get<int>("shots").value_or(0);
            });
    }

    void SetUp() override {
        define(first);
        folder.write("t.json", "{}");
        stage.load(
            "<turret name='T' file='t.json'/><script>@T::fire <- @A.go  @Log::shots <- "
            "@T.shots</script>");
        scene.take_snapshot(snapshot);
        stage.play("emit @A.go");
        stage.take_log();
    }

    Folder folder;
    std::shared_ptr<int> first = std::make_shared<int>(1);
    std::shared_ptr<int> second = std::make_shared<int>(10);
    Stage stage;
    Scene& scene = stage.scene;
    Snapshot snapshot;
};

TEST_F(PlugIn, ThatIsRemovedLeavesNoCodeBehind) {
    EXPECT_TRUE(scene.remove_type("turret"));
    EXPECT_EQ(first.use_count(), 1);
    EXPECT_FALSE(scene.find("T"));
    EXPECT_THAT(scene.schema(), testing::Not(HasSubstr("turret")));
    EXPECT_FALSE(scene.roll_back(snapshot) || scene.remove_type("turret"));
    define(second);
    scene.spawn("turret", "T", {{"file", "t.json"}});
    stage.play("emit @A.go");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::shots=0", "Log::shots=10"));
}

TEST_F(PlugIn, ThatIsReplacedHandsItsComponentsOn) {
    EXPECT_TRUE(scene.replace_type("turret", [&] { define(second); }));
    EXPECT_EQ(first.use_count(), 1);
    stage.play("emit @A.go");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::shots=11"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST_F(PlugIn, PlaysOnIfItsReplacementFails) {
    *second = -1;
    EXPECT_FALSE(scene.replace_type("turret", [&] { define(second); }));
    EXPECT_EQ(second.use_count(), 1);
    EXPECT_FALSE(scene.replace_type("turret", [] {}));
    stage.play("emit @A.go");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::shots=2"));
}

}  // namespace
}  // namespace lw::test
