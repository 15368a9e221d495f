#include "comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "random_level.hpp"
#include "steps.hpp"
#include "support/stage.hpp"

namespace lw::test::model {
namespace {

Ids add_components(Stage& stage) {
    Ids ids;
    for (const std::string name : component_names) {
        stage.load(element_for(name));
        ids[name] = stage.scene.find(name).id().text();
    }
    return ids;
}

/// `witness` gets a line for each step, and then the save.
Comparison compare_one_way(std::uint32_t seed, std::string_view nudges, bool native_code,
                           Lines& witness) {
    const bool uses_api = seed / 4 % 2 == 1;
    Stage stage({.limits = {.emissions = budget_for(seed)},
                 .fallback_type = "thing",
                 .native_code = native_code},
                !uses_api);
    const auto ids = add_components(stage);
    Connection traces;
    int steps = 0;
    Interpreter interpreter({component_names.begin(), component_names.end()}, ids,
                            budget_for(seed));
    std::string history = fmt::format("seed {}\n", seed);
    std::size_t faulty_operators = 0;
    std::map<int, Level> levels;
    int loads = 0;
    Comparison result;
    for (const Step& step : random_steps(seed, nudges)) {
        Lines expected;
        try {
            expected = interpreter.take(step);
        } catch (const OutOfHand&) {
            result.got_out_of_hand = true;
            break;
        }
        // Tracing has a path of its own through a wave, and may begin and end at any time.
        if (seed % 16 == 5 && steps++ % 10 == 0)
            traces = traces ? Connection() : stage.scene.on_trace([](const Trace& /*trace*/) {});
        const std::string text = spell(step);
        history += text + '\n';
        bool is_taken = true;
        if (step.kind == Step::Kind::load) {
            is_taken = bool(levels[++loads] = stage.load(text));
        } else if (step.kind == Step::Kind::unload) {
            stage.scene.unload(levels[step.level]);
        } else if (uses_api) {
            take_directly(stage.scene, step, ids);
        } else {
            is_taken = stage.play(text);
        }
        const Lines log = stage.take_log();
        std::string& seen =
            witness.emplace_back(fmt::format("{}: {}", text, stage.scene.checksum()));
        for (const Diagnostic& diagnostic : stage.diagnostics) seen += render(diagnostic);
        const Lines codes = stage.take_codes();
        const auto count = [&](const char* code) { return std::ranges::count(codes, code); };
        faulty_operators += count("LW0304") + count("LW0305");
        is_taken &= count("LW0406") == 0;
        // One call shows no more than 100 warnings.
        if (count("LW0004") != 0) faulty_operators = interpreter.faulty_operators();
        if (!is_taken || log != expected || faulty_operators != interpreter.faulty_operators()) {
            result.difference = fmt::format(
                "{}The last step {}, with {} warnings and:\n{}\nThe interpreter has {} and:\n{}",
                history, is_taken ? "was taken" : "failed", faulty_operators, fmt::join(log, "\n"),
                interpreter.faulty_operators(), fmt::join(expected, "\n"));
            break;
        }
        result.deliveries += expected.size();
        result.rules_met = interpreter.rules_met();
    }
    witness.push_back(stage.scene.save());
    return result;
}

}  // namespace

Comparison compare_with_interpreter(std::uint32_t seed, std::string_view nudges) {
    Lines interpreted;
    Lines compiled;
    Comparison result = compare_one_way(seed, nudges, false, interpreted);
    if (result.difference.empty()) result = compare_one_way(seed, nudges, true, compiled);
    if (result.difference.empty() && compiled != interpreted) {
        const auto [one, other] = std::ranges::mismatch(interpreted, compiled);
        result.difference = fmt::format("seed {}\nInterpreted: {}\nNative: {}", seed, *one, *other);
    }
    return result;
}

}  // namespace lw::test::model
