#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include <levelwire/trace.hpp>

#include "command_line.hpp"
#include "support/folder.hpp"
#include "support/matchers.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Traces : public testing::Test, public Stage {
protected:
    /// The last of that kind, and then each of its causes.
    [[nodiscard]] Lines chain_to(Trace::Kind kind) const {
        Lines chain;
        for (const Trace* at = &last(kind); at != nullptr;
             at = at->cause == 0 ? nullptr : &seen.at(at->cause)) {
            chain.push_back(fmt::format("{}={}",
                                        at->node ? at->node->sign : at->name + '.' + at->channel,
                                        at->payload.value_or("blank")));
        }
        return chain;
    }

    [[nodiscard]] const Trace& last(Trace::Kind kind) const {
        const auto is_it = [&](const auto& entry) { return entry.second.kind == kind; };
        return seen.at(std::find_if(seen.rbegin(), seen.rend(), is_it)->first);
    }

    std::map<std::uint64_t, Trace> seen;
    Connection traces = scene.on_trace([this](const Trace& trace) { seen[trace.id] = trace; });
};

TEST_F(Traces, LeadFromADeliveryBackThroughHandlersAndDelays) {
    load("<relay name='R'/><script>@R::in <- @A.x + 1\n@B::y <- delay(@R.out, 2)</script>");
    play("emit @A.x 4\nwait 3");
    EXPECT_THAT(chain_to(Trace::Kind::delivery),
                ElementsAre("@B::y=5", "delay=5", "delay=5", "@R.out=5", "R.out=5", "@R::in=5",
                            "+=5", "@A.x=4", "A.x=4"));
    const Trace& delivery = last(Trace::Kind::delivery);
    EXPECT_EQ(delivery.component, scene.find("B"));
    EXPECT_EQ(delivery.seconds, 2);
    EXPECT_EQ(delivery.place.file, "test.level.xml");
    EXPECT_EQ(delivery.place.line, 2);
    EXPECT_GT(delivery.wave, last(Trace::Kind::emission).wave);
}

TEST_F(Traces, SayWhyAPayloadWasDropped) {
    for (const auto& [script, reason] : {std::pair("@B::y <- {@A.x}", "unchanged"),
                                         {"@B::y <- once(@A.x)", "passed already"},
                                         {"@B::y <- when(@A.x, \"\")", "condition is false"},
                                         {"@B::y <- @A.x + @A.z", "blank"},
                                         {"@M::add <- @A.x ~ x", "number"},
                                         {"@M::set <- @A.x", "state is unchanged"}}) {
        const Level level = load(fmt::format("<memory name='M'/><script>{}</script>", script));
        play("emit @A.x 4\nemit @A.x 4");
        EXPECT_THAT(last(Trace::Kind::drop).detail, HasSubstr(reason)) << script;
        scene.unload(level);
    }
}

TEST_F(Traces, MayBeginAndEndInTheMiddleOfPlay) {
    traces = {};
    load_script("@B::y <- (@A.x + 1) * @A.z");
    play("emit @A.z 2\nemit @A.x 1\nemit @A.x 2");
    EXPECT_TRUE(seen.empty());

    traces = scene.on_trace([this](const Trace& trace) { seen[trace.id] = trace; });
    play("emit @A.z 3");
    EXPECT_THAT(chain_to(Trace::Kind::delivery), ElementsAre("@B::y=9", "*=9", "@A.z=3", "A.z=3"));

    traces = {};
    seen.clear();
    play("emit @A.x 3");
    EXPECT_TRUE(seen.empty());
    EXPECT_THAT(take_log(), ElementsAre("B::y=4", "B::y=6", "B::y=9", "B::y=12"));
}

/// `walker` takes a step in each tick, and sets its alarm only if none is pending.
class TickTraces : public Traces {
protected:
    TickTraces() {
        auto walker = scene.define("walker");
        const auto goal = walker.state<std::string>("goal", "");
        const auto step = walker.event("step");
        walker.input("go", [this, goal](Component self, Payload to) {
            scene.emit(self, goal, to.text());
            if (!std::exchange(is_walking, true)) scene.set_alarm(self, period);
        });
        walker.input("ignore", [](Component) {});
        walker.on_alarm([this, step](Component self) {
            scene.emit(self, step);
            scene.set_alarm(self, period);
        });
        load(R"(<walker name='W'/>
            <script>@W::go <- @A.x  @W::ignore <- @A.noise  @B::y <- @W.step</script>)");
    }

    bool is_walking = false;
    double period = 0;
};

TEST_F(TickTraces, LeadToTheLastInputThatTheComponentActedOn) {
    play("emit @A.x gate\nwait 0.1\nemit @A.x well\nemit @A.noise\nemit @A.x well\nwait 0.1");
    EXPECT_EQ(chain_to(Trace::Kind::delivery).back(), "A.x=well");
    play("emit @A.x barn\nwait 0");
    EXPECT_EQ(chain_to(Trace::Kind::delivery).back(), "A.x=barn");
}

TEST_F(TickTraces, AnAlarmForALaterTimeKeepsItsCause) {
    period = 1;
    play("emit @A.x gate\nwait 0.5\nemit @A.x well\nwait 0.5");
    EXPECT_EQ(chain_to(Trace::Kind::delivery).back(), "A.x=gate");
}

TEST(Why, AnAlarmThatIsSetAgainAfterAnEarlierOneKeepsItsCause) {
    const Folder folder;
    folder.write("a.xml", "<level><rules name='R' file='r.json'/></level>");
    folder.write("r.json", R"({"rules": [
        {"trigger": "OnCustom", "triggerParam": "slow", "actions": [
            {"type": "Delay", "params": [5]}, {"type": "ShowMessage", "params": ["late"]}]},
        {"trigger": "OnCustom", "triggerParam": "quick", "actions": [
            {"type": "Delay", "params": [1]}, {"type": "ShowMessage", "params": ["soon"]}]}]})");
    const std::string steps = "send @R::custom slow\nwait 1\nsend @R::custom quick\nwait 5\n";
    EXPECT_THAT(levelwire({"run", "a.xml", "--play", "-"}, steps + "why @R.message").out,
                testing::EndsWith("because @R::custom received \"slow\"   (0 s, <stdin>:1)\n"));
}

TEST(Why, TheGuardsGateRisesForTheChoiceThatSucceeded) {
    const std::string steps = read_file(source_path("samples/guard/guard.play"));
    const std::string out =
        levelwire(
            {"run", source_path("samples/guard/guard.level.xml").generic_string(), "--play", "-"},
            steps + "why @Gate::position")
            .out;
    EXPECT_THAT(out, HasSubstr("because @Patrol.state emitted \"AtWinch\""));
    EXPECT_THAT(out, has_match("because @Hud.clicked emitted [^\n]*\n$"));
}

TEST(TraceTrees, IndentEffectsBelowCausesAndHideControlCharacters) {
    const Folder folder;
    folder.write("a.level.xml", R"(<level><lever name="Lever"/><relay name="R"/><door name="Door"/>
        <script>@R::in <- @Lever.on ~ "!"
        @Door::say <- delay(@R.out, 1)</script></level>)");
    std::istringstream in("emit @Lever.on \"\x1B\"\nwait 1");
    std::ostringstream out;
    cli::run_command_line({"run", "a.level.xml", "--trace", "--play", "-"},
                          {.in = in, .out = out, .err = out, .is_out_terminal = true});
    EXPECT_EQ(out.str(), R"(0 s: start-up
0 s: @Lever.on emits "<U+001B>"   # <stdin>:1
  @Lever.on ~ "!" is "<U+001B>!"   # a.level.xml:2
    @R::in <- "<U+001B>!"   # a.level.xml:2
      @R.out emits "<U+001B>!"
        delay(@R.out, 1) holds "<U+001B>!" until 1 s   # a.level.xml:3
1 s: delay(@R.out, 1) is "<U+001B>!"   # a.level.xml:3
  @Door::say <- "<U+001B>!"   # a.level.xml:3
@Door::say <- "<U+001B>!"
)");
}

TEST(TraceTrees, CutALongPayloadBetweenCharacters) {
    const Folder folder;
    folder.write("a.script", "@Door::say <- @Lever.on");
    const std::string step = "emit @Lever.on " + repeated("門", 300);
    EXPECT_THAT(levelwire({"run", "a.script", "--trace", "--play", "-"}, step).out,
                HasSubstr("emits \"" + repeated("門", 199) + "...   # "));
}

TEST(Prompt, TakesStepsAndGoesOnAfterASlip) {
    const Folder folder;
    folder.write("a.script", "@Door::open <- @Lever.on");
    std::istringstream in("help\nemti @Lever.on\nemit @Lever.on\nwhy @Door::open\nquit\nwait");
    std::ostringstream out;
    std::ostringstream err;

    EXPECT_EQ(cli::run_command_line({"run", "a.script"},
                                    {.in = in, .out = out, .err = err, .is_in_terminal = true}),
              0);

    EXPECT_THAT(out.str(), HasSubstr("send @Score::add 10"));
    EXPECT_THAT(out.str(), HasSubstr("> @Door::open <- \"1\"\n"));
    EXPECT_THAT(out.str(), HasSubstr("because @Lever.on emitted \"1\""));
    EXPECT_THAT(err.str(), testing::EndsWith("did you mean `emit`?\n"));
    EXPECT_EQ(levelwire({"run", "a.script"}, "emit @Lever.on").out, "");
}

}  // namespace
}  // namespace lw::test
