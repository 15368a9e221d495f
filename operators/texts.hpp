#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/detail/hints.hpp>
#include <levelwire/detail/value.hpp>

#include "hash_index.hpp"
#include "numbers.hpp"
#include "text_blocks.hpp"

namespace lw::detail {

/// The texts and IDs of one scene, each kept once and known by its symbol. They never change, so a
/// world and its snapshots share them, and copying a value counts nothing. What no one holds any
/// more is freed by marking and sweeping.
class Texts {
public:
    Texts();
    Texts(const Texts&) = delete;
    Texts& operator=(const Texts&) = delete;
    ~Texts() = default;

    // Symbols. A name or a channel is a symbol whatever it spells.

    Symbol intern(std::string_view text);
    Symbol intern_id(std::uint64_t id);
    /// 0 if it is not here.
    [[nodiscard]] Symbol find(std::string_view text) const { return find(text, hash_of(text)); }
    [[nodiscard]] Symbol find_id(std::uint64_t id) const {
        return index_.find(static_cast<std::uint32_t>(id), [&](Symbol symbol) {
            return entries_[symbol].hash == id && entries_[symbol].characters == nullptr;
        });
    }
    /// The text or ID whose `hash` has those bits under the mask, which covers the low 32.
    [[nodiscard]] Symbol find_hash(std::uint64_t bits, std::uint64_t mask) const;
    /// A hint that the text is about to be looked up.
    void prefetch(std::string_view text) const {
        index_.prefetch(static_cast<std::uint32_t>(hash_of(text)));
    }

    /// "" for none, and for an ID.
    [[nodiscard]] std::string_view text(Symbol symbol) const {
        return {entries_[symbol].characters, entries_[symbol].size};
    }
    /// The same on every machine. That of an ID is the ID.
    [[nodiscard]] std::uint64_t hash(Symbol symbol) const { return entries_[symbol].hash; }
    static std::uint64_t hash_of(std::string_view text);

    // Values. A text that spells a number or an ID becomes that number or ID.

    Value keep(std::string_view text);
    Value keep(Tagged payload) {
        return payload.is_numeric() ? Value::of_numeric(payload) : keep_other(payload);
    }
    /// Replaces a scratch value with one that lasts.
    Value keep(Value value) {
        return value.has(Value::Tag::scratch) ? keep(scratch_text(value)) : value;
    }
    Value keep_id(std::uint64_t id) { return Value::tagged(Value::Tag::id, intern_id(id)); }
    /// Neither may be blank.
    Value keep_joined(std::string_view left, std::string_view right);

    /// It lasts as long as the value does.
    [[nodiscard]] Tagged payload(Value value) const;
    /// The result may point into `buffer`.
    [[nodiscard]] std::string_view spell(Value value, TextBuffer& buffer) const {
        return text_of(payload(value), buffer);
    }
    [[nodiscard]] std::string string(Value value) const { return Payload(payload(value)).text(); }
    [[nodiscard]] std::optional<double> number(Value value) const {
        return value.is_numeric() ? value.number() : read_number(payload(value));
    }
    /// What stands for the value in a checksum.
    [[nodiscard]] std::uint64_t hash(Value value) const {
        return value.is_text() || value.is_id() ? hash(value.symbol()) : value.bits();
    }

    // Scratch values. A joined text that only goes to a handler is not worth interning.

    /// Blank if a side is blank, if the result is longer than `limit`, or if there is no room.
    Value join_in_scratch(Value left, Value right, std::size_t limit);
    /// The same with no call, for short texts and small counts. It is blank for all else.
    LEVELWIRE_INLINE Value join_short(Value left, Value right, std::size_t limit) {
        if (scratch_used_ > scratch_.size() - 2 * short_text) [[unlikely]]
            return {};
        std::size_t first = scratch_used_;
        std::size_t end = first;
        if (!left.has(Value::Tag::scratch)) {
            if (!append_short(left, end)) return {};
        } else if (first = left.symbol() >> 16; first + (left.symbol() & UINT16_MAX) != end) {
            return {};
        }
        if (!append_short(right, end) || end - first > limit) [[unlikely]]
            return {};
        scratch_used_ = end;
        return scratch_value(first, end);
    }
    [[nodiscard]] const char* scratch() const { return scratch_.data(); }
    /// The texts stay readable until the next join.
    void clear_scratch() { scratch_used_ = 0; }

    [[nodiscard]] std::size_t bytes() const;

    // Collecting.

    /// It is never freed.
    Symbol pin(std::string_view text);
    Value pin(Value value);
    /// Whether enough has been added since the last sweep to pay for another.
    [[nodiscard]] bool is_worth_collecting() const { return credit_ < 0; }
    void mark(Symbol symbol) { marks_[symbol] |= marked; }
    /// Any word may be given, since plain data holds values among other things.
    void mark(Value value) {
        if ((value.is_text() || value.is_id()) && value.symbol() < marks_.size())
            mark(value.symbol());
    }
    /// Frees all that has not been marked. The marking has read `root_bytes`.
    void sweep(std::size_t root_bytes);

private:
    struct Entry {
        char* characters = nullptr;  ///< Null for an ID.
        std::uint64_t hash = 0;
        std::uint32_t size = 0;
        Symbol next_free = 0;
    };

    static constexpr std::uint8_t marked = 1;
    static constexpr std::uint8_t pinned = 2;
    static constexpr std::uint8_t unused = 4;
    /// What an entry weighs besides its characters.
    static constexpr std::ptrdiff_t entry_bytes = 48;
    static constexpr std::ptrdiff_t least_credit = 16384;
    static constexpr std::size_t short_text = 2 * TextBlocks::chunk;

    [[nodiscard]] Symbol find(std::string_view text, std::uint64_t hash) const;
    Symbol add(Entry entry);
    Value keep_other(Tagged payload);
    [[nodiscard]] std::string_view scratch_text(Value value) const {
        return value.text_in(scratch());
    }
    static Value scratch_value(std::size_t first, std::size_t end) {
        return Value::tagged(Value::Tag::scratch,
                             static_cast<std::uint32_t>(first << 16 | (end - first)));
    }
    LEVELWIRE_INLINE bool append_short(Value part, std::size_t& end) {
        char* const to = &scratch_[end];
        if (!part.is_text()) {
            const std::size_t digits = write_count(part.as_double(), to);
            end += digits;
            return digits != 0;
        }
        const char* const characters = entries_[part.symbol()].characters;
        const std::size_t size = entries_[part.symbol()].size;
        // Whole chunks need no call, and both places have room past the text's end.
        std::memcpy(to, characters, TextBlocks::chunk);
        end += size;
        if (size <= TextBlocks::chunk) return true;
        std::memcpy(to + TextBlocks::chunk, characters + TextBlocks::chunk, TextBlocks::chunk);
        return size <= short_text;
    }
    char* append(Value part, char* to);

    std::vector<Entry> entries_;
    std::vector<std::uint8_t> marks_;
    HashIndex index_;
    TextBlocks blocks_;
    Symbol first_free_ = 0;
    std::ptrdiff_t credit_ = least_credit;
    std::string joined_;  ///< Kept for its room.
    std::size_t scratch_used_ = 0;
    std::array<char, 16384> scratch_;
};

}  // namespace lw::detail
