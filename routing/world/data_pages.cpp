#include "data_pages.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

namespace lw::detail {

std::size_t DataPages::words_for(std::size_t bytes) {
    const std::size_t words = 1 + (bytes + 7) / 8;
    return words <= longest_exact ? words : std::bit_ceil(words);
}

std::size_t DataPages::class_of(std::size_t words) {
    return words <= longest_exact ? words : longest_exact + std::countr_zero(words);
}

std::uint32_t DataPages::allocate(std::size_t bytes, std::uint32_t previous) {
    if (bytes > INT32_MAX) throw std::bad_alloc();
    const std::size_t words = words_for(bytes);
    std::uint32_t block = free_[class_of(words)];
    if (block != 0) {
        free_[class_of(words)] = next(block);
    } else {
        // Word 0 stays unused, so that 0 is no block.
        std::size_t first = std::max<std::size_t>(used_, 1);
        while (!is_in_one_chunk(first, words)) {
            if (first / page_words >= pages_.size()) {
                add_chunk((words + page_words) / page_words);
            } else {
                first = (first / page_words + 1) * page_words;
            }
        }
        if (first + words > INT32_MAX) throw std::bad_alloc();
        block = static_cast<std::uint32_t>(first);
        used_ = static_cast<std::uint32_t>(first + words);
    }
    std::fill_n(&word(block), words, 0);
    word(block) = std::uint64_t{words} << 32;
    if (previous != 0) word(previous) |= block;
    return block;
}

void DataPages::release(std::uint32_t block) {
    while (block != 0) {
        const std::uint32_t following = next(block);
        const std::size_t words = word(block) >> 32;
        // Or the texts that it has held would be kept.
        std::fill_n(&word(block), words, 0);
        word(block) = std::exchange(free_[class_of(words)], block);
        block = following;
    }
}

bool DataPages::is_in_one_chunk(std::size_t first, std::size_t words) const {
    const std::size_t last_page = (first + words - 1) / page_words;
    return last_page < pages_.size() &&
           chunk_of_page_[first / page_words] == chunk_of_page_[last_page];
}

void DataPages::add_chunk(std::size_t pages) {
    const std::size_t room = std::bit_ceil(pages_.size() + pages);
    pages_.reserve(room);
    chunk_of_page_.reserve(room);
    std::uint64_t* const chunk = chunks_.emplace_back(pages * page_words).data();
    for (std::size_t page = 0; page < pages; ++page) {
        pages_.push_back(chunk + page * page_words);
        chunk_of_page_.push_back(chunks_.size());
    }
}

void DataPages::copy_from(const DataPages& other) {
    for (std::uint32_t first = 0; first < other.used_; first += page_words) {
        if (first / page_words == pages_.size()) add_chunk(1);
        std::copy_n(&other.word(first), std::min(page_words, other.used_ - first), &word(first));
    }
    used_ = other.used_;
    free_ = other.free_;
}

}  // namespace lw::detail
