#pragma once

#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>

#include "instruction.hpp"

namespace lw::detail {

/// Keeps one copy of equal instruction lists. A level has many pipes of few shapes, so their lists
/// stay in the cache.
class ListStore {
public:
    /// Valid until it has been released as often as it was added.
    const Instruction* add(std::span<const Instruction> list);
    void release(const Instruction* list);

private:
    /// Stands in front of a list.
    struct alignas(Instruction) Header {
        std::size_t users;
        std::size_t bytes;
    };

    /// Packs short lists side by side, where the heap would scatter them among other things.
    std::pmr::unsynchronized_pool_resource memory_{{.max_blocks_per_chunk = 64}};
    std::unordered_map<std::string_view, Header*> by_bytes_;
};

}  // namespace lw::detail
