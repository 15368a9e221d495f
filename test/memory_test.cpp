// What a script weighs once all of its outputs have their lists.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include <levelwire/playthrough.hpp>
#include <levelwire/stock.hpp>

#include <levelwire/overlay.hpp>
#include "stand_ins.hpp"

#include "support/folder.hpp"
#include "support/heap.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

std::string lines(int count, fmt::format_string<int&, int, int> line) {
    std::string script;
    for (int n = 0; n < count; ++n) script += fmt::format(line, n, n + 1, n + count) + '\n';
    return script;
}

/// The script's sources are the states `@S0.v` and so on.
double weigh(int sources, const std::string& script) {
    Scene scene;
    std::size_t received = 0;
    auto type = scene.define("thing").input("in", [&](Component) { ++received; });
    const auto state = type.state<int>("v", 0);
    scene.spawn("thing", "Out");
    std::vector<Component> all(sources);
    for (int n = 0; n < sources; ++n) all[n] = scene.spawn("thing", fmt::format("S{}", n));

    const std::size_t before = heap.bytes_in_use;
    EXPECT_TRUE(scene.load_script(script));
    received = 0;
    for (const Component source : all) scene.emit(source, state, 1);
    EXPECT_GE(received, sources);
    return static_cast<double>(heap.bytes_in_use - before);
}

TEST(Memory, TheProgramKeepsOnlySoManyNamesOfTheDestroyed) {
    Scene scene;
    cli::StandIns stand_ins(scene, {});
    stand_ins.define_stock();
    const Component boss = scene.spawn("relay", "Boss");
    scene.destroy(boss);
    Component wasp;
    const auto bytes_after_wasps = [&] {
        for (int n = 0; n < 40'000; ++n)
            scene.destroy(wasp = scene.spawn("relay", fmt::format("Wasp#{}", n)));
        return heap.bytes_in_use;
    };
    const std::size_t before = bytes_after_wasps();
    EXPECT_LE(bytes_after_wasps(), before + 1000);
    EXPECT_EQ(stand_ins.spell(boss.id()), "@Boss");
    EXPECT_EQ(stand_ins.spell(wasp.id()), R"(@"Wasp#39999")");
}

TEST(Memory, APlaythroughForgetsWhatTheDestroyedHaveEmitted) {
    Scene scene;
    stock::define_relay(scene);
    const Playthrough playthrough(scene);
    const auto bytes_after_wasps = [&] {
        for (int n = 0; n < 30'000; ++n) {
            const Component wasp = scene.spawn("relay");
            scene.send(wasp, "in", n);
            scene.destroy(wasp);
        }
        return heap.bytes_in_use;
    };
    const std::size_t before = bytes_after_wasps();
    EXPECT_LE(bytes_after_wasps(), before + 20'000);
}

TEST(Memory, TextsAreFreedUnlessTheSceneOrASnapshotHoldsThem) {
    Scene scene;
    stock::define_memory(scene);
    const Component note = scene.spawn("memory", "Note");
    const Component copy = scene.spawn("memory", "Copy");
    scene.load_script(R"(@Copy::set <- @Note.value ~ "!")");
    scene.send(note, "set", "the first text");
    Snapshot snapshot;
    scene.take_snapshot(snapshot);
    const auto bytes_after_texts = [&](int first) {
        for (int n = first; n < first + 20'000; ++n)
            scene.send(note, "set", fmt::format("text number {}", n));
        return heap.bytes_in_use;
    };
    const std::size_t before = bytes_after_texts(100'000);
    EXPECT_LE(bytes_after_texts(200'000), before + 20'000);
    EXPECT_EQ(scene.state<std::string>(copy, "value"), "text number 219999!");
    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_EQ(scene.state<std::string>(copy, "value"), "the first text!");
}

TEST(Memory, ADoorTakesAtMost250Bytes) {
    constexpr int doors = 20'000;
    const double bytes =
        weigh(2 * doors, lines(doors, "@Out::in <- @S{0}.v and @S{2}.v  # A door."));
    EXPECT_LE(bytes / doors, 250);
    EXPECT_GT(bytes / doors, 100);
}

TEST(Memory, AHubGrowsWithItsSourcesPlusItsPipes) {
    const auto hub = [](int sources) {
        return weigh(sources, "sum = 0" + lines(sources, " + @S{0}.v") +
                                  lines(10 * sources, "@Out::in <- sum > {0}"));
    };
    EXPECT_LE(hub(600), 11 * hub(60));
}

TEST(Memory, AChainOfVariablesGrowsWithItsLength) {
    const auto chain = [](int length) {
        return weigh(length, "v0 = 0\n" + lines(length, "v{1} = v{0} + @S{0}.v  @Out::in <- v{1}"));
    };
    // From where lists have their full length: those near a chain's end are shorter.
    EXPECT_LE(chain(1900), 11 * chain(190));
}

TEST(Memory, StaysFlatAsScriptsWithListsAndDelaysComeAndGo) {
    Scene scene;
    auto type = scene.define("thing").input("in", [](Component) {});
    const auto state = type.state<int>("v", 0);
    const Component source = scene.spawn("thing", "S");
    scene.load_script(lines(20, "@S::in <- delay({0}, 1000)"));
    const auto rounds = [&](int count) {
        for (int round = 1; round <= count; ++round) {
            const Level level = scene.load_script("sum = delay(@S.v, 1) ~ @S.v\n" +
                                                  lines(10, "@S::in <- sum ~ {0}"));
            scene.emit(source, state, round);
            scene.unload(level);
        }
        return heap.bytes_in_use;
    };
    const std::size_t settled = rounds(100);
    EXPECT_LE(rounds(2000), settled + 20'000);
}

/// A million takes too long under sanitizers, so `./dev test` asks for it.
int spawn_rounds() {
    const char* setting = std::getenv("LEVELWIRE_SPAWN_ROUNDS");
    return setting != nullptr ? std::stoi(setting) : 20'000;
}

TEST(Memory, StaysFlatAsInstancesAreSpawnedAndDestroyed) {
    Scene scene;
    stock::define_timer(scene);
    stock::define_spawner(scene);
    stock::define_memory(scene);
    ASSERT_TRUE(scene.load(scene.read("nest.xml", R"(<level>
        <prefab name="Wasp"><input name="sting"/> <output name="alive" value="1"/> <timer name="Life" duration="99"/>
          <script>@Life::start <- 1  @Stings::add <- $THIS$.sting  @Stings::add <- delay(1, 50)</script>
        </prefab>
        <spawner name="Nest" prefab="Wasp"/> <memory name="Stings" value="0"/> <memory name="Last"/>
        <script>wasp = @Nest.last_spawned  wasp::sting <- wasp.alive  @Last::set <- wasp</script>
      </level>)")));
    const auto rounds = [&](int count) {
        for (int round = 0; round < count; ++round) {
            scene.send(scene.find("Nest"), "spawn");
            scene.destroy(*scene.state<Component>(scene.find("Last"), "value"));
        }
        return heap.bytes_in_use;
    };
    const std::size_t settled = rounds(1000);
    EXPECT_LE(rounds(spawn_rounds()), settled + 2000);
    EXPECT_EQ(scene.state<int>(scene.find("Stings"), "value"), 1000 + spawn_rounds());
}

TEST(Memory, StaysFlatAsASliceComesAndGoes) {
    Scene scene;
    stock::define_memory(scene);
    const LevelFile cave =
        scene.read("cave.xml", R"(<level><prefab name="P"><input name="in"/></prefab>
        <instance name="I" prefab="P"/><memory name="Lake" value="1"/></level>)");
    scene.spawn("memory", "Visits", {{"value", "0"}});
    scene.load_script("@Visits::add <- @Lake.value  @I::in <- @Lake");
    const auto rounds = [&](int count) {
        for (int round = 0; round < count; ++round) scene.unload(scene.load(cave));
        return heap.bytes_in_use;
    };
    const std::size_t settled = rounds(100);
    EXPECT_LE(rounds(2000), settled + 2000);
    EXPECT_EQ(scene.state<int>(scene.find("Visits"), "value"), 2100);
}

TEST(Overlay, AccountsForMostOfTheHeap) {
    const Folder folder;
    std::string level = "<level>";
    std::string script;
    for (int number = 0; number < 3000; ++number) {
        const std::string name = "Switch" + std::to_string(number);
        level += "<relay name='" + name + "'/>";
        script.append("@").append(name).append("::in <- {@Switch0.out > 3}\n");
    }
    folder.write("big.xml", level + "<script>" + script + "</script></level>");
    Stage stage({}, false);
    const Overlay overlay(stage.scene);
    const std::size_t heap_before = heap.bytes_in_use;
    const std::size_t told_before = overlay.memory().total();
    const Level big = stage.scene.load("big.xml");
    const auto share = static_cast<double>(overlay.memory().total() - told_before) /
                       static_cast<double>(heap.bytes_in_use - heap_before);
    EXPECT_TRUE(share > 0.8 && share <= 1) << share;
    stage.scene.stream_out(big);
    EXPECT_GT(overlay.memory().streamed_out, 0);
    EXPECT_EQ(overlay.memory().levels, 0);
}

}  // namespace
}  // namespace lw::test
