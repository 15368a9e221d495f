#include <gtest/gtest.h>

#include <levelwire/stock.hpp>

#include "support/heap.hpp"

namespace lw::test {
namespace {

struct Wiring {
    const char* name;
    std::string script;
};

/// `line` forty times, with `#` counting up.
std::string many(std::string_view line) {
    std::string script;
    for (int n = 0; n < 40; ++n) {
        for (const char next : line) script += next == '#' ? std::to_string(n) : std::string{next};
    }
    return script;
}

class SteadyWave : public testing::TestWithParam<Wiring> {};

TEST_P(SteadyWave, AllocatesNothing) {
    Scene scene;
    stock::define_relay(scene);
    stock::define_memory(scene);
    std::size_t received = 0;
    auto type = scene.define("thing");
    type.any_input([&](Component, std::string_view, std::string_view) { ++received; });
    const auto number = type.event<double>("number");
    const auto text = type.state<std::string>("text", "");
    const auto who = type.event<Component>("who");
    ASSERT_TRUE(scene.load(scene.read("steady.xml", std::string(R"(<level>
        <thing name="A"/><thing name="B"/><relay name="Relay"/><memory name="Memory"/>
        <script>)") + GetParam().script + "</script></level>")));
    const std::array things{scene.find("A"), scene.find("B")};
    const std::array<std::string, 3> texts{"short", std::string(40, 'm'), std::string(900, 'l')};

    const auto play = [&] {
        for (int i = 0; i < 60; ++i) {
            scene.emit(things[0], who, things[i % 2]);
            scene.emit(things[i / 2 % 2], number, i * 0.5);
            scene.emit(things[i / 3 % 2], text, texts[i % 3]);
            scene.emit_together([&] {
                scene.emit(things[0], number, i * 0.25);
                scene.emit(things[1], number, 30 - i);
            });
            scene.post(things[i % 2], text, texts[(i + 1) % 3]);
            scene.tick(0.1);
        }
    };
    play();
    play();
    received = heap.allocations = 0;
    play();

    EXPECT_EQ(heap.allocations, 0);
    EXPECT_GT(received, 20);
}

INSTANTIATE_TEST_SUITE_P(
    Scripts, SteadyWave,
    testing::Values(
        Wiring{"logic", "@B::open <- @A.number > 3 and not @B.number"},
        Wiring{"text", R"(@B::show <- {@A.text ~ " has " ~ @B.number ~ @A})"},
        Wiring{"pulses", "@B::hit <- default(on([@A.number], @B.text), rise(@B.number % 2 > 0))"},
        Wiring{"computed_links", "@A.who::(@B.text) <- @A.who.text ~ @A.who.number"},
        Wiring{"delays", "@B::later <- delay(@A.text, 0.35) @B::soon <- delay(@B.text, 0)"},
        Wiring{"relay", "@Relay::in <- @A.text @B::show <- @Relay.out"},
        Wiring{"memory",
               "@Memory::set <- @A.text @Memory::append <- @B.number @B::show <- @Memory.value"},
        Wiring{"doors", "@B::open <- @A.text and @B.text"},
        Wiring{"damage", "@B::damage <- ([@A.number] + @B.number) * 1.5 - @A.number"},
        Wiring{"thresholds", many("@B::on <- {@A.number > #} @B::off <- rise(@A.number < #) ")},
        Wiring{"many_scripts", many("@B::on <- {@A.number > #}</script><script>")},
        Wiring{"hub", "sum = @A.number + @B.number " + many("@B::show <- sum ~ @A.text ~ # ")},
        Wiring{"long_list", "@B::show <- @A.number" + many(" + # - @B.number * #")},
        Wiring{"known_faults", "@B::show <- valid(@A.text + 1) @A.text::show <- @B.number"}),
    [](const auto& wiring) { return wiring.param.name; });

TEST(SteadySpawns, AllocateNothing) {
    Scene scene;
    stock::define_memory(scene);
    stock::define_timer(scene);
    stock::define_group(scene);
    stock::define_entity(scene);
    stock::define_dice(scene);
    stock::define_spawner(scene);
    std::size_t received = 0;
    scene.define("thing").any_input(
        [&](Component, std::string_view, std::string_view) { ++received; });
    ASSERT_TRUE(scene.load(scene.read("nest.xml", R"(<level>
        <prefab name="Sting"><input name="hit"/><timer name="Wait" duration="0.1"/>
          <script>@Wait::start <- $THIS$.hit  @Bell::late <- delay(@Wait.done, 0.1)</script></prefab>
        <prefab name="AWaspWithALongName">
          <param name="LIMIT" type="number"/> <param name="ALARM" type="component"/> <param name="TITLE"/>
          <input name="call"/> <output name="full"/>
          <memory name="Calls" value="0"/> <entity name="Body" health="3" position="0,1,0"/>
          <instance name="Sting" prefab="Sting"/>
          <thing name="Eye1"/> <thing name="Eye2"/> <group name="Eyes" members="Eye?"/>
          <script>
            @Calls::add <- $THIS$.call  @Sting::hit <- $THIS$.call  @Eyes::glow <- @Calls.value > 0
            $ALARM$::show <- $TITLE$ ~ " has " ~ @Body.health  $THIS$::full <- rise(@Calls.value >= $LIMIT$)
          </script></prefab>
        <thing name="Bell"/> <group name="Wasps" members="AWasp*"/>
        <script>@Bell::count <- @Wasps.count  @Bell::full <- @Wasps.full</script></level>)")));
    const Prefab wasp = scene.find_prefab("AWaspWithALongName");
    const std::array<PropertyValues, 2> arguments{
        {{{"LIMIT", "1"},
          {"ALARM", "Bell"},
          {"TITLE", "The wasp by the window"},
          {"position", "1,2,3"}},
         {{"LIMIT", "2"}, {"ALARM", "Bell"}, {"TITLE", "Another"}, {"position", "4,5.5,6"}}}};
    std::array<Component, 10> alive;
    const auto play = [&](std::size_t rounds) {
        for (std::size_t round = 0; round < rounds; ++round) {
            Component& oldest = alive.at(round % alive.size());
            scene.destroy(oldest);
            oldest = scene.spawn(wasp, {}, arguments.at(round % 2));
            scene.send(oldest, "call", 1);
            scene.tick(0.05);
        }
    };
    // The invented names have four digits from then on.
    play(2000);
    received = heap.allocations = 0;
    play(1000);

    EXPECT_EQ(heap.allocations, 0);
    EXPECT_GT(received, 5000);
}

TEST(SteadyRollbacks, AllocateNothing) {
    Scene scene;
    stock::define_memory(scene);
    ASSERT_TRUE(scene.load(scene.read("a.xml", R"(<level><memory name="Total" value="0"/>
        <prefab name="Coin"><memory name="Worth" value="2"/><script>@Total::add <- @Worth.value</script></prefab></level>)")));
    const Prefab coin = scene.find_prefab("Coin");
    const Component first = scene.spawn(coin);
    Snapshot snapshot;
    const auto play = [&] {
        for (int frame = 0; frame < 100; ++frame) {
            scene.take_snapshot(snapshot);
            scene.spawn(coin);
            scene.destroy(first);
            scene.roll_back(snapshot);
        }
    };
    play();
    heap.allocations = 0;
    play();

    EXPECT_EQ(heap.allocations, 0);
    EXPECT_EQ(scene.state<int>(scene.find("Total"), "value"), 2);
    EXPECT_TRUE(scene.is_alive(first));
}

}  // namespace
}  // namespace lw::test
