#pragma once

#include "scene_core.hpp"

namespace lw::detail {

/// Paths in the save start from `folder`. "" on failure, which the scene reports.
std::string save_scene(SceneCore& scene, const std::string& folder);

struct RestoreRequest {
    std::string name = {};  ///< Of the save, for messages.
    std::string folder = {};
    /// A level that the save has to be of, though its file may have had another name. Or 0.
    LevelId level = 0;
};

/// False if nothing has changed. The scene reports why.
bool restore_scene(SceneCore& scene, std::string_view save, const RestoreRequest& request);

}  // namespace lw::detail
