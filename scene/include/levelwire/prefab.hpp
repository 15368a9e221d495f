#pragma once

#include <levelwire/callback.hpp>

namespace lw {
class Scene;

/// Holds a prefab that is ready for `Scene::spawn`. It is cheap to copy, stays valid after the
/// level that defined it is unloaded, and can be spawned into any scene. In a scene that has
/// reloaded that level, it spawns the new version.
class Prefab {
public:
    /// Makes an empty `Prefab`, which converts to false.
    Prefab() = default;

    explicit operator bool() const { return recipe_.get() != nullptr; }

    explicit Prefab(detail::Shared recipe) : recipe_(std::move(recipe)) {}

private:
    friend class Scene;
    detail::Shared recipe_;
};

}  // namespace lw
