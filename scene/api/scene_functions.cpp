#include <cmath>

#include <fmt/format.h>

#include <levelwire/scene.hpp>

#include "scene_core.hpp"
#include "tokens.hpp"

// The functions that an engine adds to the language.

namespace lw::detail {

/// Takes what one call gives.
class FunctionResult {
public:
    const Site& site;
    WaveContext& wave;
    Value value = {};

    void refuse(const std::string& reason) const {
        wave.warn(site, Fault::call_refused, wave.texts().keep(std::string_view(reason)));
    }
};

void set_result(FunctionResult& result, Payload payload) {
    const Tagged given = tagged_of(payload);
    if (given.is_text() && given.size() > result.wave.payload_limit())
        return result.refuse(too_long("gives a text that", result.wave.payload_limit()));
    result.value = result.wave.texts().keep(given);
}

void set_result(FunctionResult& result, double number) {
    if (!std::isfinite(number)) return result.wave.warn(result.site, Fault::not_finite, {});
    result.value = Value::finite(number);
}

namespace {

Value call_engine(Runtime& runtime, const FunctionDeclaration& function, const Site& site,
                  WaveContext& wave) {
    std::array<Payload, most_operands> arguments;
    for (std::size_t i = 0; i < function.parameters.size(); ++i)
        arguments[i] = Payload(wave.texts().payload(site.input(i)));
    FunctionResult result{site, wave};
    try {
        std::size_t refused = 0;
        // The graph is in motion, so whatever the function asks of the scene is dropped.
        const Scoped calling(runtime.is_calling_function, true);
        runtime.dispatcher.frozenly([&] { refused = function.call(arguments.data(), result); });
        if (refused != 0) {
            result.refuse(fmt::format("needs {} as its value {}, but got {}",
                                      with_article(function.parameters[refused - 1]), refused,
                                      in_quotes(arguments[refused - 1].text())));
        }
    } catch (...) {
        result.refuse("failed: " + current_exception_text());
    }
    return result.value;
}

/// "" if the name will do.
std::string_view fault_in_name(const Runtime& runtime, std::string_view name) {
    if (name.empty() || name.front() < 'a' || name.front() > 'z' || scan_word(name) != name.size())
        return "it must be a word that starts with a letter from a to z";
    if (std::ranges::find(operator_table(), name, &Operator::name) != operator_table().end())
        return "the language has that already";
    return runtime.functions.contains(runtime.texts.find(name)) ? "it is taken" : "";
}

}  // namespace

void declare_function(SceneCore& scene, FunctionDeclaration function) {
    Runtime& runtime = scene.runtime;
    if (const std::string_view fault = fault_in_name(runtime, function.name); !fault.empty()) {
        return scene.faults.report_misuse(fmt::format("{} cannot be the name of a function: {}",
                                                      in_quotes(function.name), fault));
    }
    const Symbol name = runtime.texts.pin(function.name);
    EngineFunction added{std::string(function.name),
                         std::string(function.description),
                         function.parameters,
                         std::string(function.result),
                         {}};
    added.call = [&runtime, function = std::move(function)](const Site& site, WaveContext& wave) {
        return call_engine(runtime, function, site, wave);
    };
    runtime.functions.emplace(name, std::move(added));
}

}  // namespace lw::detail

void lw::Scene::remove_function(std::string_view name) {
    if (core_->ticks.is_at_rest("rid of a function"))
        core_->runtime.functions.erase(core_->runtime.texts.find(name));
}
