#pragma once

#include "scene_core.hpp"

namespace lw::detail {

/// See `Scene::lint`.
std::vector<Diagnostic> lint(SceneCore& scene, const LevelPlan& plan);

}  // namespace lw::detail
