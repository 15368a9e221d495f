#pragma once

#include <cstddef>

namespace lw::detail {

/// The room of some vectors or strings, without what their elements hold in turn.
std::size_t heap_bytes(const auto&... containers) {
    return ((containers.capacity() * sizeof(containers[0])) + ...);
}

}  // namespace lw::detail
