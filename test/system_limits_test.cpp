// Loops in rules, dialogues and visual scripts, and the heavy levels that must not count as such.

#include <fmt/format.h>

#include <levelwire/dialogue.hpp>
#include <levelwire/rules.hpp>

#include "visual_script/builder.hpp"

namespace lw::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The limit of steps is 20,000 here.
class TightStage : public Stage {
public:
    explicit TightStage(const std::string& file, Limits limits = {.emissions = 1000})
        : Stage({.limits = limits}) {
        folder_.write("a.json", file);
        stock::define_rules(scene);
        stock::define_dialogue(scene);
        stock::define_visual_script(scene, {.step_limit = 1000});
    }

    /// The only one, which must be in the file.
    std::string take_error() {
        const std::vector<Diagnostic> found = std::exchange(diagnostics, {});
        if (found.size() != 1) return fmt::format("{} diagnostics", found.size());
        EXPECT_EQ(found[0].code, "LW0307");
        EXPECT_EQ(found[0].place.file, "a.json");
        return found[0].message;
    }

private:
    Folder folder_;
};

/// A rule that waits and then fires its own event, beside a timer that does no harm.
std::string echoing_rules(std::string_view seconds, std::size_t echoes) {
    return fmt::format(
        R"({{"rules": [
          {{"name": "beat", "trigger": "OnTimer", "triggerParam": "0.02"}},
          {{"name": "echo", "trigger": "OnCustom", "actions": [{{"type": "Delay", "params": [{}]}}{}]}}]}})",
        seconds, repeated(R"(, {"type": "FireCustomEvent", "params": ["x"]})", echoes));
}

constexpr auto logged_rules =
    "<rules name='R' file='a.json'/><script>@Log::fired &lt;- @R.fired</script>";

void expect_only_the_timer(Stage& stage) {
    stage.take_log();
    stage.scene.tick(0.2);
    EXPECT_EQ(stage.take_log(), Lines(10, "Log::fired=beat"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(RuleLoops, ThatMultiplyDelaysEndAtTheLimitOfDelays) {
    TightStage stage(echoing_rules("0.1", 2), {.pending_delays = 64});
    ASSERT_TRUE(stage.load(logged_rules));
    stage.play("send @R::custom\ntick 0.1 6");
    EXPECT_THAT(stage.take_codes(), IsEmpty());
    stage.scene.tick(0.1);
    EXPECT_THAT(stage.take_error(), AllOf(HasSubstr("rules[1]"), HasSubstr("64 Delays")));
    expect_only_the_timer(stage);

    stage.play("send @R::enable echo\nsend @R::custom");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::fired=echo"));
}

TEST(RuleLoops, ShareTheLimitOfDelaysAndSpareBystanders) {
    TightStage stage(echoing_rules("10", 1), {.pending_delays = 64});
    ASSERT_TRUE(
        stage.load("<rules name='A' file='a.json'/><rules name='B' file='a.json'/>"
                   "<rules name='C' file='a.json'/>"));
    stage.play(repeated("send @A::custom\nsend @B::custom\n", 32) + "send @C::custom");
    EXPECT_THAT(stage.take_codes(), IsEmpty());
    stage.play("send @B::custom");
    EXPECT_THAT(stage.take_error(), HasSubstr("`@B`"));
    stage.play("destroy @A\n" + repeated("send @C::custom\n", 63));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(RuleLoops, ThatMultiplyOrRepeatEveryNanosecondEndAtTheLimitOfSteps) {
    for (const std::string& rules : {echoing_rules("1e-9", 1), echoing_rules("0.1", 2)}) {
        TightStage stage(rules);
        ASSERT_TRUE(stage.load(logged_rules));
        stage.play("send @R::custom\ntick 0.1 12");
        EXPECT_THAT(stage.take_error(), AllOf(HasSubstr("rules[1]"), HasSubstr("20,000 steps")));
        expect_only_the_timer(stage);
    }
}

TEST(RuleLoops, AreStoppedAtTheSameTurnAfterARollback) {
    TightStage stage(echoing_rules("1e-9", 1));
    ASSERT_TRUE(stage.load(logged_rules));
    stage.play("send @R::custom");
    stage.take_log();
    Snapshot snapshot;
    ASSERT_TRUE(stage.scene.take_snapshot(snapshot));
    stage.scene.tick(0.01);
    const Lines straight = stage.take_log();
    const std::string save = stage.scene.save();
    ASSERT_TRUE(stage.scene.roll_back(snapshot));
    stage.scene.tick(0.01);
    EXPECT_EQ(stage.take_log(), straight);
    EXPECT_EQ(stage.scene.save(), save);
}

TEST(RuleLoops, WithNoDelayQueueNoMoreEventsThanTheLimitOfEmissions) {
    const std::string rule =
        R"({"trigger": "OnCustom", "actions": [{"type": "FireCustomEvent", "params": ["x"]}]})";
    TightStage stage(R"({"rules": [)" + repeated(rule + ',', 999) + rule + "]}");
    ASSERT_TRUE(stage.load(logged_rules));
    stage.play("send @R::custom");
    ASSERT_FALSE(stage.diagnostics.empty());
    EXPECT_THAT(stage.diagnostics[0].message, HasSubstr("have set each other off 1 times"));
}

TEST(RuleLoops, LeaveTheOtherRulesAbleToWaitIfTheSceneTakesTheAlarm) {
    TightStage stage(echoing_rules("0.001", 1));
    ASSERT_TRUE(stage.load(logged_rules));
    stage.play("send @R::custom");
    stage.scene.cancel_alarm(stage.scene.find("R"));
    stage.play("tick 0.01\nsend @R::key_down");
    expect_only_the_timer(stage);
}

TEST(RuleLoops, AreNotSeenInLongTicksOrInManyCalls) {
    TightStage stage(echoing_rules("0.01", 1));
    ASSERT_TRUE(stage.load(logged_rules));
    stage.play("send @R::custom\ntick 20\n" + repeated("send @R::custom\n", 2000));
    EXPECT_EQ(stage.take_log().size(), 1 + 2000 + 1000 + 2000);
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST(DialogueLoops, OfVeryShortLinesEndEvenIfAPipeStartsThemAgain) {
    TightStage stage(R"({"nodes": [{"id": "a", "displayDuration": 1e-9, "next": "a"}]})");
    ASSERT_TRUE(stage.load(R"(<dialogue name="D" file="a.json"/>
        <script>@D::start &lt;- @D.ended  @Log::ended &lt;- @D.ended</script>)"));
    stage.play("send @D::start\ntick 0.00001 3");
    EXPECT_THAT(stage.take_error(), AllOf(HasSubstr("through `a`"), HasSubstr("20,000 steps")));
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::ended=1"));
    EXPECT_TRUE(stage.play("expect @D.active \"\"\nsend @D::start\nexpect @D.active 1"));
}

TEST(DialogueLoops, ThatLetTheSceneSettleAtAnEventEndToo) {
    TightStage stage(R"({"nodes": [{"id": "a", "type": "event", "eventName": "e"}]})");
    ASSERT_TRUE(
        stage.load("<dialogue name='D' file='a.json'/><script>@D::start &lt;- @D.ended</script>"));
    stage.play("send @D::start");
    EXPECT_THAT(stage.take_error(), HasSubstr("20,000 steps"));
}

TEST(DialogueLoops, AreNotSeenInLongTicksOrInManyCalls) {
    TightStage stage(R"({"nodes": [{"id": "a", "displayDuration": 0.02, "next": "a"}]})");
    ASSERT_TRUE(stage.load("<dialogue name='D' file='a.json'/>"));
    stage.play("send @D::start\ntick 20\n" + repeated("send @D::advance\n", 500));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

/// Damage makes it count to 100 and then fire `done`.
std::string counting_script() {
    Builder g;
    g.script.variables = {{"n", PinKind::integer}};
    const Out loop = g.add("ForLoop", {g.add("OnDamaged"), 0, 100});
    g.set(loop, "n", loop[1]);
    g.add("FireEvent", {loop[2]}, "done");
    return g.text();
}

TEST(ScriptLoops, ThroughPipesEndAtTheLimitOfSteps) {
    for (const char* source : {"@S.done", "delay(@S.done, 0.000000001)"}) {
        TightStage stage(counting_script());
        ASSERT_TRUE(stage.load(fmt::format(R"(<visual_script name="S" file="a.json"/>
            <script>@S::damaged &lt;- {}  @Log::done &lt;- @S.done</script>)",
                                           source)));
        stage.play("send @S::damaged\ntick 0.01");
        EXPECT_THAT(stage.take_error(), AllOf(HasSubstr("`ForLoop` 2"), HasSubstr("20,000 steps")));
        EXPECT_LT(stage.take_log().size(), 150);
        stage.play("tick 0.01");
        EXPECT_THAT(stage.take_log(), IsEmpty());
        stage.play("send @S::damaged");
        EXPECT_THAT(stage.take_log(), testing::Not(IsEmpty()));
    }
}

TEST(ScriptLoops, ThroughManyScriptsShareTheLimit) {
    std::string level;
    for (int at = 0; at < 10; ++at) {
        level += fmt::format(R"(<visual_script name="S{0}" file="a.json"/>
            <script>@S{1}::damaged &lt;- @S{0}.done  @Log::done &lt;- @S{0}.done</script>)",
                             at, (at + 1) % 10);
    }
    TightStage stage(counting_script());
    ASSERT_TRUE(stage.load(level));
    stage.play("send @S0::damaged");
    EXPECT_THAT(stage.take_error(), HasSubstr("20,000 steps"));
    EXPECT_LT(stage.take_log().size(), 300);
}

TEST(ScriptLoops, AreNotSeenInManyScriptsOrInManyCalls) {
    std::string level = "<relay name='R'/>";
    for (int at = 0; at < 100; ++at) {
        level += fmt::format(
            "<visual_script name='S{0}' file='a.json'/><script>@S{0}::damaged &lt;- "
            "@R.out</script>",
            at);
    }
    TightStage stage(counting_script());
    ASSERT_TRUE(stage.load(level));
    const auto send_many = [&](double /*seconds*/) {
        for (int call = 0; call < 100; ++call) stage.scene.send(stage.scene.find("S0"), "damaged");
    };
    const Connection early = stage.scene.add_task("early", {.before = {task::timers}}, send_many);
    const Connection late = stage.scene.add_task("late", {.after = {task::timers}}, send_many);
    stage.play("send @R::in\ntick 0.1");
    send_many(0);
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

}  // namespace
}  // namespace lw::test
