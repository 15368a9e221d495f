#pragma once

#include <array>
#include <cstring>

#include "numbers.hpp"
#include "value.hpp"

namespace lw::detail {

/// Room for joined texts that need last only until their wave ends. They cost no counting of
/// owners, and in `a ~ b ~ c` each part is copied once.
class TextScratch {
public:
    explicit TextScratch(std::size_t payload_limit) : payload_limit_(payload_limit) {}

    /// For the usual sides: texts, and numbers that `write_count` takes. It makes no call. Blank
    /// for any others, and if there is no room. A text lies here or in a pool.
    LEVELWIRE_INLINE Tagged join_usual(Tagged left, Tagged right) {
        return join_with<append_usual>(left, right);
    }
    /// For sides that are not blank.
    Tagged join(Tagged left, Tagged right) { return join_with<append>(left, right); }

    void clear() { used_ = 0; }

private:
    template <auto Append>
    LEVELWIRE_INLINE Tagged join_with(Tagged left, Tagged right) {
        const std::size_t most = std::size_t{left.size()} + right.size() + 2 * sizeof(TextBuffer);
        if (used_ + most > room) [[unlikely]]
            return {};
        char* end = bytes_.data() + used_;
        const bool is_last = left.is_text() && left.characters() + left.size() == end;
        const char* const first = is_last ? left.characters() : end;
        if (!is_last) [[likely]]
            end = Append(left, end);
        if (end != nullptr) end = Append(right, end);
        if (end == nullptr || static_cast<std::size_t>(end - first) > payload_limit_) [[unlikely]]
            return {};
        used_ = static_cast<std::size_t>(end - bytes_.data());
        return {Tagged::Kind::borrowed_text, reinterpret_cast<std::uintptr_t>(first),
                static_cast<std::uint32_t>(end - first)};
    }

    LEVELWIRE_INLINE static char* append_usual(Tagged part, char* to) {
        if (!part.is_text())
            return part.kind() == Tagged::Kind::number ? write_count(part.number(), to) : nullptr;
        // Whole chunks need no call, and both places have room past the text's end.
        std::size_t at = 0;
        do {
            std::memmove(to + at, part.characters() + at, TextPool::chunk);
        } while ((at += TextPool::chunk) < part.size());
        return to + part.size();
    }

    static char* append(Tagged part, char* to) {
        TextBuffer buffer;
        const std::string_view text = text_of(part, buffer);
        return to + text.copy(to, text.size());
    }

    static constexpr std::size_t room = 16384;

    std::size_t payload_limit_;
    std::size_t used_ = 0;
    std::array<char, room> bytes_;
};

}  // namespace lw::detail
