#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "compile/program.hpp"

namespace lw::detail {

/// The nodes of one script that are due, lowest first: a bit for each, and a bit for each word of
/// those, so that a wave through a few nodes of a huge script does not read them all.
class Worklist {
public:
    void make_room(std::size_t nodes) {
        if (nodes <= emitted_.size()) return;
        words_.resize(nodes / bits + 1);
        summary_.resize(words_.size() / bits + 1);
        emitted_.resize(nodes);
    }

    void add(Reader reader) {
        const std::uint32_t node = reader.node;
        size_ += emitted_[node] == 0 ? 1 : 0;
        emitted_[node] |= reader.inputs;
        words_[node / bits] |= bit(node);
        summary_[node / bits / bits] |= bit(node / bits);
        lowest_ = std::min(lowest_, node);
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool is_before_all(std::uint32_t node) const { return node < lowest_; }

    Reader take() {
        const std::uint32_t node = lowest_;
        std::uint64_t& word = words_[node / bits];
        word &= word - 1;
        if (word == 0) summary_[node / bits / bits] &= ~bit(node / bits);
        lowest_ = --size_ == 0 ? UINT32_MAX : lowest_from(node);
        return {node, std::exchange(emitted_[node], 0)};
    }

private:
    static constexpr std::size_t bits = 64;
    static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % bits); }

    [[nodiscard]] std::uint32_t lowest_from(std::uint32_t node) const {
        std::size_t group = node / bits / bits;
        while (summary_[group] == 0) ++group;
        const std::size_t index = group * bits + std::countr_zero(summary_[group]);
        return static_cast<std::uint32_t>(index * bits + std::countr_zero(words_[index]));
    }

    std::vector<InputSet> emitted_;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> summary_;
    std::uint32_t lowest_ = UINT32_MAX;
    std::size_t size_ = 0;
};

}  // namespace lw::detail
