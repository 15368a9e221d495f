#pragma once

#include <cstdint>

namespace lw {

class Scene;

/// A payload in a form that can be a member of a component's plain data; see `Properties::data`.
/// `Scene::store` makes one, and `Scene::read_stored` gives the payload back. The scene keeps the
/// text for as long as such data holds it, so do not keep one anywhere else.
class StoredPayload {
public:
    /// The empty text.
    StoredPayload() = default;

    /// Compares the texts.
    friend bool operator==(StoredPayload left, StoredPayload right) = default;

private:
    friend class Scene;

    alignas(8) std::uint64_t bits_ = std::uint64_t{1} << 63;
};

}  // namespace lw
