#include "actions.hpp"

#include "spawning.hpp"
#include "waiting.hpp"

namespace lw::detail {

void Actions::take(const Step& step) {
    const Step::Subject& subject = step.subjects.front();
    switch (step.kind) {
        case Step::Kind::emit: return emit(step.subjects);
        case Step::Kind::send: return send(subject);
        case Step::Kind::spawn: return spawn(step.subjects);
        case Step::Kind::load: return load(subject.payload);
        case Step::Kind::unload: return unload(subject.payload);
        case Step::Kind::wait: return wait(scene_, cast_.duration_of(subject.payload));
        case Step::Kind::tick: return scene_.tick(cast_.duration_of(subject.payload));
        default: break;
    }
    const Component doomed = cast_.component(subject.component);
    scene_.tell(&SceneObserver::destroying, doomed);
    scene_.destroy(doomed);
}

void Actions::spawn(std::span<const Step::Subject> subjects) {
    const Step::Word& type = subjects.front().channel;
    ComponentPlan plan{type.text, subjects.front().component.text, cast_.where(type.span),
                       cast_.where(subjects.front().component.span)};
    for (const Step::Subject& given : subjects.subspan(1)) {
        plan.properties.push_back({given.channel.text, given.payload.text,
                                   cast_.where(given.channel.span),
                                   cast_.where(given.payload.span)});
    }
    if (plan.type != ComponentPlan::instance) {
        scene_.tell(&SceneObserver::spawning, plan, "");
        if (!make_component(scene_, plan, {})) throw StepFailed{};
        return;
    }
    const Property* name = prefab_of(plan, cast_.report);
    const auto* prefab =
        name != nullptr ? require_prefab(*name, {}, scene_.prefabs, cast_.report) : nullptr;
    if (prefab == nullptr) throw StepFailed{};
    const Recipe recipe{.definition = prefab->shared(), .instance = plan, .written_in = cast_.file};
    if (!spawn_instance(scene_, recipe, plan.name, {})) throw StepFailed{};
}

void Actions::load(const Step::Word& file) {
    const std::string path = resolve_path(beside, file.text);
    if (find_level(path) != 0)
        cast_.fail(code::bad_step, file.span, "this level is loaded already", "`unload` it first");
    const LevelPlan plan = read_level(scene_.files.open(path, cast_.where(file.span), cast_.report),
                                      scene_.files, scene_.options.limits, {});
    if (plan.files.empty()) throw StepFailed{};
    if (load_level(scene_, plan).level == 0)
        cast_.fail(code::bad_step, file.span, "this level has errors, and was not loaded");
}

void Actions::unload(const Step::Word& file) {
    const LevelId level = find_level(resolve_path(beside, file.text));
    if (level == 0) {
        cast_.fail(code::unknown_in_step, file.span, "this level is not loaded",
                   "the path starts from the playthrough's folder");
    }
    scene_.tell(&SceneObserver::unloading, level);
    scene_.unload(level);
}

LevelId Actions::find_level(const std::string& path) const {
    for (const auto& [level, loaded] : scene_.levels) {
        if (scene_.files.is_same(loaded.path, path)) return level;
    }
    return 0;
}

void Actions::emit(std::span<const Step::Subject> subjects) {
    std::vector<std::pair<Output*, Tagged>> emissions;
    std::set<const Output*> outputs;
    for (const Step::Subject& subject : subjects) {
        const Tagged payload = tagged_of(cast_.payload_of(subject));
        ComponentRecord* record = cast_.with_channel(subject);
        if (record == nullptr) continue;
        Output* output = record->find_output(subject.channel.text);
        if (!outputs.insert(output).second) {
            cast_.fail(code::bad_step, subject.channel.span, "one wave cannot emit a channel twice",
                       "give each payload an `emit` of its own");
        }
        emissions.emplace_back(output, payload);
    }
    const auto emit_all = [&] {
        for (const auto& [output, payload] : emissions) scene_.router.emit(*output, payload);
    };
    emissions.size() == 1 ? emit_all() : scene_.router.emit_together(emit_all);
}

void Actions::send(const Step::Subject& subject) {
    const Tagged payload = tagged_of(cast_.payload_of(subject));
    ComponentRecord* record = cast_.with_channel(subject);
    if (record == nullptr) return;
    const std::string& channel = subject.channel.text;
    scene_.router.send({record, record->find_input(channel), Tagged::of_text(channel)}, payload);
}

}  // namespace lw::detail
