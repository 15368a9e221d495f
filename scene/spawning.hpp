#pragma once

#include "component_builder.hpp"

// The ways in which components come into a scene.
namespace lw::detail {

/// What a `Prefab` holds.
struct Recipe {
    std::shared_ptr<const PrefabDefinition> definition;
    ComponentPlan instance = {std::string(ComponentPlan::instance), {}};

    // Of a spawner.
    std::shared_ptr<const PrefabSet> level_prefabs = {};
    std::shared_ptr<const void> written_in = {};  ///< Keeps the file that `instance` points into.
    const SceneCore* scene = nullptr;
    LevelId home = 0;
};

struct LoadResult {
    LevelId level = 0;                    ///< 0 if there were errors.
    std::vector<Diagnostic> diagnostics;  ///< Those of the plan too. The scene has reported them.
};

/// Puts a level into a scene, all or nothing.
LoadResult load_level(SceneCore& scene, const LevelPlan& plan);

// These give no component if there were errors, which the scene reports.

/// One component that no file describes.
Component make_component(SceneCore& scene, const ComponentPlan& plan, Making making);
Component spawn_instance(SceneCore& scene, const Recipe& recipe, std::string_view name,
                         const PropertyValues& arguments);
/// Makes up a component for an unknown name, if the scene's options ask for that.
Component invent_component(SceneCore& scene, std::string_view name);
Endpoint* find_or_invent(SceneCore& scene, std::string_view name);

/// See `Properties::prefab`. It is checked as far as it can be without being spawned.
Prefab prepare_prefab(SceneCore& scene, const ComponentPlan& spawner, const TypeRecord& type,
                      const Property& name, Surroundings around, Report& report);

}  // namespace lw::detail
