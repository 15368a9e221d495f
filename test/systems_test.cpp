// Rules and dialogues as an engine uses them, and what they share with machines. What designers see
// is in cases/rules.cases and cases/dialogues.cases.

#include <gmock/gmock.h>

#include <random>

#include <levelwire/dialogue.hpp>
#include <levelwire/rules.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string in_sample(const std::string& name) {
    return source_path("samples/guard/" + name).string();
}

TEST(Rules, RoundTripWithTheirConditions) {
    using Kind = stock::RuleCondition::Kind;
    const stock::RuleCondition weak{
        .kind = Kind::property, .name = "health", .of = 7.0, .comparison = "<", .value = 0.1};
    const std::vector<stock::Rule> rules{
        {},
        {.name = "a \"b\"",
         .source = "Boss",
         .trigger = "OnTimer",
         .trigger_param = "2.50",
         .is_enabled = false,
         .is_one_shot = true,
         .conditions = {{Kind::any,
                         {{Kind::negation, {weak}},
                          {Kind::all},
                          {Kind::fact, {}, "has:key"},
                          {Kind::flag, {}, "met"},
                          {.kind = Kind::variable, .name = "gold", .value = "3"}}}},
         .actions = {{"TeleportEntity", {4e9, "1", true, {}}}, {"ShowMessage", {"hé"}}}}};
    const std::string text = stock::write_rules(rules);
    std::vector<Diagnostic> found;
    const auto read = stock::read_rules({"rules.json", text}, found);
    EXPECT_THAT(found, IsEmpty());
    EXPECT_TRUE(read == rules) << text;
}

TEST(Rules, ThatAreBadNameTheirElement) {
    for (const auto& [rule, message] : std::vector<std::pair<std::string, std::string>>{
             {R"({"sourceEntityId": -1})", "rules[0].sourceEntityId: expected a whole number"},
             {R"({"trigger": "OnTimer", "triggerParam": "1,5"})",
              "rules[0].triggerParam: expected the timer's seconds"},
             {R"({"actions": [{"type": "Explode"}]})",
              "rules[0].actions[0].type: `Explode` is not an action"},
             {R"({"actions": [{"type": "SetPosition", "params": [1]}]})",
              "`SetPosition` takes 3 parameters, but has 1"},
             {R"({"actions": [{"type": "Delay", "params": ["soon"]}]})",
              "params[0]: expected a number, but found `soon`"},
             {R"({"conditions": [{"flag": "message"}]})",
              "conditions[0].flag: this cannot be called `message`"},
             {R"({"conditions": [{"flag": ""}]})", "conditions[0].flag: this needs a name"},
             {R"({"conditions": [{"flag": "a", "fact": "b"}]})", "a condition has one of the keys"},
             {R"({"conditions": [{"variable": "a", "is": "<", "value": "x"}]})",
              "only numbers can be ordered"}}) {
        std::vector<Diagnostic> found;
        EXPECT_FALSE(stock::read_rules({"r.json", R"({"rules": [)" + rule + "]}"}, found));
        ASSERT_EQ(found.size(), 1U);
        EXPECT_THAT(found[0].message, HasSubstr(message));
    }
}

TEST(Rules, AskTheEnginesEvaluatorsUntilAPipeAnswers) {
    const Folder folder;
    folder.write("r.json",
                 "\xEF\xBB\xBF{\"rules\": [\r\n{\"name\": \"r\", \"trigger\": \"OnKilled\", "
                 "\"conditions\": [{\"fact\": \"rep:guard:50\"}]}]}");
    Stage stage;
    Lines asked;
    const auto reputation = [&](std::string_view parameter, Component subject) {
        asked.push_back(std::string(parameter) + ' ' + std::string(stage.scene.name(subject)));
        return true;
    };
    stock::define_rules(stage.scene, {.evaluators = {{"rep", reputation}}});
    ASSERT_TRUE(
        stage.load("<rules name='R' file='r.json'/><script>@Log::fired &lt;- @R.fired</script>"));
    EXPECT_TRUE(
        stage.play("send @R::killed @Imp\nsend @R::\"rep:guard:50\" \"\"\nsend @R::killed @Imp"));
    EXPECT_THAT(asked, ElementsAre("guard:50 Imp"));
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::fired=r"));
}

TEST(Rules, TakeABurstOfEventsThatIsNoLoop) {
    const Folder folder;
    folder.write("r.json", R"({"rules": [
        {"trigger": "OnKilled", "actions": [{"type": "Delay", "params": [1]}, {"type": "FireCustomEvent", "params": ["x"]}]},
        {"trigger": "OnCustom", "actions": [{"type": "PlaySound", "params": ["ding"]}]}]})");
    Stage stage;
    stock::define_rules(stage.scene);
    ASSERT_TRUE(
        stage.load("<rules name='R' file='r.json'/><script>@Log::sound &lt;- @R.sound</script>"));
    EXPECT_TRUE(stage.play(repeated("send @R::killed\n", 1100) + "wait 1"));
    EXPECT_EQ(stage.take_log().size(), 1100U);
}

TEST(Rules, ThatHearAnEventRunInTheOrderWritten) {
    const Folder folder;
    folder.write("r.json", R"({"rules": [
        {"name": "number", "trigger": "OnCustom", "triggerParam": "1.50"},
        {"name": "vector", "trigger": "OnCustom", "triggerParam": "1.5, 2, 0"},
        {"name": "any", "trigger": "OnCustom"},
        {"name": "pair", "trigger": "OnCustom", "triggerParam": "1.5,2"},
        {"name": "text", "trigger": "OnCustom", "triggerParam": "go"},
        {"name": "seven", "trigger": "OnKilled", "sourceEntityId": 7},
        {"name": "anyone", "trigger": "OnKilled"},
        {"name": "orc", "trigger": "OnKilled", "sourceEntityId": "Orc"}]})");
    Stage stage;
    stock::define_rules(stage.scene);
    ASSERT_TRUE(stage.load(R"(<entity name="Orc"/> <rules name="R" file="r.json" entity_7="Orc"/>
                              <script>@Log::fired &lt;- @R.fired</script>)"));
    const auto fired = [&](const std::string& steps) {
        stage.play(steps);
        std::string names;
        for (const std::string& line : stage.take_log()) names += line.substr(line.find('='));
        return names;
    };
    EXPECT_EQ(fired("send @R::custom 1.5"), "=number=any");
    EXPECT_EQ(fired(R"(send @R::custom "1.5,2")"), "=vector=any=pair");
    EXPECT_EQ(fired(R"(send @R::custom "1.5,2,3")"), "=any=pair");
    EXPECT_EQ(fired("send @R::custom go"), "=any=text");
    EXPECT_EQ(fired("send @R::killed @Log"), "=anyone");
    EXPECT_EQ(fired("destroy @Orc\nspawn entity @Orc\ndestroy @Orc\nsend @R::killed @Orc"),
              "=seven=anyone=orc");
}

TEST(Dialogues, AreBuiltInCodeTranslatedAndChecked) {
    using Type = stock::DialogueNode::Type;
    const stock::DialogueTree shop{
        "shop",
        "",
        {{.id = "ask",
          .type = Type::choice,
          .text = "Yes?",
          .localization_key = "ask",
          .choices = {{"Buy", "rich", "", "buy"}, {"Steal", "", "brave"}}},
         {.id = "rich",
          .type = Type::branch,
          .condition = "gold:9",
          .next = "ask",
          .otherwise = "lost"}}};
    Stage stage;
    stock::define_dialogue(
        stage.scene, {.evaluators = {{"gold", [](std::string_view least,
                                                 Component /*dialogue*/) { return least == "9"; }}},
                      .localize =
                          [](std::string_view key) {
                              return key == "buy" ? std::optional<std::string>("Kaufen")
                                                  : std::nullopt;
                          },
                      .trees = {shop}});
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0221"));
    ASSERT_TRUE(stage.load("<dialogue name='Talk' tree='shop'/>"));
    EXPECT_TRUE(
        stage.play("send @Talk::start\nexpect @Talk.text \"Yes?\"\nexpect @Talk.choices Kaufen\n"
                   "send @Talk::choose 0\nexpect @Talk.visited 1"));
    EXPECT_FALSE(stage.load("<dialogue tree='inn'/>"));
}

TEST(DataFiles, AreReadOnceForAllComponents) {
    int reads = 0;
    Stage stage({.read_file = [&](const std::string& /*path*/) {
        ++reads;
        return std::optional(read_file(in_sample("patrol.asset")));
    }});
    ASSERT_TRUE(stage.load("<entity name='G'/>" +
                           repeated("<machine file='sub\\..\\p.asset' owner='G'/>", 50)));
    EXPECT_TRUE(stage.scene.spawn("machine", "", {{"file", "p.asset"}, {"owner", "G"}}));
    EXPECT_EQ(reads, 1);
}

TEST(DataFiles, AreCheckedAndDrawnOnTheirOwn) {
    const Folder folder;
    EXPECT_EQ(levelwire({"check", in_sample("patrol.asset"), in_sample("talk.json"),
                         in_sample("gate.json")})
                  .status,
              0);
    folder.write("odd.json",
                 R"({"nodes": [{"id": "\"];<b>", "text": "a > \\N", "next": "lost"}]})");
    EXPECT_EQ(levelwire({"check", "odd.json"}).status, 1);
    ASSERT_EQ(levelwire({"graph", "odd.json", "-o", "odd.svg"}).status, 0);
    EXPECT_THAT(read_file("odd.svg"),
                testing::AllOf(HasSubstr("&quot;];&lt;b&gt;"), HasSubstr("a &gt; \\N")));
    EXPECT_THAT(levelwire({"graph", in_sample("patrol.asset")}).out, HasSubstr("4. wait 1 s → 1"));
    EXPECT_THAT(levelwire({"graph", in_sample("gate.json")}).err, HasSubstr("LW0704"));
}

/// The sample, with the types that it needs, and a log of its states.
class GuardGame : public Stage {
public:
    GuardGame() : Stage({.fallback_type = "thing"}, false) {
        stock::define_rules(scene);
        stock::define_dialogue(scene);
    }

    void remove_or_bring_back_guard() {
        const Component guard = scene.find("Guard");
        guard ? scene.destroy(guard) : void(scene.spawn("entity", "Guard"));
    }

    std::string step(std::uint32_t number) {
        const std::uint32_t detail = number / 8;
        switch (number % 8) {
            case 0: scene.emit(scene.find("Approach"), "entered", scene.find("Player")); break;
            case 1: scene.emit(scene.find("Hud"), "picked", detail % 2); break;
            case 2: scene.emit(scene.find("Hud"), "clicked", true); break;
            case 3: scene.send(scene.find("Player"), "pass", detail % 2 == 0); break;
            default: scene.tick(0.1 * (detail % 7));
        }
        std::string seen;
        for (const std::string& line : take_log()) seen += line + '\n';
        for (const char* name : {"Guard", "Gate"})
            seen += scene.state<std::string>(scene.find(name), "position").value_or("") + '\n';
        return seen + scene.state<std::string>(scene.find("Talk"), "visited").value_or("");
    }
};

TEST(Systems, PlayOnExactlyAfterSavesSnapshotsAndReloads) {
    int gates_opened = 0;
    for (std::uint32_t seed = 0; seed < 14; ++seed) {
        GuardGame twin;
        auto game = std::make_unique<GuardGame>();
        ASSERT_TRUE(twin.scene.load(in_sample("guard.level.xml")) &&
                    game->scene.load(in_sample("guard.level.xml")));
        ASSERT_EQ(game->take_log(), twin.take_log());
        std::mt19937 random(seed);
        for (int turn = 0; turn < 150; ++turn) {
            if (seed >= 10 && random() % 10 == 0) {
                game->remove_or_bring_back_guard();
                twin.remove_or_bring_back_guard();
            }
            const std::string save = game->scene.save();
            Snapshot snapshot;
            ASSERT_TRUE(game->scene.take_snapshot(snapshot));
            const auto way = random() % 8;
            for (int stray = 0; way < 2 && stray < 3; ++stray)
                game->step(static_cast<std::uint32_t>(random()));
            if (seed >= 10 && way < 2) game->remove_or_bring_back_guard();
            if (way == 2) game = std::make_unique<GuardGame>();
            ASSERT_TRUE(way > 2 ||
                        (way == 0 ? game->scene.roll_back(snapshot) : game->scene.restore(save)));
            ASSERT_TRUE(way != 3 ||
                        game->scene.reload(game->scene.find_level(in_sample("guard.level.xml")),
                                           game->scene.read(in_sample("guard.level.xml"))));
            const auto number = static_cast<std::uint32_t>(random());
            ASSERT_EQ(game->step(number), twin.step(number))
                << "seed " << seed << ", turn " << turn;
        }
        gates_opened +=
            twin.scene.state<bool>(twin.scene.find("Rules"), "gate_open").value_or(false) ? 1 : 0;
    }
    EXPECT_GT(gates_opened, 2);
}

TEST(Systems, AreLeftOutOfARecordingAndReplayThemselves) {
    const Folder folder;
    GuardGame game;
    const Recording recording(game.scene);
    ASSERT_TRUE(game.scene.load(in_sample("guard.level.xml")));
    std::mt19937 random(1);
    for (int turn = 0; turn < 200; ++turn) game.step(static_cast<std::uint32_t>(random()));
    const std::string position =
        game.scene.state<std::string>(game.scene.find("Gate"), "position").value_or("");
    EXPECT_EQ(position, "8,3,0");
    EXPECT_THAT(recording.text(), testing::Not(HasSubstr("@Guard")));
    const Outcome replay =
        levelwire({"run", in_sample("guard.level.xml"), "--play", "-"},
                  recording.text() + "expect @Gate.position \"" + position + '"');
    EXPECT_EQ(replay.status, 0) << replay.err;
}

}  // namespace
}  // namespace lw::test
