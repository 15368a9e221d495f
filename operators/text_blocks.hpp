#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace lw::detail {

/// Room for characters that never move. A block that is given back serves the next text of its
/// size, so steady play allocates nothing.
class TextBlocks {
public:
    /// Blocks are whole chunks, so a reader may copy a chunk at a time.
    static constexpr std::size_t chunk = 16;

    char* allocate(std::size_t size) {
        const std::size_t size_class = class_of(size);
        if (char* const block = free_[size_class]) {
            std::memcpy(static_cast<void*>(&free_[size_class]), block, sizeof(char*));
            return block;
        }
        const std::size_t bytes = std::size_t{1} << size_class;
        if (bytes > slab_bytes / 4) return slabs_.emplace_back(bytes).data();
        if (rest_.size() < bytes) rest_ = slabs_.emplace_back(slab_bytes);
        return std::exchange(rest_, rest_.subspan(bytes)).data();
    }

    void release(char* block, std::size_t size) {
        char*& first = free_[class_of(size)];
        std::memcpy(block, static_cast<const void*>(&first), sizeof(char*));
        first = block;
    }

private:
    static constexpr std::size_t slab_bytes = 16384;

    static std::size_t class_of(std::size_t size) {
        return std::bit_width(std::max(size, chunk) - 1);
    }

    std::array<char*, 34> free_{};
    std::span<char> rest_;
    std::vector<std::vector<char>> slabs_;
};

}  // namespace lw::detail
