#pragma once

#include <cstdint>

#include <levelwire/detail/value.hpp>

#include "ring.hpp"
#include "source.hpp"

// The rows of the world's tables. In all of them an index of 0 means none.

namespace lw::detail {

using CellIndex = std::uint32_t;  ///< It also stands for a node of a running script.
using ComponentIndex = std::uint32_t;
using LinkIndex = std::uint32_t;
using OutputIndex = std::uint32_t;
using ScriptIndex = std::uint32_t;
using UnitIndex = std::uint32_t;

/// Tells apart the levels that a scene has loaded. It stays the same through reloads.
using LevelId = std::uint64_t;

/// What `emit` needs of one output of one component. A component's declared outputs are
/// neighbours, and its handle holds the index of the first.
struct Output {
    // In `key`. The rest of it is the number of a declared channel.
    static constexpr std::uint32_t careful_bit = 1;  ///< It makes the quick check of `emit` fail.
    static constexpr std::uint32_t state_bit = 2;
    /// Play has never changed the state, so it follows edits of its level. This fails the quick
    /// check too.
    static constexpr std::uint32_t unplayed_bit = 4;
    static constexpr int flag_bits = 3;

    Value last;                    ///< A state's payload. That of an event means nothing.
    std::uint32_t generation = 0;  ///< Of its component, and 0 once that is gone.
    std::uint32_t key = 0;
    /// The list that plays its whole wave. It is 0 until one is chosen, and while it has
    /// subscribers.
    std::uint32_t code = 0;
    CellIndex cell = 0;  ///< Where that list starts.

    ComponentIndex owner = 0;
    std::uint32_t turn = 0;  ///< Of its latest emission in the queue, if that is still there.

    [[nodiscard]] bool is_state() const { return (key & state_bit) != 0; }
    [[nodiscard]] bool is_played() const { return (key & unplayed_bit) == 0; }
    void set_played(bool is_played) {
        key = (key & ~unplayed_bit) | (is_played ? 0 : unplayed_bit);
    }
    /// Blank for an event, and for a state that has no payload yet.
    [[nodiscard]] Value state() const { return is_state() ? last : Value(); }
};

/// The rest of an output, at the same index.
struct OutputDetails {
    Value first;  ///< What a state was when its component had just been made.
    Symbol name = 0;
    LinkIndex listeners = 0;           ///< Named sources.
    LinkIndex computed_listeners = 0;  ///< In no order.
    std::uint32_t subscriptions = 0;
    /// Of a port whose first payload names a component: the subscription that follows the name.
    std::uint32_t follower = 0;
    /// While a catch-up is queued: the first of the links that it is for, in the linker's list.
    std::uint32_t catch_up = 0;
    bool is_added = false;     ///< Its type does not declare it.
    bool must_resend = false;  ///< The state's last emission was dropped.
    bool has_refused_size = false;
    bool is_left_over = false;  ///< An earlier factory has added it, and the latest has not yet.
    /// No other set of `listeners` has had it, so it tells whether a cached fan is still good.
    std::uint64_t stamp = 0;
};

struct ComponentRow {
    enum class Stage : std::uint8_t {
        unused,
        being_built,
        alive,
        being_destroyed,  ///< Subscribers are hearing of that.
        removed,          ///< What it has emitted is still to arrive.
        gone,             ///< The row is left so that a save can say that its level has lost it.
    };

    std::uint64_t id = 0;
    std::uint64_t fingerprint = 0;  ///< Of what it was made from.
    /// No other object has had it, so it tells whether a rollback has to make the object again.
    std::uint64_t object_stamp = 0;
    Symbol name = 0;
    Symbol id_symbol = 0;
    Symbol written_type = 0;  ///< As its level has it, even if another stands in.
    std::uint32_t type = 0;
    OutputIndex slot = 0;  ///< It has one row even if it has no outputs.
    std::uint32_t generation = 0;

    UnitIndex unit = 0;
    ComponentIndex next_in_unit = 0;  ///< An instance's parts follow it.
    std::uint32_t age = 0;            ///< Its place in the unit.
    ComponentIndex instance = 0;      ///< That it is a part of.
    std::uint32_t plan = 0;           ///< Its place in that prefab, or among its level's plans.
    // Of an instance.
    ScriptIndex scripts = 0;
    std::uint32_t first_script = 0;  ///< The place of its first among those written in its unit.
    UnitIndex spawned = 0;           ///< What its parts have made, which a reset destroys.

    std::uint32_t added_channels = 0;  ///< A hash table of them.
    std::uint32_t added_count = 0;
    std::uint32_t data = 0;  ///< Its first block of plain data.
    std::uint32_t event_subscriptions = 0;
    std::uint32_t groups = 0;   ///< Its memberships, in the order joined.
    std::uint32_t members = 0;  ///< Likewise, of a group.
    std::uint32_t member_count = 0;

    Stage stage = Stage::unused;
    bool is_announced = false;  ///< Subscribers have heard of it.
    bool is_attached = false;

    /// Whether its handles work.
    [[nodiscard]] bool exists() const {
        return stage >= Stage::being_built && stage <= Stage::being_destroyed;
    }
};

/// An input or an output that one component has, and its type does not declare.
struct AddedChannel {
    OutputIndex output = 0;
    bool has_input = false;
    Symbol name = 0;
};

/// What goes by one name or ID. Its index is that symbol.
struct NameRow {
    ComponentIndex component = 0;
    /// Pipes and constants that mean it, and sources that wait for it.
    LinkIndex links = 0;
    std::uint32_t followers = 0;  ///< Subscriptions.
    /// Until the call ends: the components that had it and still have listeners, in the linker's
    /// list.
    std::uint32_t departed = 0;
};

/// What one `load`, `spawn` or `attach` has put into the scene.
struct UnitRow {
    enum class Kind : std::uint8_t { level, instance, component, attached };

    Neighbours by_age;
    Neighbours in_home;
    Neighbours of_maker;
    std::uint64_t order = 0;  ///< Higher for younger ones.
    LevelId home = 0;         ///< The level that it is, or is unloaded with.
    ComponentIndex components = 0;
    ScriptIndex scripts = 0;
    UnitIndex home_unit = 0;   ///< Whose `spawned` it is among.
    UnitIndex spawned = 0;     ///< Of a level: what its spawners have made.
    ComponentIndex maker = 0;  ///< The instance whose `spawned` it is among.
    std::uint32_t source = 0;  ///< The scene's number for the level or prefab that it is made from.
    std::uint32_t arguments = 0;
    std::uint32_t argument_count = 0;
    Span placed;  ///< Of the spawner or the step that has made it.
    Kind kind = Kind::component;
    bool is_starting = false;  ///< Its start-up, or a catch-up of that, is still queued.
    bool is_removed = false;
};

/// A property that something was spawned with.
struct Argument {
    std::uint32_t form = 0;
    std::uint32_t is_placed = 0;  ///< It is written where its unit was placed.
    Symbol name = 0;
    Symbol text = 0;
};

/// One running copy of a program.
struct ScriptRow {
    /// A script's cells are whole blocks, and `World::cell_scripts` has a row for each block.
    static constexpr std::uint32_t block_cells = 4;

    Neighbours in_unit;
    std::uint64_t order = 0;  ///< Of its deliveries among all scripts.
    std::uint64_t stamp = 0;  ///< No other script has had it.
    std::uint32_t program = 0;
    CellIndex cells = 0;  ///< One for each node.
    LinkIndex links = 0;
    UnitIndex unit = 0;
    ComponentIndex instance = 0;
    ScriptIndex next_of_instance = 0;
    std::uint32_t pending_delays = 0;
    std::uint32_t starting = 0;  ///< Until its start-up: its place in the loader's list.
    bool is_removed = false;
};

/// One link of a running script. It is listed at the output that it listens to, or else under the
/// name or ID of its component, whether that is there or not.
struct Link {
    Neighbours neighbours;
    ScriptIndex script : 25 = 0;
    std::uint32_t is_computed : 1 = 0;
    std::uint32_t is_on_output : 1 = 0;
    std::uint32_t reads_state : 1 = 0;  ///< Of a source. It outlasts the output.
    std::uint32_t is_waiting : 1 = 0;   ///< It is to be made when its component comes.
    /// Its component has gone, so a constant is to emit even the same ID again.
    std::uint32_t has_missed : 1 = 0;
    std::uint32_t is_fresh : 1 = 0;  ///< A queued catch-up is for it.
    /// No late member of a group needs its pipes. Such links are at the end of their list.
    std::uint32_t is_passed_over : 1 = 0;
    std::uint32_t owner = 0;  ///< That output or symbol.
};

/// Where a pipe delivers. It lies in the pipe's cell, so a wave finds it beside the operands. Until
/// the pipe is first bound, that cell holds its last payload instead.
class Target {
public:
    static constexpr std::uint32_t most_inputs = (1 << 20) - 1;

    /// `input` is the deliverer's number for it.
    Target(ComponentIndex component, std::uint32_t input)
        : bits_(prefix | std::uint64_t{input} << 32 | component) {}
    explicit Target(Value cell) : bits_(cell.bits()) {}

    /// Of a pipe whose component is gone, or was never valid.
    static Target cut() { return {0, 0}; }
    /// Of one whose component is streamed out, until it has a payload to drop.
    static Target away() { return {1, 0}; }
    /// Of one that is away and has dropped only repeats, which an edit has sent.
    static Target tuned() { return {2, 0}; }
    static bool is_in(Value cell) { return cell.bits() >= prefix; }
    static bool is_live_in(Value cell) { return cell.bits() >= (prefix | std::uint64_t{1} << 32); }

    [[nodiscard]] Value as_cell() const { return Value::of_bits(bits_); }
    [[nodiscard]] ComponentIndex component() const { return static_cast<ComponentIndex>(bits_); }
    [[nodiscard]] std::uint32_t input() const {
        return static_cast<std::uint32_t>(bits_ >> 32) & most_inputs;
    }

private:
    /// No value has these bits.
    static constexpr std::uint64_t prefix = std::uint64_t{0xFFF} << 52;

    std::uint64_t bits_;
};

struct Membership {
    Neighbours in_group;
    Neighbours of_member;
    std::uint64_t order = 0;  ///< Higher for later ones.
    ComponentIndex group = 0;
    ComponentIndex member = 0;
    /// The ID of a member that is streamed out. `member` is then 0, and `of_member` is its place in
    /// `Counters::away_members`.
    Symbol away = 0;
    std::uint32_t missed = 0;   ///< What has been sent to the group while the member was away.
    bool was_by_name = false;   ///< The member matched the pattern when it went away.
    bool is_destroyed = false;  ///< The member's last events are still to arrive.
    bool has_left = false;      ///< The row keeps the group's pattern from taking the member again.
    bool is_dropped = false;    ///< It is freed once no loop is going through its list.
    /// The tag of the level that the member has gone with, since two may each have one of that
    /// name.
    std::uint32_t away_with = 0;

    [[nodiscard]] bool counts() const { return !is_destroyed && !has_left; }
};

struct MissedInput {
    std::uint32_t next = 0;
    /// Only repeats were missed. It is this wide since a free row needs eight bytes that hold no
    /// symbol.
    std::uint32_t is_tuned = 0;
    Symbol channel = 0;
};

struct Subscription {
    /// What it is listed at.
    enum class Kind : std::uint8_t { unused, output, events, name };

    Neighbours neighbours;
    std::uint64_t order = 0;     ///< Higher for later ones.
    std::uint64_t listener = 0;  ///< The ID of the component that it is for, if any.
    std::uint64_t serial = 0;    ///< Of the callback. A port that follows a name has none.
    std::uint32_t callback = 0;  ///< Or else that port.
    std::uint32_t owner = 0;     ///< The output, component or symbol.
    /// One that follows a name leads to those that it has made for components of that name.
    std::uint32_t next_made = 0;
    std::uint32_t made_by = 0;
    Kind kind = Kind::unused;
};

/// An alarm or a delayed payload in the clock's heap.
struct Timer {
    std::int64_t due = 0;
    std::uint64_t order = 0;  ///< Among those that are due together.
    ComponentIndex alarm_of = 0;
    std::uint32_t delay = 0;

    /// With no branch, which would go either way.
    friend bool operator>(const Timer& a, const Timer& b) {
        return a.due > b.due - (a.order > b.order ? 1 : 0);
    }
};

/// A payload that waits in a `delay` operator.
struct DelayRow {
    std::uint64_t script_stamp =
        0;  ///< It tells whether the script is still there. 0 if it is called off.
    /// Shared with the delayed payload that has caused it, if one has.
    std::uint64_t family = 0;
    Value payload;
    CellIndex node = 0;
    ScriptIndex script = 0;
    Neighbours of_node = {};  ///< Only if the operator can be called off.
};

}  // namespace lw::detail
