#include "world.hpp"

#include <tuple>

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
