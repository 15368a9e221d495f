#pragma once

#include "draft.hpp"

namespace lw::detail {

/// Makes the scene what the image says, as far as its levels allow as they are now. All or nothing:
/// false if there were errors, which the scene reports. It must have settled.
bool rebuild(SceneCore& scene, Image image, Purpose purpose);

/// What factories have spawned and loaded on their own.
struct Extras {
    std::vector<ComponentRecord*> components;
    std::vector<LevelId> levels;
};

/// The part of that which cannot fail: the scene's records and scripts become those of the draft.
/// `former_scripts` are those from before any of the draft's factories ran.
void take_over(SceneCore& scene, SceneDraft& draft, std::span<const ScriptKey> former_scripts,
               const Extras& extras);

}  // namespace lw::detail
