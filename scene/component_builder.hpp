#pragma once

#include "level_plan.hpp"
#include "scene_core.hpp"

namespace lw::detail {

/// Puts a level into a scene, all or nothing. 0 if there were errors, which go to `report`; those
/// of the plan itself are not repeated there. Call it inside `Router::run`.
LevelId load_level(SceneCore& scene, const LevelPlan& plan, Report& report);

/// How components are made, where that is not as their plans say.
struct Making {
    TypeRecord* type = nullptr;
    const Factory* factory = nullptr;
    /// Whether the ID comes from the name alone, as in a level. If not, no component has had it.
    bool has_id_of_name = false;
};

/// One component that no file describes. None if there were errors, which the scene reports.
Component make_component(SceneCore& scene, const ComponentPlan& plan, Making making);

/// Makes up a component for an unknown name, if the scene's options ask for that.
Component invent_component(SceneCore& scene, std::string_view name);

}  // namespace lw::detail
