#pragma once

#include <levelwire/callback.hpp>

namespace lw {
class Scene;

/// A prefab that is ready to be spawned. It is cheap to copy, outlives the level that defined it,
/// and can be spawned into any scene. Where that level has been reloaded, it gives the new version.
class Prefab {
public:
    /// None.
    Prefab() = default;

    explicit operator bool() const { return recipe_.get() != nullptr; }

    explicit Prefab(detail::Shared recipe) : recipe_(std::move(recipe)) {}

private:
    friend class Scene;
    detail::Shared recipe_;
};

}  // namespace lw
