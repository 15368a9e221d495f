// Rules, dialogues and visual scripts save and play alike, however a scene has got to a moment.

#include <levelwire/dialogue.hpp>
#include <levelwire/rules.hpp>

#include "visual_script/builder.hpp"

namespace lw::test {
namespace {

class SystemsStage : public Stage {
public:
    SystemsStage() {
        stock::define_rules(scene);
        stock::define_visual_script(scene);
    }

    /// What has been logged during the steps, and the save after them.
    std::pair<Lines, std::string> outcome_of(const std::string& steps) {
        take_log();
        EXPECT_TRUE(play(steps)) << render(diagnostics.at(0));
        return {take_log(), scene.save()};
    }
};

/// Plays `before` and `after` straight, and then `after` again from a snapshot and from a save.
void expect_same_futures(const Folder& folder, const std::string& level, const std::string& before,
                         const std::string& after) {
    folder.write("a.level.xml", "<level>" + level + "</level>");
    folder.write("orc.level.xml", "<level><entity name='Orc' health='9'/></level>");
    SystemsStage straight;
    ASSERT_TRUE(straight.scene.load("a.level.xml"));
    const std::string save = straight.outcome_of(before).second;
    Snapshot snapshot;
    ASSERT_TRUE(straight.scene.take_snapshot(snapshot));
    const auto expected = straight.outcome_of(after);

    ASSERT_TRUE(straight.scene.roll_back(snapshot));
    EXPECT_EQ(straight.scene.save(), save);
    EXPECT_EQ(straight.outcome_of(after), expected);

    SystemsStage restored;
    ASSERT_TRUE(restored.scene.restore(save));
    EXPECT_EQ(restored.scene.save(), save);
    EXPECT_EQ(restored.outcome_of(after), expected);
}

TEST(SavedRules, KnowTheSameOfAnEntityThatHasComeBack) {
    const Folder folder;
    folder.write("r.json", R"({"rules": [{"trigger": "OnKilled", "sourceEntityId": "Boss"}]})");
    expect_same_futures(folder, "<entity name='Boss'/><rules name='R' file='r.json'/>",
                        "destroy @Boss\nspawn entity @Boss", "destroy @Boss");
}

TEST(SavedRules, KnowTheSameOfAnEntityThatOnlyAConditionNames) {
    const Folder folder;
    folder.write("r.json", R"({"rules": [{"trigger": "OnCustom",
        "conditions": [{"property": "x", "of": "Boss", "value": 0}]}]})");
    expect_same_futures(folder, "<entity name='Boss'/><rules name='R' file='r.json'/>",
                        "send @R::custom", "destroy @Boss\nspawn entity @Boss\ndestroy @Boss");
}

constexpr auto delayed_damage = R"({"rules": [{"trigger": "OnDamaged", "actions": [
    {"type": "Delay", "params": [1]}, {"type": "DealDamage", "params": [1]}]}]})";

TEST(SavedRules, HaveTheSameSubjectAfterItsSliceHasComeBack) {
    const Folder folder;
    folder.write("r.json", delayed_damage);
    expect_same_futures(
        folder, "<rules name='R' file='r.json'/>",
        "load orc.level.xml\nsend @R::damaged @Orc\nunload orc.level.xml\nload orc.level.xml",
        "tick 2");
}

TEST(SavedRules, WaitAlikeWithoutTheirOwner) {
    const Folder folder;
    folder.write("r.json", delayed_damage);
    expect_same_futures(
        folder, "",
        "spawn entity @Boss\nspawn rules @R, file \"r.json\", owner \"Boss\"\ndestroy @Boss",
        "send @R::damaged");
}

TEST(SavedScripts, HaveTheSameEntityAfterItsSliceHasComeBack) {
    Builder g;
    g.script.variables = {{"foe", PinKind::entity}};
    const Out met = g.add("OnCollision");
    g.set(met, "foe", met[1]);
    g.add("SetHealth", {g.add("OnDamaged"), g.get("foe"), 5.0});
    const Folder folder;
    folder.write("a.vscript", g.text());
    expect_same_futures(
        folder, "<visual_script name='S' file='a.vscript'/>",
        "load orc.level.xml\nsend @S::collision @Orc\nunload orc.level.xml\nload orc.level.xml",
        "send @S::damaged 1");
}

TEST(SavedScripts, HoldAMissingOwnerAlike) {
    Builder g;
    g.script.variables = {{"me", PinKind::entity}};
    g.set(g.start(), "me", g.add("GetSelf"));
    const Folder folder;
    folder.write("a.vscript", g.text());
    expect_same_futures(folder, "",
                        "spawn entity @Boss\nspawn visual_script @S, file \"a.vscript\", owner "
                        "\"Boss\"\ndestroy @Boss",
                        "tick 1");
}

TEST(SavedDialogues, OfferTheSameChoicesWhateverTheEngineSaysByThen) {
    const stock::DialogueTree shop{"shop",
                                   "",
                                   {{.id = "ask",
                                     .type = stock::DialogueNode::Type::choice,
                                     .choices = {{"Buy", "", "rich"}, {"Leave"}}}}};
    bool is_rich = true;
    const auto rich = [&](std::string_view /*parameter*/, Component /*self*/) { return is_rich; };
    Stage stage;
    stock::define_dialogue(stage.scene, {.evaluators = {{"rich", rich}}, .trees = {shop}});
    ASSERT_TRUE(stage.load("<dialogue name='Talk' tree='shop'/>"));
    stage.play("send @Talk::start");
    is_rich = false;
    const std::string save = stage.scene.save();
    Snapshot snapshot;
    ASSERT_TRUE(stage.scene.take_snapshot(snapshot) && stage.scene.roll_back(snapshot));
    EXPECT_EQ(stage.scene.save(), save);
    ASSERT_TRUE(stage.scene.restore(save));
    EXPECT_EQ(stage.scene.save(), save);
    EXPECT_TRUE(stage.play("send @Talk::start\nexpect @Talk.choices Leave"));
}

}  // namespace
}  // namespace lw::test
