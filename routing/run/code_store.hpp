#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "native/native_code.hpp"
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

    /// How a list begins. These lie apart from the steps, so that those of many lists stay in the
    /// cache.
    struct Entry {
        CodeStep::Function function = nullptr;  ///< As in its first step.
        const CodeStep* first = nullptr;
    };

    CodeStore();
    /// From now on lists are compiled as they turn out to be hot, into up to `limit` bytes.
    void use_native_code(const WaveAccess& wave, std::size_t limit, CodeStep::Function warm_up);
    /// For `warm_up`, the function of a list's first step until it has been compiled. Gives the
    /// function to go on with.
    CodeStep::Function note_cold_run(const CodeStep* first) {
        if (++credit_ >= runs_a_compilation) compile(first);
        return first->function != warm_up_ ? first->function : interpreter_of(first->kind);
    }
    [[nodiscard]] std::size_t native_bytes() const {
        return native_ != nullptr ? native_->bytes() : 0;
    }

    /// Gives its number. All steps may move.
    std::uint32_t add(std::span<const Instruction> list, Uses& uses);
    void release(const Uses& uses);

    [[nodiscard]] const Entry& entry(std::uint32_t code) const { return entries_[code]; }

    [[nodiscard]] std::size_t bytes() const { return steps_.bytes() + entries_.bytes(); }

private:
    /// Each run of a list that is not compiled earns some credit, and the run that completes a
    /// compilation's worth gets it. So hot lists come first, and compiling adds only a fraction to
    /// any frame.
    static constexpr std::size_t runs_a_compilation = 256;
    /// A small level has enough from the start.
    static constexpr std::size_t first_compilations = 32;

    void compile(const CodeStep* first);
    void interpret_all();

    struct List {
        std::uint32_t code;
        std::uint32_t first;  ///< The step before it holds `code` and `size`, for `compile`.
        std::uint32_t size;
        std::uint32_t users;
    };

    [[nodiscard]] std::span<CodeStep> steps_of(const List& list) {
        return {&steps_[list.first], list.size};
    }
    /// Of `assembled_`.
    List make_list();
    void update_entry(const List& list) {
        entries_[list.code] = {steps_[list.first].function, &steps_[list.first]};
    }

    Table<Entry> entries_{empty_list};
    FreeRows free_entries_;
    Table<CodeStep> steps_{1};
    FreeRuns free_steps_;
    List empty_{};
    std::unordered_multimap<std::uint64_t, List> by_hash_;
    std::vector<CodeStep> assembled_;

    CodeStep::Function warm_up_ = nullptr;  ///< Null while all is interpreted.
    WaveAccess wave_;
    std::size_t native_limit_ = 0;
    std::size_t credit_ = first_compilations * runs_a_compilation;
    std::unique_ptr<NativeCode> native_;
};

}  // namespace lw::detail
