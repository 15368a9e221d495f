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
    parts.reserve(step.scripts.size() + step.emissions.size());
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
        case Step::Kind::unload: return fmt::format("unload level {}", step.level);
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

/// Emits as an engine would: a truth or a number where the text is the spelling of one.
void emit_typed(Scene& scene, const model::Emission& emission,
                const std::map<std::string, std::string>& ids) {
    const auto& [name, channel, text] = emission;
    const auto number = Payload(text).number();
    Payload payload = text;
    if (number && Payload(*number) == payload) payload = *number;
    if (text.empty() || (text == "1" && channel == "x")) payload = !text.empty();
    if (text.starts_with('@')) payload = scene.find_id(ids.at(text.substr(1))).id();
    scene.emit(scene.find(name), channel, payload);
}

/// Plays a step through the API, with no playthrough watching.
void take_directly(Scene& scene, const Step& step, const std::map<std::string, std::string>& ids) {
    const auto emit_all = [&] {
        for (const auto& emission : step.emissions) emit_typed(scene, emission, ids);
    };
    if (step.kind == Step::Kind::emit)
        return step.emissions.size() == 1 ? emit_all() : scene.emit_together(emit_all);
    if (step.kind == Step::Kind::destroy)
        return scene.destroy(scene.find(step.emissions[0].component));
    if (step.kind == Step::Kind::send) {
        return scene.send(scene.find(step.emissions[0].component), "set",
                          step.emissions[0].payload);
    }
    for (const std::int64_t tick : step.ticks()) scene.tick(static_cast<double>(tick) / 1e9);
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
