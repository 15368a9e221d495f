#include "stage.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include <levelwire/machine.hpp>
#include <levelwire/stock.hpp>

namespace lw::test {
namespace {

Options with_things(Options options) {
    if (options.fallback_type.empty()) {
        options.fallback_type = "thing";
        options.invent_components = true;
    }
    return options;
}

}  // namespace

Stage::Stage(Options options, bool has_playthrough)
    : scene(with_things(std::move(options))),
      connection_(
          scene.on_diagnostic([this](const Diagnostic& found) { diagnostics.push_back(found); })) {
    if (has_playthrough) playthrough_.emplace(scene);
    stock::define_relay(scene);
    stock::define_memory(scene);
    stock::define_timer(scene);
    stock::define_group(scene);
    stock::define_dice(scene);
    stock::define_entity(scene);
    stock::define_machine(scene);
    stock::define_spawner(scene);
    scene.define("thing").any_event().any_input(
        [this](Component self, std::string_view channel, std::string_view text) {
            log_.push_back(fmt::format("{}::{}={}", scene.name(self), channel, text));
        });
}

Level Stage::load(std::string_view level_contents) {
    return scene.load(
        scene.read("test.level.xml", fmt::format("<level>{}</level>", level_contents)));
}

Level Stage::load_script(std::string script) { return scene.load_script(std::move(script)); }

bool Stage::play(const std::string& steps) {
    std::istringstream stream(steps);
    return playthrough_.value().play(stream, "test.play");
}

Lines Stage::take_log() { return std::exchange(log_, {}); }

Lines Stage::take_codes() {
    Lines codes;
    for (const Diagnostic& diagnostic : std::exchange(diagnostics, {}))
        codes.push_back(diagnostic.code);
    return codes;
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) result += text;
    return result;
}

}  // namespace lw::test
