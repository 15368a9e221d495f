// Plays random scripts through the runtime and through the naive interpreter, and compares them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "model/interpreter.hpp"
#include "model/random_level.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using model::Step;

std::string spell(const Step& step) {
    std::vector<std::string> parts;
    for (const auto& script : step.scripts)
        parts.push_back("<script>\n" + script.text + "</script>");
    for (const auto& [name, channel, payload] : step.emissions) {
        parts.push_back(fmt::format("@{}{}{} {}", name, step.kind == Step::Kind::send ? "::" : ".",
                                    channel,
                                    payload.starts_with('@') ? payload : '"' + payload + '"'));
    }
    switch (step.kind) {
        case Step::Kind::emit: return fmt::format("emit {}", fmt::join(parts, ", "));
        case Step::Kind::send: return "send " + parts[0];
        case Step::Kind::destroy: return "destroy @" + step.emissions[0].component;
        case Step::Kind::wait: return fmt::format("wait {}", step.tenths_of_second / 10.0);
        case Step::Kind::load: break;
    }
    return fmt::format("{}", fmt::join(parts, "\n"));
}

std::map<std::string, std::string> add_components(Stage& stage) {
    std::map<std::string, std::string> ids;
    for (const std::string name : model::component_names) {
        const char* element = name[0] == 'M' ? "memory value='0'" : "thing";
        stage.load(fmt::format("<{} name='{}'/>", name[0] == 'R' ? "relay" : element, name));
        ids[name] = stage.scene.find(name).id().text();
    }
    return ids;
}

struct Totals {
    std::size_t deliveries = 0;
    std::size_t out_of_hand = 0;
};

void compare(std::uint32_t seed, Totals& totals) {
    Stage stage({.fallback_type = "thing"});
    model::Interpreter interpreter(add_components(stage));
    std::string history = fmt::format("seed {}\n", seed);
    std::size_t faulty_operators = 0;
    for (const Step& step : model::random_steps(seed)) {
        Lines expected;
        try {
            expected = interpreter.take(step);
        } catch (const model::OutOfHand&) {
            ++totals.out_of_hand;
            return;
        }
        const std::string text = spell(step);
        history += text + '\n';
        ASSERT_TRUE(step.kind == Step::Kind::load ? bool(stage.load(text)) : stage.play(text))
            << history << render(stage.diagnostics.back());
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
