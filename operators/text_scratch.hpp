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
    TextScratch(const TextScratch&) = delete;
    TextScratch& operator=(const TextScratch&) = delete;
    ~TextScratch() = default;

    /// Blank if there is no room. A side that is text lies here or in a pool.
    LEVELWIRE_INLINE Tagged join(Tagged left, Tagged right) {
        const std::size_t most = std::size_t{left.size()} + right.size() + 2 * sizeof(TextBuffer);
        if (most > static_cast<std::size_t>(bytes_.data() + bytes_.size() - end_)) return {};
        const bool is_last = left.is_text() && left.characters() + left.size() == end_;
        const char* const first = is_last ? left.characters() : end_;
        end_ = append(right, is_last ? end_ : append(left, end_));
        const auto size = static_cast<std::size_t>(end_ - first);
        if (size > payload_limit_) return {};
        return {Tagged::Kind::borrowed_text, reinterpret_cast<std::uintptr_t>(first),
                static_cast<std::uint32_t>(size)};
    }

    void clear() { end_ = bytes_.data(); }

private:
    LEVELWIRE_INLINE static char* append(Tagged part, char* to) {
        if (part.kind() == Tagged::Kind::number) return write_number(part.number(), to);
        if (!part.is_text()) return append_spelling(part, to);
        // Whole chunks need no call, and both places have room past the text's end.
        for (std::size_t at = 0; at < part.size(); at += TextPool::chunk) {
            std::memmove(to + at, part.characters() + at, TextPool::chunk);
        }
        return to + part.size();
    }

    LEVELWIRE_NEVER_INLINE static char* append_spelling(Tagged part, char* to) {
        TextBuffer buffer;
        const std::string_view text = text_of(part, buffer);
        return to + text.copy(to, text.size());
    }

    std::size_t payload_limit_;
    std::array<char, 16384> bytes_;
    char* end_ = bytes_.data();
};

}  // namespace lw::detail
