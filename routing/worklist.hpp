#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace lw::detail {

/// The nodes of one script that are due, lowest first: a bit for each, and a bit for each word of
/// those, so that a wave through a few nodes of a huge script does not read them all.
class Worklist {
public:
    void make_room(std::size_t nodes) {
        if (nodes / bits < words_.size()) return;
        words_.resize(nodes / bits + 1);
        summary_.resize(words_.size() / bits + 1);
    }

    void add(std::span<const std::uint32_t> nodes) {
        for (const std::uint32_t node : nodes) {
            std::uint64_t& word = words_[node / bits];
            size_ += (word & bit(node)) == 0 ? 1 : 0;
            word |= bit(node);
            summary_[node / bits / bits] |= bit(node / bits);
            first_ = std::min<std::size_t>(first_, node / bits / bits);
        }
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }

    std::uint32_t take() {
        while (summary_[first_] == 0) ++first_;
        std::uint64_t& group = summary_[first_];
        const std::size_t index = first_ * bits + std::countr_zero(group);
        std::uint64_t& word = words_[index];
        const std::size_t node = index * bits + std::countr_zero(word);
        word &= word - 1;
        if (word == 0) group &= group - 1;
        if (--size_ == 0) first_ = SIZE_MAX;
        return static_cast<std::uint32_t>(node);
    }

private:
    static constexpr std::size_t bits = 64;
    static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % bits); }

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> summary_;
    std::size_t first_ = SIZE_MAX;
    std::size_t size_ = 0;
};

}  // namespace lw::detail
