#pragma once

#include "scene_core.hpp"

namespace lw::detail {

/// By the keys of running levels.
using NewVersions = std::map<LevelId, const LevelPlan*>;

/// All together, or none. The scene reports why.
bool reload_levels(SceneCore& scene, const NewVersions& versions);

/// See `Scene::reload_changed`.
bool reload_changed_levels(SceneCore& scene);

}  // namespace lw::detail
