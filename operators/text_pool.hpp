#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace lw::detail {

/// Shared, immutable texts for one scene. A text that loses its last owner leaves its block for the
/// next of that size, so a steady wave allocates nothing. The pool must outlive its texts.
class TextPool {
public:
    TextPool() = default;
    TextPool(const TextPool&) = delete;
    TextPool& operator=(const TextPool&) = delete;
    ~TextPool();

    static constexpr std::size_t chunk = 16;

    /// Room for `size` characters, rounded up to whole chunks, with one owner.
    char* allocate(std::size_t size);

    [[nodiscard]] bool holds(const char* text) const { return block_of(text)->pool == this; }

    static void retain(const char* text) { ++block_of(text)->owners; }

    static void release(const char* text) {
        Block* block = block_of(text);
        if (--block->owners != 0) return;
        Block*& free_blocks = block->pool->free_[block->size_class];
        block->next_free = free_blocks;
        free_blocks = block;
    }

private:
    /// Stands in front of the characters, and takes 2^size_class bytes with them.
    struct alignas(chunk) Block {
        union {
            TextPool* pool;
            Block* next_free;
        };
        std::uint32_t owners;
        std::uint32_t size_class;
    };

    static Block* block_of(const char* text) {
        return reinterpret_cast<Block*>(const_cast<char*>(text)) - 1;
    }

    std::array<Block*, 34> free_{};
};

}  // namespace lw::detail
