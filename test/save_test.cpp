// Saves as an engine uses them. What designers see is in cases/saves.cases.

#include <gmock/gmock.h>

#include <cmath>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Bag {
    std::vector<std::string> items;
    Component owner;
};

Type<Bag> define_bag(Scene& scene) {
    return scene.define<Bag>("bag")
        .input("put", [](Bag& bag, std::string item) { bag.items.push_back(std::move(item)); })
        .input("give", [](Bag& bag, Component owner) { bag.owner = owner; })
        .on_save([](const Bag& bag, SavedData& data) {
            for (const std::string& item : bag.items) data.put("item", item);
            data.put("owner", bag.owner);
        })
        .on_restore([](Bag& bag, const SavedData& data) {
            bag = {data.list<std::string>("item"),
                   data.get<Component>("owner").value_or(Component())};
        });
}

TEST(Saves, CarryAnObjectsOwnDataToANewProcess) {
    const Folder folder;
    folder.write("level.xml", "<level><bag name='Bag'/><thing name='Hero'/></level>");
    const std::string odd("\xFF\0\"\n", 4);
    Stage first;
    define_bag(first.scene);
    first.scene.load("level.xml");
    for (const std::string& item : {std::string("rope"), odd, std::string("1.50"), std::string()})
        first.scene.send(first.scene.find("Bag"), "put", item);
    first.scene.send(first.scene.find("Bag"), "give", first.scene.find("Hero"));
    ASSERT_TRUE(first.scene.save_file("game.save"));

    Stage second;
    const auto type = define_bag(second.scene);
    ASSERT_TRUE(second.scene.restore_file("game.save"));
    const Bag& bag = *second.scene.object(second.scene.find("Bag"), type);
    EXPECT_THAT(bag.items, ElementsAre("rope", odd, "1.50", ""));
    EXPECT_EQ(second.scene.name(bag.owner), "Hero");
    EXPECT_TRUE(second.scene.find_level("level.xml"));
    EXPECT_THAT(second.take_codes(), IsEmpty());
}

TEST(Saves, KeepHandlesObjectsAndSubscriptionsAndCallNoSubscriber) {
    Stage stage;
    const auto type = define_bag(stage.scene);
    const Level level = stage.load("<bag name='Bag'/><memory name='Score' value='0'/>");
    const Component score = stage.scene.find("Score");
    const Bag* bag = stage.scene.object(stage.scene.find("Bag"), type);
    Lines heard;
    const Connection watch =
        stage.scene.connect(score, "value", [&](Payload now) { heard.push_back(now.text()); });

    const std::string save = stage.scene.save();
    stage.scene.send(score, "add", 5);
    ASSERT_TRUE(stage.scene.restore(save));
    stage.scene.send(score, "add", 1);
    EXPECT_THAT(heard, ElementsAre("5", "1"));
    EXPECT_EQ(stage.scene.object(stage.scene.find("Bag"), type), bag);
    stage.scene.unload(level);
    EXPECT_FALSE(stage.scene.is_alive(score));
}

TEST(Saves, FindAttachedComponentsByNameWhateverTheirIds) {
    Stage first;
    const auto first_type = define_bag(first.scene);
    const Component hero = first.scene.attach(first_type, {{"sword"}, {}}, "Hero");
    first.scene.attach(first_type, {}, "Ghost");
    first.load_script("@Log::seen <- on(@Eye.look, @Eye.at == @Hero)");
    first.scene.emit(first.scene.find("Eye"), "at", hero);

    Stage second({.seed = 7});
    const auto type = define_bag(second.scene);
    const Component other = second.scene.attach(type, {}, "Other");
    const Component again = second.scene.attach(type, {}, "Hero");
    ASSERT_NE(again, hero);
    ASSERT_TRUE(second.scene.restore(first.scene.save()));
    ASSERT_EQ(second.diagnostics.size(), 1U);
    EXPECT_THAT(second.diagnostics[0].message,
                HasSubstr("`@Ghost`, which the engine has not attached"));
    EXPECT_THAT(second.scene.object(again, type)->items, ElementsAre("sword"));
    EXPECT_TRUE(second.scene.is_alive(other));
    second.scene.emit(second.scene.find("Eye"), "look", true);
    EXPECT_THAT(second.take_log(), ElementsAre("Log::seen=1"));
}

TEST(Saves, GiveAnAttachedComponentTheIdOfItsName) {
    const auto id_of_hero = [](const std::vector<std::string>& names) {
        Scene scene;
        const auto type = define_bag(scene);
        for (const std::string& name : names) scene.attach(type, {}, name);
        return scene.find("Hero").id().text();
    };
    EXPECT_EQ(id_of_hero({"Hero", "Ghost"}), id_of_hero({"Ghost", "Hero"}));
}

TEST(Saves, AreNotRestoredIfAHookThrows) {
    Stage stage;
    auto type = stage.scene.define<int>("chest");
    type.on_save([](const int& gold, SavedData& data) { data.put("gold", gold); })
        .on_restore([](int& gold, const SavedData& data) {
            gold = data.get<int>("gold").value_or(0);
            if (gold == 13) throw std::runtime_error("cursed");
        });
    const Component chest = stage.scene.spawn("chest");
    stage.load_script("@Log::say <- 3");
    *stage.scene.object(chest, type) = 13;
    const std::string cursed = stage.scene.save();
    *stage.scene.object(chest, type) = 7;
    const Component later = stage.scene.spawn("memory", "Later", {{"value", "kept"}});

    const std::string before = stage.scene.save();

    EXPECT_FALSE(stage.scene.restore(cursed));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0601"));
    EXPECT_EQ(stage.scene.save(), before);
    EXPECT_EQ(stage.scene.state<std::string>(later, "value"), "kept");
    EXPECT_TRUE(stage.play("expect @Log::say 3"));

    stage.scene.define("jinx").on_save(
        [](Component /*self*/, SavedData& /*data*/) { throw std::runtime_error("no"); });
    stage.scene.spawn("jinx");
    EXPECT_FALSE(stage.scene.restore(cursed));
    EXPECT_EQ(*stage.scene.object(chest, type), 7);
}

TEST(Saves, DropWhatAFactoryDoesTheSecondTime) {
    const auto define_nest = [](Scene& scene) {
        auto type = scene.define<int>("nest");
        const auto built = type.event("built");
        type.on_alarm([&scene](Component /*self*/) { scene.send(scene.find("Log"), "alarm"); });
        type.factory([&scene, built](const Properties& given) {
            scene.emit(given.self(), built);
            scene.set_alarm(given.self(), 1);
            EXPECT_EQ(given.is_made_again(), bool(scene.find("Egg")));
            EXPECT_TRUE(scene.spawn("memory", "Egg"));
            return 0;
        });
    };
    const Folder folder;
    folder.write("level.xml",
                 "<level><nest name='Nest'/><script>@Log::built <- @Nest.built</script></level>");
    Stage first;
    define_nest(first.scene);
    first.scene.load("level.xml");
    first.scene.tick(2);
    first.scene.send(first.scene.find("Egg"), "set", "warm");
    EXPECT_THAT(first.take_log(), ElementsAre("Log::built=1", "Log::alarm=1"));

    Stage second;
    define_nest(second.scene);
    ASSERT_TRUE(second.scene.restore(first.scene.save()));
    second.scene.tick(2);
    EXPECT_THAT(second.take_log(), IsEmpty());
    EXPECT_EQ(second.scene.state<std::string>(second.scene.find("Egg"), "value"), "warm");
}

TEST(Saves, DoNotDoubleWhatASubscriberSpawnsOrDestroys) {
    Stage stage;
    const Connection spawns = stage.scene.on_spawn([&](Component made) {
        if (stage.scene.name(made) == "Imp") stage.scene.spawn(stage.scene.find_prefab("Pet"));
    });
    stage.load("<prefab name='Pet'><script>@Log::pet &lt;- 1</script></prefab><thing name='Imp'/>");
    const std::string save = stage.scene.save();
    stage.scene.destroy(stage.scene.find("Imp"));
    stage.take_log();
    ASSERT_TRUE(stage.scene.restore(save));
    EXPECT_EQ(stage.scene.find_all("Pet").size(), 1U);
    EXPECT_THAT(stage.take_log(), IsEmpty());
}

TEST(Saves, GiveUpASpawnWhoseNameAPatchHasTaken) {
    Stage stage;
    const Level level = stage.load("<memory name='Score'/>");
    stage.scene.destroy(stage.scene.spawn("relay"));
    const Component note = stage.scene.spawn("memory", "Note");
    const std::string save = stage.scene.save();
    stage.scene.destroy(note);
    stage.scene.reload(
        level, stage.scene.read("test.level.xml",
                                "<level><memory name='Score'/><relay name='Note'/></level>"));
    EXPECT_TRUE(stage.scene.restore(save));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0903", "LW0902"));
}

TEST(Saves, GiveAFactoryTheHandleOfAComponentThatHasComeBack) {
    Stage stage;
    const auto type = stage.scene.define<Component>(
        "guard", [](const Properties& given) { return given.get<Component>("post"); });
    stage.load("<guard name='Guard' post='Gate'/><thing name='Gate'/>");
    const std::string before = stage.scene.save();
    stage.scene.destroy(stage.scene.find("Gate"));
    const std::string after = stage.scene.save();
    stage.scene.destroy(stage.scene.find("Guard"));

    ASSERT_TRUE(stage.scene.restore(after));
    const Component guard = stage.scene.find("Guard");
    EXPECT_FALSE(stage.scene.is_alive(*stage.scene.object(guard, type)));
    ASSERT_TRUE(stage.scene.restore(before));
    EXPECT_EQ(stage.scene.name(*stage.scene.object(guard, type)), "Gate");
}

TEST(Saves, AreRefusedInHandlersAndTasksAndWhenAHookThrows) {
    Stage stage;
    const std::string save = stage.scene.save();
    const Connection task = stage.scene.add_task("checkpoint", {}, [&](double /*seconds*/) {
        EXPECT_EQ(stage.scene.save(), "");
        EXPECT_FALSE(stage.scene.restore(save));
    });
    stage.scene.tick(1);
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0602", "LW0602"));

    stage.scene.define("jinx").on_save(
        [](Component /*self*/, SavedData& /*data*/) { throw std::runtime_error("no"); });
    stage.scene.spawn("jinx");
    EXPECT_EQ(stage.scene.save(), "");
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0601"));
}

TEST(Saves, LeaveTheOldFileAndNoOtherWhenTheyFail) {
    const Folder folder;
    Stage stage({.limits = {.file_bytes = 1000}});
    ASSERT_TRUE(stage.scene.save_file("game.save"));
    const std::string old = read_file("game.save");
    for (int i = 0; i < 20; ++i) stage.scene.spawn("relay");
    EXPECT_FALSE(stage.scene.save_file("game.save"));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0401"));
    EXPECT_EQ(read_file("game.save"), old);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("."), {}), 1);
}

TEST(Saves, NameLevelsFromTheRootSoThatTheGameMayMove) {
    const Folder folder;
    folder.write("here/levels/a.xml", "<level><memory name='M'/></level>");
    Stage first({.root = (folder.path() / "here").string()});
    first.scene.load("levels/a.xml");
    first.scene.send(first.scene.find("M"), "set", "kept");
    const std::string save = first.scene.save();
    EXPECT_THAT(save, HasSubstr(R"({"file":"levels/a.xml"})"));

    std::filesystem::rename("here", "there");
    Stage second({.root = "there"});
    ASSERT_TRUE(second.scene.restore(save));
    EXPECT_EQ(second.scene.state<std::string>(second.scene.find("M"), "value"), "kept");
}

TEST(Saves, KeepInfinityAndNaN) {
    Scene scene;
    using Numbers = std::vector<float>;
    const auto type = scene.define<Numbers>("numbers")
                          .on_save([](const Numbers& numbers, SavedData& data) {
                              for (const float number : numbers) data.put("n", number);
                          })
                          .on_restore([](Numbers& numbers, const SavedData& data) {
                              numbers = data.list<float>("n");
                          });
    const Component kept = scene.attach(type, {INFINITY, -INFINITY, NAN, -NAN, 1}, "Kept");
    ASSERT_TRUE(scene.restore(scene.save()));
    EXPECT_THAT(*scene.object(kept, type),
                ElementsAre(INFINITY, -INFINITY, testing::IsNan(), testing::IsNan(), 1));
}

TEST(Saves, OfTheProgramAreNotTakenForThoseOfALevelWithTheSameHero) {
    const Folder folder;
    for (const std::string place : {"forest", "castle"}) {
        folder.write(
            place + ".xml",
            "<level><instance name='Hero' prefab='Player'/><memory name='" + place + "'/></level>");
    }
    ASSERT_EQ(levelwire({"run", "forest.xml", "--play", "-"}, "save game.save").status, 0);
    EXPECT_THAT(levelwire({"run", "castle.xml", "--play", "-"}, "restore game.save").err,
                HasSubstr("this save is not of the level `castle.xml`"));
}

TEST(Saves, OfTheProgramGoWithTheLevelUnderAnotherNameButNotWithAnotherLevel) {
    const Folder folder;
    const std::string level = "<level><memory name='Score' value='0'/><thing name='Coin'/></level>";
    folder.write("old/one.xml", level);
    folder.write("two.xml", level);
    folder.write("other.xml", "<level><memory name='Lives' value='3'/></level>");
    ASSERT_EQ(levelwire({"run", "old/one.xml", "--play", "-"}, "send @Score::add 7\nsave game.save")
                  .status,
              0);

    const Outcome renamed =
        levelwire({"run", "two.xml", "--play", "-"}, "restore game.save\nexpect @Score.value 7");
    EXPECT_EQ(renamed.status, 0) << renamed.err;
    const Outcome foreign =
        levelwire({"run", "other.xml", "--play", "-"}, "restore game.save\nexpect @Lives.value 3");
    EXPECT_THAT(foreign.err, HasSubstr("this save is not of the level `other.xml`"));
    EXPECT_THAT(foreign.err, testing::Not(HasSubstr("LW0503")));
}

}  // namespace
}  // namespace lw::test
