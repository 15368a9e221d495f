#pragma once

#include <levelwire/callback.hpp>

namespace lw {

class Scene;

/// A moment of one scene, kept in memory for rollback. Taking the next one into it uses its room
/// again. It may outlive its scene, but belongs to the same thread.
class Snapshot {
public:
    /// Of no moment.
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
