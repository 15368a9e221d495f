#include "spawning.hpp"

#include <fmt/format.h>

#include "characters.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// Start-ups are not emissions, so a prefab that spawns itself would pass the runaway guard.
bool may_spawn_again(SceneCore& scene, const Recipe& recipe) {
    constexpr std::size_t emissions_a_spawn = 16;
    const std::size_t most = scene.options.limits.emissions;
    const std::uint64_t renewals = scene.router.renewals();
    if (std::exchange(scene.spent.renewals, renewals) != renewals && !scene.spent.has_refused_spawn)
        scene.spent.spawned = 0;
    if (scene.spent.spawned <= most) {
        scene.spent.spawned += emissions_a_spawn + recipe.definition->size.components;
        return true;
    }
    if (!std::exchange(scene.spent.has_refused_spawn, true)) {
        scene.router.courier().report(
            code::runaway,
            fmt::format("one event keeps spawning {}, and was stopped at the limit of {} emissions",
                        ticked(recipe.definition->name), grouped(most)),
            limit_hint("spread them over time with `delay`", "emissions"));
    }
    return false;
}

/// Exporters add properties of their own, in lower case, which are not meant for the prefab.
bool is_meant_for(const PrefabDefinition& prefab, const Property& property) {
    if (property.name == "transform" || property.name == "position") return true;
    Suggestion suggestion(property.name);
    for (const Parameter& parameter : prefab.parameters) suggestion.consider(parameter.name);
    return prefab.parameter_numbers.contains(property.name) || suggestion ||
           lower_ascii(property.name) != property.name;
}

/// A spawner or an engine may hold a prefab from before its level was reloaded.
const PrefabSet* latest_version(const SceneCore& scene, const PrefabSet* prefabs) {
    if (prefabs == nullptr || scene.rebuilds == 0) return prefabs;
    for (const auto& [key, level] : scene.levels) {
        const auto found = scene.prefabs.find(level.start_up);
        if (found != scene.prefabs.end() && level.source.has_had_path(prefabs->level_path()))
            return found->second.get();
    }
    return prefabs;
}

std::shared_ptr<const PrefabDefinition> latest_version(const SceneCore& scene,
                                                       const PrefabDefinition& prefab) {
    const PrefabSet* set = latest_version(scene, prefab.set);
    const PrefabDefinition* found = set != prefab.set ? set->find(prefab.name) : nullptr;
    return (found != nullptr ? *found : prefab).shared();
}

/// 0 if there were errors, which go to `report`; those of the plan itself are not repeated there.
LevelId build_level(SceneCore& scene, const LevelPlan& plan, Report& report) {
    // Prefabs that could not be read would make each of their instances another error.
    if (plan.has_errors && (plan.files.empty() || !plan.prefabs.empty() || plan.names_prefab_files))
        return 0;
    const auto prefabs = PrefabSet::flatten(plan, scene.prefabs, scene.options.limits, report);
    if (report.errors() != 0) return 0;
    Expander expander(scene, prefabs, report);
    expander.add_level(plan.contents, *prefabs);
    if (report.errors() != 0) return 0;
    report_unknown_parameters(*prefabs, report);

    Loader& loader = scene.router.loader();
    Builder builder(scene, expander.result(),
                    {.has_id_of_name = true,
                     .prefabs = prefabs.get(),
                     .home = loader.next_level(),
                     .maker = Maker::level},
                    report);
    if (!builder.check() || plan.has_errors) return 0;
    // Queued before the factories run, so that the scripts hear the events that those emit.
    const LevelId level = loader.begin_loaded_level();
    const std::uint64_t nameless =
        std::exchange(scene.nameless_instances, expander.nameless_instances());
    // So that what a factory spawns at once goes with the level too.
    scene.levels[level] = {.start_up = level, .birth = scene.registry.next_birth()};
    scene.levels[level].source.become(plan);
    scene.level_paths.add(level, scene.levels[level].source.path);
    if (!builder.build(level)) {
        scene.nameless_instances = nameless;
        scene.unload(level);
        return 0;
    }
    scene.levels[level].components = builder.components();
    if (!prefabs->by_name().empty()) scene.prefabs.emplace(level, prefabs);
    builder.announce();
    return level;
}

}  // namespace

LoadResult load_level(SceneCore& scene, const LevelPlan& plan) {
    LoadResult result;
    if (!plan.has_errors) scene.tell(&SceneObserver::loading, plan.files.front()->name());
    scene.data_files.forget_unused();
    scene.router.run([&] {
        Report report;
        report.append(plan.diagnostics);
        result.level = build_level(scene, plan, report);
        result.diagnostics = report.take();
        scene.publish(result.diagnostics);
    });
    return result;
}

Component make_component(SceneCore& scene, const ComponentPlan& plan, Making making) {
    Component made;
    scene.router.run([&] {
        Report report;
        const Expansion alone{{{&plan}}};
        Builder builder(scene, alone, making, report);
        Loader& loader = scene.router.loader();
        if (builder.check() &&
            builder.build(loader.late_links().is_awaited(plan.name) ? loader.begin_level() : 0)) {
            made = builder.components().front();
            if (making.maker == Maker::spawn)
                scene.note_spawn(*scene.registry.find(made), plan, {});
            builder.announce();
        }
        scene.publish(report.take());
    });
    return made;
}

Component spawn_instance(SceneCore& scene, const Recipe& recipe, std::string_view name,
                         const PropertyValues& arguments) {
    ComponentPlan plan = recipe.instance;
    plan.name = name;
    for (const auto& [parameter, text] : arguments) {
        std::erase_if(plan.properties, [&, &replaced = parameter](const Property& old) {
            return old.name == replaced || (old.name == "transform" && replaced == "position");
        });
        plan.properties.push_back({parameter, text});
    }
    scene.tell(&SceneObserver::spawning, plan, recipe.definition->name);
    Component made;
    scene.router.run([&] {
        if (!may_spawn_again(scene, recipe)) return;
        scene.router.ask_for_tidying();
        const LevelId home =
            recipe.scene == &scene && scene.levels.contains(recipe.home) ? recipe.home : 0;
        Report report;
        const auto prefab = latest_version(scene, *recipe.definition);
        Expander expander(scene, recipe.written_in, report);
        expander.add_instance(plan, *prefab);
        Builder builder(
            scene, expander.result(),
            {.prefabs = latest_version(scene, recipe.level_prefabs.get()), .home = home}, report);
        if (report.errors() == 0 && builder.check()) {
            scene.nameless_instances = expander.nameless_instances();
            if (builder.build(scene.router.loader().begin_level())) {
                made = builder.components().front();
                scene.note_spawn(*scene.registry.find(made), std::move(plan), prefab);
                scene.adopt(made, home);
                builder.announce();
            }
        }
        scene.publish(report.take());
    });
    return made;
}

Component invent_component(SceneCore& scene, std::string_view name) {
    if (!scene.options.invent_components || name.empty()) return {};
    return make_component(scene, {scene.options.fallback_type, std::string(name)},
                          {.has_id_of_name = true});
}

Endpoint* find_or_invent(SceneCore& scene, std::string_view name) {
    ComponentRecord* record = scene.registry.find_name_or_id(name);
    return record != nullptr ? record : scene.registry.find(invent_component(scene, name));
}

Prefab prepare_prefab(SceneCore& scene, const ComponentPlan& spawner, const TypeRecord& type,
                      const Property& name, Surroundings around, Report& report) {
    std::vector<const PrefabSet*> sets;
    if (around.prefabs != nullptr) sets.push_back(around.prefabs);
    if (around.scope != nullptr) sets.push_back(around.scope->prefab->set);
    const PrefabDefinition* prefab = require_prefab(name, sets, scene.prefabs, report);
    if (prefab == nullptr) return {};

    Recipe recipe{.definition = prefab->shared(), .scene = &scene, .home = around.level};
    if (around.prefabs != nullptr) recipe.level_prefabs = around.prefabs->shared_from_this();
    if (!sets.empty()) recipe.written_in = sets.back()->shared_from_this();
    recipe.instance.type_place = recipe.instance.name_place = spawner.type_place;
    for (const Property& property : spawner.properties) {
        if (type.declared_property(property.name) != nullptr || !is_meant_for(*prefab, property))
            continue;
        const Parameter* parameter = find_named(prefab->parameters, property.name);
        recipe.instance.properties.push_back(
            parameter != nullptr && parameter->type == Parameter::Type::component
                ? as_argument(property, *parameter, around.scope, report)
                : property);
    }

    // Many spawners of a big prefab would multiply. The later ones are checked when they spawn.
    constexpr std::size_t most_tried = 100'000;
    if (scene.spent.tried < most_tried) {
        scene.spent.tried += prefab->size.components + prefab->size.bytes / 256;
        scene.router.ask_for_tidying();
        Expander trial(scene, nullptr, report);
        trial.add_instance(recipe.instance, *prefab);
        if (report.errors() == 0) Builder(scene, trial.result(), {}, report).check_parts();
    }

    // The instances around the spawner may be gone by the time it is used.
    const Where place{spawner.type_place.file, spawner.type_place.span};
    recipe.instance.type_place = recipe.instance.name_place = place;
    for (Property& argument : recipe.instance.properties)
        argument.name_place = argument.text_place = place;
    return Prefab(Shared::of(std::move(recipe)));
}

}  // namespace lw::detail
