// Plays random scripts through the runtime and through the naive interpreter, and compares them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "model/interpreter.hpp"
#include "model/random_level.hpp"
#include "model/steps.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using model::Step;

model::Ids add_components(Stage& stage) {
    model::Ids ids;
    for (const std::string name : model::component_names) {
        stage.load(model::element_for(name));
        ids[name] = stage.scene.find(name).id().text();
    }
    return ids;
}

struct Totals {
    std::size_t deliveries = 0;
    std::size_t out_of_hand = 0;
};

void compare(std::uint32_t seed, Totals& totals) {
    const bool uses_api = seed / 4 % 2 == 1;
    Stage stage({.fallback_type = "thing"}, !uses_api);
    const auto ids = add_components(stage);
    Connection traces;
    int steps = 0;
    model::Interpreter interpreter(ids);
    std::string history = fmt::format("seed {}\n", seed);
    std::size_t faulty_operators = 0;
    std::map<int, Level> levels;
    int loads = 0;
    for (const Step& step : model::random_steps(seed)) {
        Lines expected;
        try {
            expected = interpreter.take(step);
        } catch (const model::OutOfHand&) {
            ++totals.out_of_hand;
            return;
        }
        // Tracing has a path of its own through a wave, and may begin and end at any time.
        if (seed % 16 == 5 && steps++ % 10 == 0)
            traces = traces ? Connection() : stage.scene.on_trace([](const Trace& /*trace*/) {});
        const std::string text = spell(step);
        history += text + '\n';
        if (step.kind == Step::Kind::load) {
            ASSERT_TRUE(levels[++loads] = stage.load(text)) << history;
        } else if (step.kind == Step::Kind::unload) {
            stage.scene.unload(levels[step.level]);
        } else if (uses_api) {
            take_directly(stage.scene, step, ids);
        } else {
            ASSERT_TRUE(stage.play(text)) << history;
        }
        ASSERT_EQ(stage.take_log(), expected) << history;
        for (const std::string& code : stage.take_codes()) {
            if (code == "LW0304" || code == "LW0305") ++faulty_operators;
        }
        ASSERT_EQ(faulty_operators, interpreter.faulty_operators()) << history;
        totals.deliveries += expected.size();
    }
}

class RandomLevels : public testing::TestWithParam<std::uint32_t> {};

constexpr std::uint32_t batches = 4;

TEST_P(RandomLevels, PlayAsTheNaiveInterpreterDoes) {
    const char* setting = std::getenv("LEVELWIRE_SEEDS");
    const auto seeds = static_cast<std::uint32_t>(setting != nullptr ? std::stoul(setting) : 2000);
    Totals totals;
    for (std::uint32_t seed = GetParam(); seed < seeds && !HasFailure(); seed += batches) {
        compare(seed, totals);
    }
    // Levels that do nothing, or that are all given up, would agree too.
    EXPECT_GT(totals.deliveries, 20 * seeds / batches);
    EXPECT_LT(totals.out_of_hand, seeds / batches / 5);
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomLevels, testing::Range(0U, batches));

}  // namespace
}  // namespace lw::test
