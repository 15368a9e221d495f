#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "program.hpp"

namespace lw::detail {

/// What an edit leaves of a statement, so that its new version can find the old one's memories.
/// Saves hold these hashes. To change how they are made is to make those saves forget.
struct Outline {
    /// An operator that keeps progress, or a source that keeps its last payload.
    struct Memory {
        std::uint32_t place;  ///< Its node; or in a `StatementState`, its place in `values`.
        std::uint64_t key;    ///< Of what it is, and of the sources that it reads.
    };

    std::uint64_t shape = 0;  ///< Of all but its constants.
    std::uint64_t head = 0;   ///< Of a pipe's target and channel, or a variable's name.
    std::vector<Memory> memories = {};
};

/// One for each statement. `links` has a hash of the name that each written link means, or 0, and
/// `scope` one of the instance's name.
std::vector<Outline> outlines_of(const Program& program, std::span<const std::uint64_t> links,
                                 std::uint64_t scope);

}  // namespace lw::detail
