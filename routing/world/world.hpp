#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "data_pages.hpp"
#include "free_rows.hpp"
#include "rows.hpp"
#include "table.hpp"

namespace lw::detail {

class Texts;

/// The numbers of a world that are in no table.
struct Counters {
    // What the next IDs, handles and invented names derive from.
    std::uint64_t seed = 0;
    std::uint64_t serial = 0;
    std::uint64_t nameless_instances = 0;
    /// Grows whenever an ID that has gone may come back, so that its old handles stay dead.
    std::uint64_t incarnation = 0;
    std::uint64_t last_rebuild = 0;  ///< No other restore or reload has had it.

    // The latest `order` of each kind of row.
    std::uint64_t last_unit = 0;
    std::uint64_t last_listener = 0;  ///< Of subscriptions and memberships.
    std::uint64_t last_timer = 0;

    UnitIndex units = 0;  ///< Oldest first.
    std::uint32_t away_members = 0;
    Value checkpoint = {};  ///< What a level has asked for one with, until the tick ends.
    std::uint32_t components = 0;

    // Scene time, in nanoseconds.
    std::int64_t now = 0;
    std::int64_t tick_end = 0;
    double carry = 0;  ///< What rounding has taken from ticks so far: from -0.5 up to 0.5.
    std::uint32_t alarms = 0;
    /// Timers that stay in place until they are half of all, so that cancelling is no search.
    std::uint32_t cancelled_timers = 0;
};

struct FreeLists {
    FreeRuns cells;
    FreeRuns outputs;
    FreeRuns links;
    FreeRuns added_channels;
    FreeRuns arguments;
    FreeRows components;
    FreeRows scripts;
    FreeRows units;
    FreeRows memberships;
    FreeRows missed_inputs;
    FreeRows subscriptions;
    FreeRows delays;
};

/// All that play changes. It is plain data with no pointers, so a snapshot is a copy of it. Texts,
/// programs, callbacks and the engine's objects are outside it, and it knows them by their numbers.
struct World {
    // Any wave may change these.
    Table<Output> outputs{1};
    Table<Value> cells{ScriptRow::block_cells};
    Table<Timer> timers;            ///< A heap.
    Table<Timer> next_tick_timers;  ///< They have no duration.
    Table<DelayRow> delays{1};
    Table<std::uint64_t> alarms{1};  ///< For each component, the `order` of its timer.
    DataPages data;

    // These change when something comes, goes or is linked.
    TrackedTable<OutputDetails> output_details;
    TrackedTable<ComponentRow> components;
    TrackedTable<AddedChannel> added_channels;
    TrackedTable<NameRow> names;
    TrackedTable<UnitRow> units;
    TrackedTable<Argument> arguments;
    TrackedTable<ScriptRow> scripts;
    TrackedTable<ScriptIndex> cell_scripts;
    TrackedTable<Link> links;
    TrackedTable<Membership> memberships;
    TrackedTable<MissedInput> missed_inputs;
    TrackedTable<Subscription> subscriptions;
    TrackedTable<std::uint32_t> source_uses;  ///< How many units have each `UnitRow::source`.

    Counters counters;
    FreeLists free;

    /// A number that this world has never given before. No rollback takes it back.
    std::uint64_t unique() { return ++last_unique_; }

    /// `snapshot` must have been copied from this world alone.
    void copy_to(World& snapshot);
    void copy_from(const World& snapshot);

    // A world that differs from a snapshot only in what any wave may change is quicker to copy, and
    // can be kept as a short list of `Changes`.

    /// Each word that may be a `Value` is there whole.
    using Changes = std::span<const std::uint64_t>;

    [[nodiscard]] bool has_structure_of(const World& snapshot) const;
    void copy_values_from(const World& snapshot);
    /// Appends them.
    void list_changes(const World& snapshot, std::vector<std::uint64_t>& changes) const;
    /// To a copy of that snapshot. They may be empty.
    void apply(Changes changes);
    /// Only those to the plain data. It gives the rest.
    static Changes apply_to_data(Changes changes, DataPages& pages);

    /// Marks every text and ID that it holds, and gives the number of bytes that it has read.
    std::size_t mark(Texts& texts) const;
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] NameRow& edit_name(Symbol symbol) {
        if (symbol >= names.size()) [[unlikely]]
            names.resize(symbol + 1);
        return names.edit(symbol);
    }

    [[nodiscard]] ScriptIndex script_of(CellIndex cell) const {
        return cell_scripts[cell / ScriptRow::block_cells];
    }

private:
    std::uint64_t last_unique_ = 0;
};

using UnitsByAge = Ring<&UnitRow::by_age>;
using UnitsInHome = Ring<&UnitRow::in_home>;
using UnitsOfMaker = Ring<&UnitRow::of_maker>;
using ScriptsInUnit = Ring<&ScriptRow::in_unit>;
using Links = Ring<&Link::neighbours>;
using MembersOfGroup = Ring<&Membership::in_group>;
using GroupsOfMember = Ring<&Membership::of_member>;
using SubscriptionList = Ring<&Subscription::neighbours>;

}  // namespace lw::detail
