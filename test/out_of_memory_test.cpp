// Each call is made again and again, and each time another of its allocations fails.

#include <gtest/gtest.h>

#include <functional>
#include <new>

#include <levelwire/stock.hpp>

#include "support/heap.hpp"

namespace lw::test {
namespace {

constexpr std::string_view nest_level = R"(<level>
  <prefab name="Wasp"><input name="hit"/><output name="down"/>
    <memory name="Hits" value="0"/><timer name="Rest" duration="1"/>
    <script>@Hits::add <- $THIS$.hit  @Rest::start <- 1  $THIS$::down <- delay(@Hits.value > 1, 0.5)
      @Score::add <- @Hits.value</script></prefab>
  <memory name="Score" value="0"/><group name="Wasps" members="Wasp*"/>
  <instance name="WaspQueen" prefab="Wasp"/>
  <script>@Score::add <- on(@Wasps.gone, 10)  @Wasps::hit <- 1  @Score::add <- @Guest.value</script></level>)";

struct Nest {
    Nest() {
        stock::define_memory(scene);
        stock::define_timer(scene);
        stock::define_group(scene);
        level = scene.load("nest.xml");
        scene.take_snapshot(snapshot);
        earlier = scene.save();
        wasp = scene.spawn(scene.find_prefab("Wasp"));
        scene.tick(0.25);
    }

    static std::optional<std::string> read(const std::string& path) {
        return std::string(path.ends_with("nest.xml") ? nest_level
                                                      : R"(<level><memory name="Guest" value="5"/>
            <instance name="WaspGuard" prefab="Wasp"/></level>)");
    }

    Scene scene{{.read_file = read}};
    Level level;
    Component wasp;
    Snapshot snapshot;
    std::string earlier;
};

struct Call {
    const char* name;
    std::function<void(Nest&)> make;
};

class OutOfMemory : public testing::TestWithParam<Call> {};

TEST_P(OutOfMemory, LeavesASceneThatPlaysSavesAndRestores) {
    std::size_t failures = 0;
    // A restore allocates thousands of times, so past the first hundred only some are tried.
    for (std::size_t number = 1;; number += 1 + number / 100) {
        SCOPED_TRACE(number);
        Nest nest;
        heap.failing = heap.allocations + number;
        try {
            GetParam().make(nest);
        } catch (const std::bad_alloc&) {
            ++failures;
        }
        if (std::exchange(heap.failing, 0) != 0) break;

        nest.scene.tick(0.25);
        const std::string save = nest.scene.save();
        Nest other;
        ASSERT_TRUE(other.scene.restore(save));
        for (Nest* both : {&nest, &other}) {
            both->scene.destroy(both->scene.find("WaspQueen"));
            both->scene.tick(2);
        }
        ASSERT_EQ(nest.scene.state<int>(nest.scene.find("Score"), "value"),
                  other.scene.state<int>(other.scene.find("Score"), "value"));
        ASSERT_TRUE(nest.scene.restore(nest.earlier));
        ASSERT_EQ(nest.scene.save(), nest.earlier);
    }
    EXPECT_GT(failures, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Calls, OutOfMemory,
    testing::Values(
        Call{"spawn",
             [](Nest& nest) {
                 nest.scene.spawn("memory", "Guest", {{"value", "a text that is not short"}});
             }},
        Call{"spawn_prefabs",
             [](Nest& nest) {
                 for (int n = 0; n < 4; ++n) nest.scene.spawn(nest.scene.find_prefab("Wasp"));
             }},
        Call{"destroy", [](Nest& nest) { nest.scene.destroy(nest.wasp); }},
        Call{"load", [](Nest& nest) { nest.scene.load("guests.xml"); }},
        Call{"unload", [](Nest& nest) { nest.scene.unload(nest.level); }},
        Call{"save", [](Nest& nest) { static_cast<void>(nest.scene.save()); }},
        Call{"restore", [](Nest& nest) { nest.scene.restore(nest.earlier); }},
        Call{"reload",
             [](Nest& nest) { nest.scene.reload(nest.level, nest.scene.read("nest.xml")); }},
        Call{"roll_back",
             [](Nest& nest) {
                 nest.scene.destroy(nest.scene.find("WaspQueen"));
                 nest.scene.roll_back(nest.snapshot);
             }}),
    [](const auto& call) { return call.param.name; });

}  // namespace
}  // namespace lw::test
