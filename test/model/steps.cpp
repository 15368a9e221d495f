#include "steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lw::test::model {
namespace {

/// Emits as an engine would: a truth or a number where the text is the spelling of one.
void emit_typed(Scene& scene, const Emission& emission, const Ids& ids) {
    const auto& [name, channel, text] = emission;
    const auto number = Payload(text).number();
    Payload payload = text;
    if (number && Payload(*number) == payload) payload = *number;
    if (text.empty() || (text == "1" && channel == "x")) payload = !text.empty();
    if (text.starts_with('@')) payload = scene.find_id(ids.at(text.substr(1))).id();
    scene.emit(scene.find(name), channel, payload);
}

}  // namespace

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

std::string element_for(const std::string& name) {
    const char* element = name[0] == 'M' ? "memory value='0'" : "thing";
    return fmt::format("<{} name='{}'/>", name[0] == 'R' ? "relay" : element, name);
}

void take_directly(Scene& scene, const Step& step, const Ids& ids) {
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

}  // namespace lw::test::model
