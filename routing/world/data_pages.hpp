#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "table.hpp"

namespace lw::detail {

/// The plain data of components. Objects point into it, so unlike a table it never moves. Its
/// pages are in chunks, which stay when a rollback makes them unused.
class DataPages {
public:
    /// A block for a component whose latest is `previous`, or 0. It is all zeros.
    std::uint32_t allocate(std::size_t bytes, std::uint32_t previous);
    /// With those after it.
    void release(std::uint32_t block);

    [[nodiscard]] std::uint32_t next(std::uint32_t block) const {
        return static_cast<std::uint32_t>(word(block));
    }
    [[nodiscard]] bool has_room(std::uint32_t block, std::size_t bytes) const {
        return word(block) >> 32 == words_for(bytes);
    }
    [[nodiscard]] void* address(std::uint32_t block) const { return &word(block) + 1; }

    [[nodiscard]] std::size_t bytes() const {
        return pages_.size() * page_words * sizeof(std::uint64_t);
    }
    void copy_from(const DataPages& other);

    [[nodiscard]] std::uint32_t size() const { return used_; }
    [[nodiscard]] std::uint64_t& word(std::uint32_t at) const {
        return pages_[at / page_words][at % page_words];
    }
    void for_each_word(auto visit) const {
        for (std::uint32_t at = 0; at < used_; ++at) visit(word(at));
    }

private:
    static constexpr std::uint32_t page_words = 2048;
    static constexpr std::size_t longest_exact = 64;

    /// With the word in front, which has its size and the next block.
    static std::size_t words_for(std::size_t bytes);
    static std::size_t class_of(std::size_t words);
    void add_chunk(std::size_t pages);
    [[nodiscard]] bool is_in_one_chunk(std::size_t first, std::size_t words) const;

    std::vector<std::vector<std::uint64_t>> chunks_;
    std::vector<std::uint64_t*> pages_;
    std::vector<std::size_t> chunk_of_page_;
    std::uint32_t used_ = 0;
    std::array<std::uint32_t, longest_exact + 32> free_{};
};

}  // namespace lw::detail
