#include <gmock/gmock.h>

#include <levelwire/overlay.hpp>

#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;

Lines spelt(const auto& things) {
    Lines lines;
    for (const auto& thing : things)
        lines.push_back(thing.name + (thing.payload ? '=' + *thing.payload : ""));
    return lines;
}

TEST(Overlay, ShowsEachComponentWithItsChannels) {
    Stage stage;
    stage.load(
        "<prefab name='Cell'><input name='lock' value='1'/><output name='open'/><relay "
        "name='In'/></prefab>"
        "<entity mood='calm'/><instance name='North' prefab='Cell'/>");
    const Overlay overlay(stage.scene);
    const std::vector<Component> all = overlay.components();
    ASSERT_EQ(all.size(), 3);
    stage.scene.send(all[0], "x", 4);
    const std::uint64_t checksum = stage.scene.checksum();

    const Overlay::Description entity = overlay.describe(all[0]);
    EXPECT_EQ(entity.name + entity.type + entity.prefab, "entity");
    EXPECT_THAT(entity.level, testing::EndsWith(".xml"));
    EXPECT_THAT(spelt(entity.inputs), ElementsAre("position", "x", "y", "z", "mood"));
    EXPECT_THAT(spelt(entity.outputs),
                ElementsAre("position=4,0,0", "x=4", "y=0", "z=0", "mood=calm"));
    EXPECT_TRUE(entity.outputs[0].type == "vector" && entity.outputs[0].is_state);
    const Overlay::Description cell = overlay.describe(all[1]);
    EXPECT_EQ(cell.name + ' ' + cell.type + ' ' + cell.prefab, "North instance Cell");
    EXPECT_THAT(spelt(cell.inputs), ElementsAre("lock=1", "reset"));
    EXPECT_THAT(spelt(cell.outputs), ElementsAre("open"));
    EXPECT_EQ(stage.scene.checksum(), checksum);
    stage.scene.destroy(all[1]);
    EXPECT_EQ(overlay.describe(all[2]).type, "");
}

TEST(Overlay, ShowsVariablesAsTheLastWaveHasLeftThem) {
    Stage stage({}, false);
    const Level level = stage.load(
        "<memory name='N' value='1'/>\n<script>big = @N.value > 5  same = big  hit = [@N.value]  "
        "@Log::a <- {big}</script>"
        "<prefab name='P'><script>twice = 2 * @N.value</script></prefab><instance name='I' "
        "prefab='P'/>");
    const Overlay overlay(stage.scene);
    for (const int number : {3, 7, 8}) stage.scene.send(stage.scene.find("N"), "set", number);
    EXPECT_THAT(spelt(overlay.variables(level)), ElementsAre("big=1", "same=1", "hit"));
    EXPECT_EQ(overlay.variables(level)[0].place.line, 2);
    EXPECT_THAT(spelt(overlay.variables(stage.scene.find("I"))), ElementsAre("twice=16"));
    stage.scene.unload(level);
    EXPECT_TRUE(overlay.variables(level).empty());
}

}  // namespace
}  // namespace lw::test
