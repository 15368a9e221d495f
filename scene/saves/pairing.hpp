#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace lw::detail {

/// Something that an edit has taken away or brought, and that has no exact counterpart.
struct Edited {
    /// Hashes of less and less of it. 0 matches nothing.
    std::array<std::uint64_t, 5> keys;
    /// Names the nearest thing before it that the edit has left alone.
    std::uint64_t after;
};

constexpr std::size_t no_counterpart = SIZE_MAX;

/// For each of `news`, the one of `olds` that it replaces. An earlier key counts before a later
/// one, then the same place, and twins pair up in their order.
std::vector<std::size_t> pair_edited(std::span<const Edited> olds, std::span<const Edited> news);

}  // namespace lw::detail
