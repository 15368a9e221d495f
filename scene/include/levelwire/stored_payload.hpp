#pragma once

#include <cstdint>

namespace lw {

class Scene;

/// Holds a payload in a form that can be part of a component's plain data; see `Properties::data`.
/// `Scene::store` makes one, and `Scene::read_stored` returns the payload. The scene keeps the text
/// only while such data holds it, so do not keep a `StoredPayload` anywhere else.
class StoredPayload {
public:
    /// Holds the empty text.
    StoredPayload() = default;

    /// Compares the texts.
    friend bool operator==(StoredPayload left, StoredPayload right) = default;

private:
    friend class Scene;

    alignas(8) std::uint64_t bits_ = std::uint64_t{1} << 63;
};

}  // namespace lw
