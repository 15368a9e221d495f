#include "actions.hpp"

#include "saves/atomic_file.hpp"
#include "saves/envelope.hpp"
#include "waiting.hpp"

namespace lw::detail {

void Actions::take(const Step& step) {
    const Step::Subject& subject = step.subjects.front();
    switch (step.kind) {
        case Step::Kind::emit: return emit(step.subjects);
        case Step::Kind::send: return send(subject);
        case Step::Kind::spawn: return spawn(step.subjects);
        case Step::Kind::load: return load(subject.payload);
        case Step::Kind::reset: return reset(subject.component);
        case Step::Kind::stream_out: return stream_out(subject.payload);
        case Step::Kind::unload: return unload(subject.payload);
        case Step::Kind::wait: return wait(scene_, cast_.seconds_in(subject.payload));
        case Step::Kind::tick: return scene_.ticks.tick(cast_.seconds_in(subject.payload));
        case Step::Kind::save: return save(subject.payload);
        case Step::Kind::restore: return restore(subject.payload);
        case Step::Kind::reload: return reload(step);
        default: break;
    }
    const Component doomed = cast_.component(subject.component);
    scene_.observers.tell(&SceneObserver::destroying, doomed);
    scene_.lifecycle.destroy(scene_.runtime.components.find(doomed));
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
        if (!scene_.spawner.spawn(plan)) throw StepFailed{};
        return;
    }
    const Property* name = prefab_of(plan, cast_.report);
    const auto* prefab = name != nullptr
                             ? require_prefab(*name, {}, {scene_.library.prefabs()}, cast_.report)
                             : nullptr;
    if (prefab == nullptr) throw StepFailed{};
    const Recipe recipe{.definition = prefab->shared(), .instance = plan, .written_in = cast_.file};
    if (!scene_.spawner.spawn(recipe, plan.name, {})) throw StepFailed{};
}

void Actions::load(const Step::Word& file) {
    const std::string path = resolve_path(beside, file.text);
    if (const LevelId loaded = scene_.library.find(path);
        loaded != 0 && !scene_.levels.is_leaving(loaded))
        cast_.fail(code::bad_step, file.span, "this level is loaded already", "`unload` it first");
    const LevelPlan plan = read_level(scene_.files.open(path, cast_.where(file.span), cast_.report),
                                      scene_.files, scene_.options.limits, {});
    if (plan.files.empty()) throw StepFailed{};
    if (!plan.has_errors)
        scene_.observers.tell(&SceneObserver::loading, plan.files.front()->name());
    if (scene_.levels.load(plan).level == 0)
        cast_.fail(code::bad_step, file.span, "this level has errors, and was not loaded");
}

LevelId Actions::level_at(const Step::Word& file, bool may_be_kept) {
    const std::string path = resolve_path(beside, file.text);
    if (const LevelId loaded = scene_.library.find(path)) return loaded;
    const LevelId kept = scene_.library.find_kept(path);
    if (kept == 0) {
        cast_.fail(code::unknown_in_step, file.span, "this level is not loaded",
                   "the path starts from the playthrough's folder");
    }
    if (!may_be_kept) {
        cast_.fail(code::bad_step, file.span, "this level is streamed out already",
                   "`load` it first");
    }
    return kept;
}

void Actions::stream_out(const Step::Word& file) {
    const LevelId level = level_at(file, false);
    scene_.observers.tell(&SceneObserver::streaming_out, scene_.levels.path_of(level));
    scene_.levels.stream_out(level);
}

void Actions::unload(const Step::Word& file) {
    const LevelId level = level_at(file, true);
    scene_.observers.tell(&SceneObserver::unloading, scene_.levels.path_of(level));
    scene_.levels.unload(level);
}

void Actions::reset(const Step::Word& name) {
    const ComponentIndex instance = scene_.runtime.components.find(cast_.component(name));
    if (instance == 0) return;
    if (!scene_.runtime.components.type(instance).ports) {
        cast_.fail(code::bad_step, name.span, "only an instance of a prefab can be reset",
                   "a `slice` or a `memory` has an input for that: `send @Cave::reset`");
    }
    scene_.observers.tell(&SceneObserver::resetting, instance);
    scene_.runtime.dispatcher.reset(instance);
}

void Actions::choose_main_level() {
    if (main_level_ != 0 || scene_.library.levels().empty()) return;
    const auto& [key, level] = *scene_.library.levels().rbegin();
    main_level_ = key;
    main_folder_ = utf8_of(path_of(scene_.library.source_of(key).files.path).parent_path());
}

std::string Actions::path_of_save(const Step::Word& file) {
    std::string path = resolve_path(beside, file.text);
    if (!scene_.files.is_in_root(path, cast_.where(file.span), cast_.report)) throw StepFailed{};
    return path;
}

void Actions::save(const Step::Word& file) {
    const std::string path = path_of_save(file);
    Report unheard;
    std::error_code missing;
    const bool replaces = std::filesystem::is_regular_file(path_of(path), missing);
    const auto former = replaces ? scene_.files.bytes_of(path, {}, unheard) : std::nullopt;
    if (replaces && !(former && starts_like_save(*former))) {
        cast_.fail(code::bad_step, file.span, "this would replace a file that is no save",
                   "give the save a name like `game.save`");
    }
    const std::string bytes = scene_.saves.save(main_folder_);
    if (bytes.empty()) cast_.fail(code::bad_step, file.span, "nothing was saved");
    write_atomically(path, bytes, cast_.where(file.span), cast_.report);
}

void Actions::restore(const Step::Word& file) {
    const std::string path = path_of_save(file);
    const auto bytes = scene_.files.bytes_of(path, cast_.where(file.span), cast_.report);
    if (bytes && !scene_.saves.restore(*bytes, {path, main_folder_, main_level_})) {
        cast_.fail(code::bad_step, file.span,
                   "this save was not restored, and nothing has changed");
    }
}

void Actions::reload(const Step& step) {
    const Step::Word& file = step.subjects.front().payload;
    const auto read = [&](const std::string& path) {
        return read_level(scene_.files.open(path, cast_.where(step.span), cast_.report),
                          scene_.files, scene_.options.limits, {});
    };
    std::map<LevelId, LevelPlan> plans;
    if (file.text.empty()) {
        for (const auto& [key, level] : scene_.library.levels()) {
            if (scene_.library.source_of(key).files.is_on_disk)
                plans.emplace(key, read(scene_.library.source_of(key).files.path));
        }
    } else {
        const std::string path = resolve_path(beside, file.text);
        const LevelId slice = scene_.library.find(path);
        // It is read when it comes back.
        if (slice == 0 && scene_.library.find_kept(path) != 0) return;
        if (slice == 0 && !scene_.library.levels().contains(main_level_)) {
            cast_.fail(code::bad_step, file.span, "there is no level for this to replace",
                       "`load` it");
        }
        plans.emplace(slice != 0 ? slice : main_level_, read(path));
    }
    if (cast_.report.errors() != 0) throw StepFailed{};
    NewVersions versions;
    for (const auto& [key, plan] : plans) versions.emplace(key, &plan);
    if (!scene_.saves.reload(versions)) {
        cast_.fail(code::bad_step, step.span,
                   "the new version has errors, so the old one plays on");
    }
}

void Actions::emit(std::span<const Step::Subject> subjects) {
    std::vector<std::pair<OutputIndex, Tagged>> emissions;
    for (const Step::Subject& subject : subjects) {
        const Tagged payload = tagged_of(cast_.payload_of(subject));
        const ComponentIndex component = cast_.with_channel(subject);
        if (component == 0) continue;
        emissions.emplace_back(cast_.output_of(component, subject), payload);
    }
    const auto emit_all = [&] {
        for (const auto& [output, payload] : emissions)
            scene_.runtime.dispatcher.emit(output, payload);
    };
    emissions.size() == 1 ? emit_all() : scene_.runtime.dispatcher.emit_together(emit_all);
}

void Actions::send(const Step::Subject& subject) {
    const Tagged payload = tagged_of(cast_.payload_of(subject));
    const ComponentIndex component = cast_.with_channel(subject);
    if (component == 0) return;
    const Symbol channel = scene_.runtime.texts.intern(subject.channel.text);
    scene_.runtime.dispatcher.send(
        {component, scene_.runtime.components.find_input(component, channel), channel}, payload);
}

}  // namespace lw::detail
