// Interrupts random games with saves, snapshots and reloads, none of which may show.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <memory>
#include <random>

#include <levelwire/stock.hpp>

#include "model/interpreter.hpp"
#include "model/random_level.hpp"
#include "model/steps.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using model::Step;

std::uint32_t seeds_to_try(std::uint32_t usual) {
    const char* setting = std::getenv("LEVELWIRE_SEEDS");
    return setting != nullptr ? static_cast<std::uint32_t>(std::stoul(setting)) : usual;
}

/// A game whose files are in memory, and whose process may be replaced.
class Game {
public:
    explicit Game(std::uint32_t seed) : seed_(seed) { start_process(seed); }

    [[nodiscard]] Scene& scene() const { return stage->scene; }

    bool load(const std::string& path, const std::string& contents) {
        files_[path] = "<level>" + contents + "</level>";
        return bool(scene().load(path));
    }

    /// Does one thing that must change nothing. `stray` plays on for a while.
    void interrupt(std::mt19937& random, const std::function<void()>& stray, std::string& history) {
        const std::string save = scene().save();
        ASSERT_NE(save, "");
        const auto way = random() % 5;
        history += fmt::format("interruption {}\n", way);
        Snapshot snapshot;
        ASSERT_TRUE(scene().take_snapshot(snapshot));
        if (way <= 1) stray();
        if (way == 2) start_process(seed_ + random() % 2);
        stage->take_log();
        stage->take_codes();

        if (way == 0) {
            ASSERT_TRUE(scene().roll_back(snapshot));
        } else if (way <= 2) {
            ASSERT_TRUE(scene().restore(save)) << render(stage->diagnostics.at(0));
        } else if (way == 3) {
            const auto file = std::next(files_.begin(), random() % files_.size());
            const Level level = scene().find_level(file->first);
            ASSERT_TRUE(!level || scene().reload(level, scene().read(file->first)));
        }
        ASSERT_THAT(stage->take_log(), testing::IsEmpty());
        for (const Diagnostic& found : stage->diagnostics)
            ASSERT_FALSE(found.code.starts_with("LW09")) << render(found);
        const std::string again = scene().save();
        const auto differ = std::mismatch(save.rbegin(), save.rend(), again.rbegin(), again.rend());
        ASSERT_TRUE(again == save) << "the saves last differ in:\n"
                                   << std::string(differ.first.base(), save.end()).substr(0, 300);
    }

    std::unique_ptr<Stage> stage;

private:
    void start_process(std::uint64_t seed) {
        const auto read = [this](const std::string& path) {
            return files_.contains(path) ? std::optional(files_[path]) : std::nullopt;
        };
        stage = std::make_unique<Stage>(
            Options{.seed = seed, .read_file = read, .fallback_type = "thing"}, false);
        stock::define_presets(scene());
    }

    std::uint32_t seed_;
    std::map<std::string, std::string> files_;
};

/// Gives how many deliveries there were.
void play_random_level(std::uint32_t seed, std::size_t& deliveries) {
    Game game(seed);
    model::Ids ids;
    for (const std::string name : model::component_names) {
        game.load(name, model::element_for(name));
        ids[name] = game.scene().find(name).id().text();
    }
    std::vector<Step> steps = model::random_steps(seed);
    std::vector<Lines> expected;
    try {
        model::Interpreter interpreter(
            {model::component_names.begin(), model::component_names.end()}, ids,
            Limits().emissions);
        for (const Step& step : steps) expected.push_back(interpreter.take(step));
    } catch (const model::OutOfHand&) {
        steps.erase(steps.begin() + std::ssize(expected), steps.end());
    }
    std::mt19937 random(seed);
    int loads = 0;
    const auto take = [&](const Step& step, const std::string& path) {
        if (step.kind == Step::Kind::load) {
            game.load(path, spell(step));
        } else if (step.kind == Step::Kind::unload) {
            game.scene().unload(game.scene().find_level(std::to_string(step.level)));
        } else {
            take_directly(game.scene(), step, ids);
        }
    };

    std::string history = fmt::format("seed {}\n", seed);
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const auto stray = [&] {
            const std::size_t end = std::min<std::size_t>(at + random() % 5, steps.size());
            for (std::size_t ahead = at; ahead < end; ++ahead) take(steps[ahead], "stray");
        };
        if (random() % 4 == 0) {
            ASSERT_NO_FATAL_FAILURE(game.interrupt(random, stray, history)) << history;
        }
        history += spell(steps[at]) + '\n';
        take(steps[at], std::to_string(loads += steps[at].kind == Step::Kind::load ? 1 : 0));
        ASSERT_EQ(game.stage->take_log(), expected[at]) << history;
        deliveries += expected[at].size();
    }
}

TEST(RandomSaves, LeaveScriptsPlayingAsTheNaiveInterpreterDoes) {
    const std::uint32_t seeds = seeds_to_try(100);
    std::size_t deliveries = 0;
    for (std::uint32_t seed = 0; seed < seeds && !HasFailure(); ++seed)
        play_random_level(seed, deliveries);
    EXPECT_GT(deliveries, 20 * seeds);
}

constexpr auto hive = R"(
    <prefab name="Wasp">
      <param name="STING" type="number" value="1"/> <input name="poke"/> <output name="stung"/>
      <timer name="Life" duration="0.7"/> <dice name="Mood" sides="100"/> <memory name="Pokes" value="0"/>
      <instance prefab="Door"/> <dice/>
      <script>
        @Life::start &lt;- 1
        @Mood::roll &lt;- delay($THIS$.poke, 0.2)
        @Pokes::add &lt;- on($THIS$.poke, $STING$)
        $THIS$::stung &lt;- @Mood.result
        @Log::wasp &lt;- $THIS$ ~ " " ~ @Pokes.value ~ " " ~ @Life.running
        @Hive::despawn &lt;- on(@Life.done, @Pokes.value > 2 ? $THIS$ : @Mood)
      </script>
    </prefab>
    <spawner name="Hive" prefab="Wasp" STING="2"/> <instance name="WaspQueen" prefab="Wasp"/>
    <group name="Swarm" members="Wasp*"/> <group name="Marked"/> <timer name="Clock" duration="0.3" repeat="true"/>
    <machine name="Alarm" rules="calm a alert; alert a wild; * b calm"/> <entity name="Bee" speed="2" x="1"/>
    <thing name="In"/> <thing name="Log"/>
    <script>
      @Hive::spawn &lt;- @In.a
      @Swarm::poke &lt;- @In.b
      @Marked::join &lt;- on(@In.c, @Hive.last_spawned)
      @Marked::join &lt;- on(@In.d, @WaspQueen)
      @Clock::start &lt;- once(@In.c)
      @Marked::poke &lt;- @Clock.done
      @Alarm::event &lt;- @In.a
      @Bee::x &lt;- @Swarm.stung
      @Log::marked &lt;- @Marked.stung
      @Log::swarm &lt;- @Swarm.stung ~ " " ~ @Swarm.count ~ " " ~ @Alarm.state ~ " " ~ @Bee.position
      @Log::last &lt;- (@Hive.last_spawned).stung
      @Log::cave &lt;- @Bat.value
      @Bat::set &lt;- @Swarm.count
    </script>)";

void take_hive_step(Game& game, std::uint32_t number) {
    Scene& scene = game.scene();
    const std::uint32_t detail = number / 16;
    const std::vector<Component> all = scene.find_all("Wasp");
    switch (number % 16) {
        case 0: return scene.destroy(all.empty() ? Component() : all[detail % all.size()]);
        case 1: scene.spawn(scene.find_prefab("Wasp"), "", {{"STING", "3"}}); return;
        case 2: scene.spawn("timer", "", {{"duration", "2"}}); return;
        case 3:
            if (const Level cave = scene.find_level("cave"))
                return detail % 3 == 0 ? scene.unload(cave) : scene.stream_out(cave);
            game.load("cave",
                      "<memory name='Bat'/><spawner name='Nest' "
                      "prefab='Wasp'/><script>@Nest::spawn &lt;- delay(1, 0.4)</script>");
            return;
        case 4: return scene.reset(scene.find("WaspQueen"));
        case 5:
        case 6:
        case 7:
        case 8: return scene.tick(0.05 * (detail % 8));
        default:
            return scene.emit(scene.find("In"), std::string(1, "aabbbcd"[detail % 7]),
                              detail % 3 == 0 ? "b" : "a");
    }
}

TEST(RandomSaves, LeavePrefabsSlicesAndStockComponentsPlayingAsTheirTwinDoes) {
    const std::uint32_t seeds = seeds_to_try(100) / 5;
    std::size_t deliveries = 0;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        Game game(seed);
        Game twin(seed);
        ASSERT_TRUE(game.load("hive", hive) && twin.load("hive", hive));
        ASSERT_EQ(game.stage->take_log(), twin.stage->take_log());
        std::mt19937 random(seed);
        const auto draw = [&] { return static_cast<std::uint32_t>(random()); };
        const auto stray = [&] {
            for (auto left = random() % 6; left-- > 0;) take_hive_step(game, draw());
        };
        std::string history = fmt::format("seed {}\n", seed);
        for (int step = 0; step < 80; ++step) {
            if (random() % 4 == 0) {
                ASSERT_NO_FATAL_FAILURE(game.interrupt(random, stray, history)) << history;
            }
            const std::uint32_t number = draw();
            history += fmt::format("step {} {}\n", number % 16, number / 16);
            take_hive_step(game, number);
            take_hive_step(twin, number);
            const Lines expected = twin.stage->take_log();
            ASSERT_EQ(game.stage->take_log(), expected) << history;
            deliveries += expected.size();
        }
    }
    EXPECT_GT(deliveries, 100 * seeds);
}

}  // namespace
}  // namespace lw::test
