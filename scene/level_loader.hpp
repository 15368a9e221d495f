#pragma once

#include "level_plan.hpp"
#include "scene_core.hpp"

namespace lw::detail {

/// Puts a level into a scene, all or nothing. 0 if there were errors, which go to `report`; those
/// of the plan itself are not repeated there. Call it inside `Router::run`.
LevelId load_level(SceneCore& scene, const LevelPlan& plan, Report& report);

/// Makes up a component for an unknown name, if the scene's options ask for that. Null if not.
ComponentRecord* invent_component(SceneCore& scene, std::string_view name);

}  // namespace lw::detail
