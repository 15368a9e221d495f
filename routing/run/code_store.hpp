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

    CodeStore();
    /// From now on lists are compiled as they turn out to be hot, into up to `limit` bytes.
    void use_native_code(const WaveAccess& wave, std::size_t limit, CodeStep::Function warm_up);
    /// For `warm_up`, the function of a list's first step until it has been compiled. Gives the
    /// function to go on with.
    CodeStep::Function note_cold_run(const CodeStep* first) {
        if (++credit_ >= runs_a_compilation)
            compile(static_cast<std::uint32_t>(first - steps_.begin()));
        return first->function != warm_up_ ? first->function : interpreter_of(first->kind);
    }
    [[nodiscard]] std::size_t native_bytes() const {
        return native_ != nullptr ? native_->bytes() : 0;
    }

    /// Gives the number of its first step. All steps may move.
    std::uint32_t add(std::span<const Instruction> list, Uses& uses);
    void release(const Uses& uses);

    [[nodiscard]] const CodeStep* at(std::uint32_t code) const { return &steps_[code]; }

    [[nodiscard]] std::size_t bytes() const { return steps_.bytes(); }

private:
    /// Each run of a list that is not compiled earns some credit, and the run that completes a
    /// compilation's worth gets it. So hot lists come first, and compiling adds only a fraction to
    /// any frame.
    static constexpr std::size_t runs_a_compilation = 256;
    /// A small level has enough from the start.
    static constexpr std::size_t first_compilations = 32;

    void compile(std::uint32_t code);
    void interpret_all();

    struct List {
        std::uint32_t code;
        std::uint32_t size;
        std::uint32_t users;
    };

    Table<CodeStep> steps_{empty_list};
    FreeRuns free_;
    std::unordered_multimap<std::uint64_t, List> by_hash_;
    std::vector<CodeStep> assembled_;

    CodeStep::Function warm_up_ = nullptr;  ///< Null while all is interpreted.
    WaveAccess wave_;
    std::size_t native_limit_ = 0;
    std::size_t credit_ = first_compilations * runs_a_compilation;
    std::unique_ptr<NativeCode> native_;
};

}  // namespace lw::detail
