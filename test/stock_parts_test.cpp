// What the cases cannot show of the stock components: other scenes, snapshots, old files, limits
// and an engine's types.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <levelwire/dialogue.hpp>
#include <levelwire/stock.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;

struct PartsStage : Stage {
    explicit PartsStage(const std::string& contents, Options options = {})
        : Stage(std::move(options)) {
        stock::define_toll(scene);
        stock::define_inventory(scene);
        stock::define_sequence(scene);
        EXPECT_TRUE(load(contents));
    }

    void send(std::string_view name, std::string_view input, Payload payload = true) {
        scene.send(scene.find(name), input, payload);
    }
};

constexpr auto shop_level = R"(
    <inventory name="Bag" coin="5"/> <toll name="Shop" from="Bag" property="coin" amount="2"/>
    <sequence name="S" steps="1 give key; 2 buy; 3 give 'coin 4'; 4 buy; 5 give rope; 6 lose"/>
    <timer name="T" duration="3"/>
    <script>
      @S::start <- 1  @T::start <- 1
      @Bag::add <- @S.give  @Shop::ask <- @S.buy  @Bag::clear <- @S.lose
      @T::pause <- @S.give  @T::resume <- @Shop.paid
      @Hud::coin <- @Bag.coin  @Hud::key <- @Bag.key  @Hud::rung <- @T.done
    </script>)";

TEST(StockParts, PlayAlikeAfterARollbackAndInAnotherScene) {
    for (int halves = 0; halves < 14; ++halves) {
        PartsStage stage(shop_level);
        stage.scene.tick(halves * 0.5);
        Snapshot snapshot;
        ASSERT_TRUE(stage.scene.take_snapshot(snapshot));
        const std::string save = stage.scene.save();
        const std::uint64_t before = stage.scene.checksum();
        const auto play_on = [](PartsStage& played) {
            played.take_log();
            played.scene.tick(10);
            return std::tuple(played.take_log(), played.scene.checksum(), played.scene.save());
        };
        const auto straight = play_on(stage);

        ASSERT_TRUE(stage.scene.roll_back(snapshot));
        EXPECT_EQ(stage.scene.checksum(), before) << halves;
        EXPECT_EQ(play_on(stage), straight) << halves;

        PartsStage other(shop_level);
        ASSERT_TRUE(other.scene.restore(save));
        EXPECT_EQ(other.scene.checksum(), before) << halves;
        EXPECT_EQ(play_on(other), straight) << halves;
        EXPECT_EQ(other.scene.state<int>(other.scene.find("Bag"), "key"), 0);
        EXPECT_THAT(other.take_codes(), testing::IsEmpty());
    }
}

TEST(StockParts, AnInventoryThatARollbackBringsBackCanBeCleared) {
    PartsStage stage("<inventory name='Bag'/>");
    stage.send("Bag", "add", "key");
    Snapshot snapshot;
    ASSERT_TRUE(stage.scene.take_snapshot(snapshot));
    stage.scene.destroy(stage.scene.find("Bag"));
    ASSERT_TRUE(stage.scene.roll_back(snapshot));
    EXPECT_EQ(stage.scene.state<int>(stage.scene.find("Bag"), "key"), 1);
    stage.send("Bag", "clear");
    EXPECT_EQ(stage.scene.state<int>(stage.scene.find("Bag"), "key"), 0);
}

TEST(StockParts, ATollRefusesWhenAnEnginesInputTakesTooLittle) {
    PartsStage stage("");
    auto type = stage.scene.define("wizard");
    const auto mana = type.state<float>("mana", 10.0F);
    type.input("mana",
               [&](Component self, float to) { stage.scene.emit(self, mana, std::max(to, 5.0F)); });
    ASSERT_TRUE(stage.scene.load(stage.scene.read("b.xml", R"(<level>
        <wizard name="W"/> <toll name="T" from="W" property="mana" amount="3.3333333333"/>
        <script>@Hud::paid <- @T.paid  @Hud::refused <- @T.refused</script></level>)")));
    stage.send("T", "ask");
    stage.send("T", "ask");
    EXPECT_EQ(stage.take_log(), (Lines{"Hud::paid=1", "Hud::refused=1"}));
    EXPECT_FLOAT_EQ(stage.scene.state(stage.scene.find("W"), mana).value_or(0), 6.6666665F);
    ASSERT_EQ(stage.diagnostics.size(), 1U);
    EXPECT_THAT(stage.diagnostics[0].message, HasSubstr("did not at once lower `mana`"));
}

TEST(StockParts, ASpawnerStopsAtTheScenesLimitWithOneError) {
    PartsStage stage("<prefab name='Wasp'/> <spawner name='Nest' prefab='Wasp' count='10'/>",
                     {.limits = {.components = 10}});
    stage.send("Nest", "spawn");
    EXPECT_EQ(stage.scene.find_all("Wasp").size(), 9U);
    EXPECT_EQ(stage.take_codes().size(), 1U);
}

/// Its one node has these choices, which all lead back to it.
struct MenuStage : Stage {
    explicit MenuStage(const Lines& texts) {
        stock::DialogueNode node{.id = "ask", .type = stock::DialogueNode::Type::choice};
        for (const std::string& text : texts) node.choices.push_back({text, "ask"});
        stock::define_dialogue(scene, {.trees = {{"menu", "", {node}}}});
        EXPECT_TRUE(load("<dialogue name='D' tree='menu'/>"));
    }

    [[nodiscard]] std::string marks() const {
        return scene.state<std::string>(scene.find("D"), "visited").value_or("");
    }
};

std::string save_with_news_taken() {
    MenuStage stage({"Ale", "News", "Bye"});
    EXPECT_TRUE(stage.play("send @D::start\nsend @D::choose 1"));
    return stage.scene.save();
}

TEST(DialogueMarks, FollowARewordedChoiceThroughAPatchedRestore) {
    MenuStage patched({"Ale", "Rumours", "Bye"});
    ASSERT_TRUE(patched.scene.restore(save_with_news_taken()));
    EXPECT_EQ(patched.marks(), "010");
    EXPECT_THAT(patched.take_codes(), testing::IsEmpty());
}

TEST(DialogueMarks, ThatHaveNoPlaceAreReported) {
    MenuStage patched({"Ale", "Bye"});
    ASSERT_TRUE(patched.scene.restore(save_with_news_taken()));
    EXPECT_EQ(patched.marks(), "00");
    ASSERT_EQ(patched.diagnostics.size(), 1U);
    EXPECT_THAT(patched.diagnostics[0].message,
                HasSubstr(R"(a mark on the choice "News" of the node "ask")"));
}

/// Release 0.1.0 saved only the choices that had been taken.
TEST(DialogueMarks, OfTheFirstSavesAreKept) {
    Stage old;
    old.scene.define("dialogue").on_save([](Component /*self*/, SavedData& data) {
        data.put("node", "ask");
        data.put("visited", "ask\nask\nAle");
        data.put("visited", "ask\nask\nNews");
    });
    ASSERT_TRUE(old.load("<dialogue name='D' tree='menu'/>"));
    for (const auto& [texts, marks] : {std::pair(Lines{"Ale", "Bye", "News"}, "101"),
                                       std::pair(Lines{"Ale", "Rumours"}, "11")}) {
        MenuStage stage(texts);
        ASSERT_TRUE(stage.scene.restore(old.scene.save()));
        EXPECT_EQ(stage.marks(), marks);
        EXPECT_THAT(stage.take_codes(), testing::IsEmpty());
    }
}

/// A stand-in prints what it receives, and a stock type does not.
std::string stand_ins_of(const std::string& schema) {
    const Folder folder;
    folder.write("game.json", schema);
    folder.write("d.json", R"({"nodes": [{"id": "a"}]})");
    folder.write("r.json", R"({"rules": []})");
    folder.write("a.xml", R"(<level>
        <timer name="T"/> <memory name="M"/> <group name="G"/> <spawner name="S" prefab="Door"/>
        <dialogue name="D" file="d.json"/> <rules name="R" file="r.json"/> <machine name="A"/>
        <script>@T::start <- 1  @M::set <- 1  @G::join <- @T  @S::despawn <- ""  @D::start <- 1
          @R::custom <- 1  @A::event <- 1</script></level>)");
    const Outcome outcome = levelwire({"run", "a.xml", "--schema", "game.json"});
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
}

std::string released_schema() { return read_file(source_path("test/schemas/stock_0_1_0.json")); }

TEST(StockSchemas, OfThisReleaseAndTheFirstGiveTheRealTypes) {
    EXPECT_EQ(stand_ins_of(levelwire({"schema"}).out), "");
    EXPECT_EQ(stand_ins_of(released_schema()), "");
}

TEST(StockSchemas, DoNotTakeAnEnginesOwnTimer) {
    for (const Lines& inputs : {Lines{"start"}, Lines{"start", "stop", "pause"}}) {
        auto schema = nlohmann::json::parse(released_schema());
        for (auto& type : schema["types"]) {
            if (type["name"] != "timer") continue;
            type["inputs"].clear();
            for (const std::string& input : inputs)
                type["inputs"].push_back({{"name", input}, {"type", "none"}});
        }
        EXPECT_EQ(stand_ins_of(schema.dump()), "@T::start <- \"1\"\n");
    }
}

}  // namespace
}  // namespace lw::test
