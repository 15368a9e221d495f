#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "step.hpp"
#include "world/free_rows.hpp"
#include "world/table.hpp"

namespace lw::detail {

/// Keeps one copy of equal lists. A level has many pipes of few shapes, so their lists stay in the
/// cache.
class CodeStore {
public:
    /// The lists that one program uses, with their hashes.
    using Uses = std::unordered_map<std::uint32_t, std::uint64_t>;

    CodeStore();

    /// Gives the number of its first step. All steps may move.
    std::uint32_t add(std::span<const Instruction> list, Uses& uses);
    void release(const Uses& uses);

    [[nodiscard]] const CodeStep* at(std::uint32_t code) const { return &steps_[code]; }

    [[nodiscard]] std::size_t bytes() const { return steps_.bytes(); }

private:
    struct List {
        std::uint32_t code;
        std::uint32_t size;
        std::uint32_t users;
    };

    Table<CodeStep> steps_{empty_list};
    FreeRuns free_;
    std::unordered_multimap<std::uint64_t, List> by_hash_;
    std::vector<CodeStep> assembled_;
};

}  // namespace lw::detail
