#include "world.hpp"

#include <array>
#include <cstring>
#include <tuple>
#include <utility>

#include "texts.hpp"

namespace lw::detail {
namespace {

constexpr std::tuple whole_tables{
    &World::outputs, &World::cells,  &World::timers, &World::next_tick_timers,
    &World::delays,  &World::alarms, &World::data};

constexpr std::tuple tracked_tables{
    &World::output_details, &World::components,  &World::added_channels, &World::names,
    &World::units,          &World::arguments,   &World::scripts,        &World::cell_scripts,
    &World::links,          &World::memberships, &World::missed_inputs,  &World::subscriptions,
    &World::source_uses};

/// Those that changes are listed for, after `data`.
constexpr std::tuple value_tables{&World::outputs,          &World::cells,  &World::timers,
                                  &World::next_tick_timers, &World::delays, &World::alarms};

using Word = std::uint64_t;

Word word_at(const void* rows, std::size_t at) {
    Word word = 0;
    std::memcpy(&word, static_cast<const char*>(rows) + at * sizeof(Word), sizeof(Word));
    return word;
}

// The changes to one table are a word with its number of rows and the length of the rest, and then
// pairs of a place and the word that belongs there.

/// The words from `known` on are new.
void list_words(std::size_t rows, std::size_t words, std::size_t known, const auto& now,
                const auto& then, std::vector<Word>& changes) {
    const std::size_t head = changes.size();
    std::array<Word, 128> batch;
    batch[0] = 0;
    std::size_t size = 1;
    const auto flush = [&] {
        changes.insert(changes.end(), batch.data(), batch.data() + std::exchange(size, 0));
    };
    const auto list = [&](std::size_t at) {
        batch[size] = at;
        batch[size + 1] = now(at);
        size += at >= known || now(at) != then(at) ? 2 : 0;
        if (size + 2 > batch.size()) flush();
    };
    const auto flips = [&](std::size_t at) { return now(at) ^ then(at); };
    std::size_t at = 0;
    // Four at a time, since most are unchanged.
    for (; at + 4 <= std::min(words, known); at += 4) {
        if ((flips(at) | flips(at + 1) | flips(at + 2) | flips(at + 3)) == 0) continue;
        for (std::size_t i = 0; i < 4; ++i) list(at + i);
    }
    for (; at < words; ++at) list(at);
    flush();
    changes[head] = Word{rows} << 32 | (changes.size() - head - 1);
}

template <class Row>
void list_rows(std::span<const Row> now, std::span<const Row> then, std::vector<Word>& changes) {
    static_assert(sizeof(Row) % sizeof(Word) == 0);
    list_words(
        now.size(), now.size_bytes() / sizeof(Word), then.size_bytes() / sizeof(Word),
        [rows = now.data()](std::size_t at) { return word_at(rows, at); },
        [rows = then.data()](std::size_t at) { return word_at(rows, at); }, changes);
}

LEVELWIRE_INLINE World::Changes apply_section(World::Changes changes, const auto& address) {
    const auto size = static_cast<std::uint32_t>(changes[0]);
    for (std::uint32_t at = 1; at < size; at += 2)
        std::memcpy(address(changes[at]), &changes[at + 1], sizeof(Word));
    return changes.subspan(size + 1);
}

LEVELWIRE_INLINE World::Changes apply_to_rows(World::Changes changes, void* rows) {
    return apply_section(changes,
                         [&](Word at) { return static_cast<char*>(rows) + at * sizeof(Word); });
}

}  // namespace

void World::copy_to(World& snapshot) {
    const std::uint64_t stamp = unique();
    std::apply([&](auto... table) { ((this->*table).stamp(stamp), ...); }, tracked_tables);
    snapshot.copy_from(*this);
}

void World::copy_from(const World& snapshot) {
    const auto copy = [&](auto... table) { ((this->*table).copy_from(snapshot.*table), ...); };
    std::apply(copy, whole_tables);
    std::apply(copy, tracked_tables);
    counters = snapshot.counters;
    free = snapshot.free;
}

bool World::has_structure_of(const World& snapshot) const {
    const auto are_same = [&](auto... table) {
        return ((this->*table).is_as(snapshot.*table) && ...);
    };
    return std::apply(are_same, tracked_tables) && data.size() == snapshot.data.size() &&
           free.delays == snapshot.free.delays;
}

void World::copy_values_from(const World& snapshot) {
    const auto copy = [](auto& table, const auto& from) {
        // Most levels have nothing pending, and a call to copy nothing takes long all the same.
        if (!table.empty() || !from.empty()) table.copy_from(from);
    };
    std::apply([&](auto... table) { (copy(this->*table, snapshot.*table), ...); }, value_tables);
    data.copy_from(snapshot.data);
    counters = snapshot.counters;
}

void World::list_changes(const World& snapshot, std::vector<Word>& changes) const {
    const auto words_of = [](const DataPages& pages) {
        return [&pages](std::size_t at) { return pages.word(static_cast<std::uint32_t>(at)); };
    };
    list_words(0, data.size(), data.size(), words_of(data), words_of(snapshot.data), changes);
    const auto list = [&](const auto& now, const auto& then) {
        list_rows(std::span(now.begin(), now.end()), std::span(then.begin(), then.end()), changes);
    };
    std::apply([&](auto... table) { (list(this->*table, snapshot.*table), ...); }, value_tables);
    list_rows(std::span(&counters, 1), std::span(&snapshot.counters, 1), changes);
}

World::Changes World::apply_to_data(Changes changes, DataPages& pages) {
    if (changes.empty()) return changes;
    return apply_section(changes,
                         [&](Word at) { return &pages.word(static_cast<std::uint32_t>(at)); });
}

void World::apply(Changes changes) {
    if (changes.empty()) return;
    changes = apply_to_data(changes, data);
    const auto patch = [&](auto& table) {
        table.resize_for_overwrite(changes[0] >> 32);
        changes = apply_to_rows(changes, table.begin());
    };
    std::apply([&](auto... table) { (patch(this->*table), ...); }, value_tables);
    apply_to_rows(changes, &counters);
}

std::size_t World::bytes() const {
    const auto sum = [&](auto... table) { return ((this->*table).bytes() + ...); };
    return std::apply(sum, whole_tables) + std::apply(sum, tracked_tables);
}

std::size_t World::mark(Texts& texts) const {
    std::size_t bytes = 0;
    const auto mark_in = [&](const auto& table, auto... members) {
        for (const auto& row : table) (texts.mark(row.*members), ...);
        bytes += table.size() * sizeof(table[0]);
    };
    mark_in(outputs, &Output::last);
    mark_in(delays, &DelayRow::payload);
    mark_in(output_details, &OutputDetails::first, &OutputDetails::name);
    mark_in(components, &ComponentRow::name, &ComponentRow::id_symbol, &ComponentRow::written_type);
    mark_in(added_channels, &AddedChannel::name);
    mark_in(arguments, &Argument::name, &Argument::text);
    mark_in(memberships, &Membership::away);
    mark_in(missed_inputs, &MissedInput::channel);
    texts.mark(counters.checkpoint);
    for (const Value cell : cells) texts.mark(cell);
    for (Symbol symbol = 0; symbol < names.size(); ++symbol) {
        if ((names[symbol].links | names[symbol].followers) != 0) texts.mark(symbol);
    }
    data.for_each_word([&](std::uint64_t word) {
        texts.mark(Value::of_bits(word));
        bytes += sizeof(word);
    });
    return bytes + cells.size() * sizeof(Value);
}

}  // namespace lw::detail
