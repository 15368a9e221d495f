#include "texts.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include "heap_bytes.hpp"
#include "id.hpp"
#include "numbers.hpp"

namespace lw::detail {
namespace {

/// Most texts are ruled out by their first character.
std::optional<double> number_spelt_as(std::string_view text) {
    const bool may_be = text.front() == '-' || (text.front() >= '0' && text.front() <= '9');
    if (!may_be || text.size() > sizeof(TextBuffer)) return std::nullopt;
    // A small whole number is spelt in one way alone, so it need not be written out to compare.
    constexpr std::size_t few_digits = 9;
    std::uint32_t whole = 0;
    const char* const end = text.data() + text.size();
    if (text.size() <= few_digits && std::from_chars(text.data(), end, whole).ptr == end) {
        return text.front() != '0' || text.size() == 1 ? std::optional<double>(whole)
                                                       : std::nullopt;
    }
    TextBuffer buffer;
    const auto number = parse_number(text);
    return number && write_number(*number, buffer) == text ? number : std::nullopt;
}

}  // namespace

Texts::Texts() : entries_(1), marks_(1, pinned) {}

std::uint64_t Texts::hash_of(std::string_view text) { return quick_hash(text); }

Symbol Texts::find(std::string_view text, std::uint64_t hash) const {
    return index_.find(static_cast<std::uint32_t>(hash), [&](Symbol symbol) {
        const Entry& entry = entries_[symbol];
        return entry.size == text.size() && entry.characters != nullptr &&
               std::memcmp(entry.characters, text.data(), text.size()) == 0;
    });
}

Symbol Texts::find_hash(std::uint64_t bits, std::uint64_t mask) const {
    return index_.find(static_cast<std::uint32_t>(bits),
                       [&](Symbol symbol) { return ((entries_[symbol].hash ^ bits) & mask) == 0; });
}

Symbol Texts::intern(std::string_view text) {
    if (text.empty()) return 0;
    const std::uint64_t hash = hash_of(text);
    if (const Symbol known = find(text, hash)) return known;
    char* const characters = blocks_.allocate(text.size());
    text.copy(characters, text.size());
    return add({characters, hash, static_cast<std::uint32_t>(text.size())});
}

Symbol Texts::intern_id(std::uint64_t id) {
    const Symbol known = find_id(id);
    return known != 0 ? known : add({.hash = id});
}

Symbol Texts::add(Entry entry) {
    // All that can throw comes before the entry is in use.
    if (first_free_ == 0) {
        marks_.resize(entries_.size() + 1, unused);
        entries_.emplace_back();
        first_free_ = static_cast<Symbol>(entries_.size() - 1);
    }
    const Symbol symbol = first_free_;
    index_.add(static_cast<std::uint32_t>(entry.hash), symbol);
    first_free_ = std::exchange(entries_[symbol], entry).next_free;
    marks_[symbol] = 0;
    credit_ -= entry_bytes + entry.size;
    return symbol;
}

Value Texts::keep(std::string_view text) {
    if (text.empty()) return Value::truth(false);
    if (const auto number = number_spelt_as(text)) return Value::finite(*number);
    if (const auto id = id_of(text)) return keep_id(*id);
    return Value::tagged(Value::Tag::text, intern(text));
}

Value Texts::keep_other(Tagged payload) {
    if (payload.is_blank()) return {};
    if (!payload.is_text()) return keep_id(payload.bits());
    // A handler often passes on what it was given, and a long text need not be hashed again.
    const Symbol likely = payload.note();
    const bool is_own = likely != 0 && likely < entries_.size() &&
                        entries_[likely].characters == payload.characters() &&
                        entries_[likely].size == payload.size();
    return is_own ? Value::tagged(Value::Tag::text, likely)
                  : keep(std::string_view(payload.characters(), payload.size()));
}

Value Texts::keep_joined(std::string_view left, std::string_view right) {
    return keep(std::string_view(joined_.assign(left).append(right)));
}

Tagged Texts::payload(Value value) const {
    if (value.is_text()) return Tagged::of_text(text(value.symbol()), value.symbol());
    if (value.has(Value::Tag::scratch)) return Tagged::of_text(scratch_text(value));
    if (value.is_id()) return Tagged::of_id(hash(value.symbol()));
    return value.is_numeric() ? value.numeric_payload() : Tagged();
}

/// Null if the part is blank, or there is no room.
char* Texts::append(Value part, char* to) {
    const auto room = static_cast<std::size_t>(scratch_.data() + scratch_.size() - to);
    if (part.is_blank()) return nullptr;
    TextBuffer buffer;
    const std::string_view spelt = part.is_text() ? text(part.symbol()) : spell(part, buffer);
    return spelt.size() <= room ? to + spelt.copy(to, room) : nullptr;
}

Value Texts::join_in_scratch(Value left, Value right, std::size_t limit) {
    char* end = scratch_.data() + scratch_used_;
    const char* first = end;
    // In `a ~ b ~ c` the first two lie at the end already, so each part is copied once.
    if (left.has(Value::Tag::scratch) &&
        scratch_text(left).data() + scratch_text(left).size() == end) {
        first = scratch_text(left).data();
    } else {
        end = append(left, end);
    }
    if (end != nullptr) end = append(right, end);
    if (end == nullptr || static_cast<std::size_t>(end - first) > limit) [[unlikely]]
        return {};
    if (end == first) return Value::truth(false);
    scratch_used_ = static_cast<std::size_t>(end - scratch_.data());
    return scratch_value(static_cast<std::size_t>(first - scratch_.data()), scratch_used_);
}

Symbol Texts::pin(std::string_view text) {
    const Symbol symbol = intern(text);
    marks_[symbol] |= pinned;
    return symbol;
}

Value Texts::pin(Value value) {
    if (value.is_text() || value.is_id()) marks_[value.symbol()] |= pinned;
    return value;
}

std::size_t Texts::bytes() const {
    std::size_t characters = 0;
    for (const Entry& entry : entries_) characters += entry.size;
    return characters + heap_bytes(entries_, marks_, joined_) + index_.bytes();
}

void Texts::sweep(std::size_t root_bytes) {
    std::ptrdiff_t live_bytes = 0;
    for (auto symbol = static_cast<Symbol>(entries_.size()); symbol-- > 1;) {
        Entry& entry = entries_[symbol];
        if (marks_[symbol] != 0) {
            marks_[symbol] &= pinned | unused;
            // An unused entry counts a little, since each sweep visits it.
            live_bytes += marks_[symbol] == unused ? entry_bytes / 4 : entry_bytes + entry.size;
            continue;
        }
        index_.remove(static_cast<std::uint32_t>(entry.hash), symbol);
        if (entry.characters != nullptr) blocks_.release(entry.characters, entry.size);
        entry = {.next_free = std::exchange(first_free_, symbol)};
        marks_[symbol] = unused;
    }
    credit_ = std::max(least_credit, live_bytes / 2 + static_cast<std::ptrdiff_t>(root_bytes / 4));
}

}  // namespace lw::detail
