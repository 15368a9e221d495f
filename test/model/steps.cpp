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
    parts.reserve(step.components.size() + step.scripts.size() + step.emissions.size());
    for (const std::string& name : step.components) parts.push_back(element_for(name));
    for (const auto& script : step.scripts) {
        const std::string element = "<script>\n" + script.text + "</script>";
        parts.push_back(script.instance.empty() ? element : element_for(script.instance, element));
    }
    for (const auto& [name, channel, payload] : step.emissions) {
        parts.push_back(fmt::format("@{}{}{} {}", name, step.kind == Step::Kind::send ? "::" : ".",
                                    channel,
                                    payload.starts_with('@') ? payload : '"' + payload + '"'));
    }
    switch (step.kind) {
        case Step::Kind::emit: return fmt::format("emit {}", fmt::join(parts, ", "));
        case Step::Kind::send: return "send " + parts[0];
        case Step::Kind::destroy: return "destroy @" + step.emissions[0].component;
        case Step::Kind::wait: return fmt::format("wait {}", step.count / 10.0);
        case Step::Kind::tick: return fmt::format("tick {} {}", step.seconds, step.count);
        case Step::Kind::unload: return fmt::format("unload level {}", step.level);
        case Step::Kind::load: break;
    }
    return fmt::format("{}", fmt::join(parts, "\n"));
}

std::string element_for(const std::string& name, const std::string& script) {
    switch (name[0]) {
        case 'M': return fmt::format("<memory name='{}' value='0'/>", name);
        case 'R': return fmt::format("<relay name='{}'/>", name);
        case 'G':
            return fmt::format("<group name='{}' members='{}'/>", name, name == "G1" ? "?" : "I?");
        case 'I':
            return fmt::format(
                "<prefab name='P{0}'><input name='x'/><input name='y'/><input name='set' "
                "value='0'/>"
                "<output name='out'/><output name='value' value='0'/>{1}</prefab>"
                "<instance name='{0}' prefab='P{0}'/>",
                name, script);
        default: return fmt::format("<thing name='{}'/>", name);
    }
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
        const auto& [name, channel, payload] = step.emissions[0];
        return scene.send(scene.find(name), channel, payload);
    }
    for (const double seconds : step.ticks()) scene.tick(seconds);
}

}  // namespace lw::test::model
