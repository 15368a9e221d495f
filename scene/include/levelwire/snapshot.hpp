#pragma once

#include <levelwire/callback.hpp>

namespace lw {

class Scene;

/// Holds a copy of one scene's play state in memory, for rollback. `Scene::take_snapshot` reuses
/// the memory of the snapshot that it overwrites. A snapshot may outlive its scene, but must be
/// used on the same thread.
class Snapshot {
public:
    /// Makes an empty snapshot.
    Snapshot() = default;
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    Snapshot(Snapshot&&) noexcept = default;
    Snapshot& operator=(Snapshot&&) noexcept = default;
    ~Snapshot() = default;

private:
    friend class Scene;
    detail::Shared data_;
};

}  // namespace lw
