#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory_resource>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "linker.hpp"
#include "standing.hpp"
#include "wave.hpp"

namespace lw::detail {

class Dispatcher;

/// What one output has emitted.
struct Emission {
    OutputIndex output;
    Value payload;
};

/// Who is a member of which group. A group passes its inputs on to its members, and emits their
/// events.
class Groups {
public:
    // The outputs of a group, from its slot.
    static constexpr std::uint32_t count_output = 0;
    static constexpr std::uint32_t gone_output = 1;
    static constexpr std::uint32_t sender_output = 2;

    Groups(Dispatcher& dispatcher, Scripts& scripts, Wave& wave, Linker& linker, Queue& queue)
        : world_(scripts.world()),
          components_(scripts.components()),
          dispatcher_(dispatcher),
          scripts_(scripts),
          wave_(wave),
          linker_(linker),
          queue_(queue) {}

    /// The member then catches up, unless it was one already. It does nothing to one that has left.
    void join(ComponentIndex group, ComponentIndex member);
    /// With `is_remembered`, `join` does nothing to the member until `forget_leaving`.
    void leave(ComponentIndex group, ComponentIndex member, bool is_remembered);
    /// The same for a member that is streamed out.
    void leave_while_away(ComponentIndex group, Symbol id);
    void forget_leaving(ComponentIndex group, ComponentIndex member);
    /// For a member that has been reset: it catches up with its groups outside that instance.
    void tell_again(ComponentIndex member, ComponentIndex instance);
    /// As it is destroyed. Its events are still passed on, until `forget`.
    void leave_all(ComponentIndex member);
    /// Of a member, or a group.
    void forget(ComponentIndex component);
    void tell_count(ComponentIndex group);

    /// Calls `visit(membership)`, in the order joined. That includes those that are away, or have
    /// left.
    void for_each_member(ComponentIndex group, auto visit) const {
        MembersOfGroup::for_each(
            world_.memberships, components_.row(group).members, [&](std::uint32_t row) {
                if (!world_.memberships[row].is_destroyed && !world_.memberships[row].is_dropped)
                    visit(Membership(world_.memberships[row]));
            });
    }

    /// The handler of a group's other inputs.
    void pass_on(ComponentIndex group, Value payload);
    /// `events` are all that the member has in one wave. Only groups that it had joined by
    /// `last_listener` hear them.
    void pass_up(ComponentIndex member, std::span<const Emission> events,
                 std::uint64_t last_listener);

    // Members that are streamed out still count. These are in groups_away.cpp.
    /// `is_meant(group)` says whether the member matches that group's pattern.
    void go_away(ComponentIndex member, std::uint32_t level_tag,
                 const std::function<bool(ComponentIndex)>& is_meant);
    enum class Outcome {
        still_away,
        back,
        afresh,    ///< Another component has its ID, and takes its place.
        unwanted,  ///< It is there, but no member any more.
        gone,
    };
    /// Asks `decide` about each membership of a member that is away.
    void end_absences(const std::function<Outcome(const Membership&)>& decide);
    struct Missed {
        Symbol input;
        bool is_tuned;  ///< Only repeats were sent to it.
    };
    /// The inputs that a member has missed, in a fixed order.
    [[nodiscard]] std::vector<Missed> missed_by(const Membership& membership) const;

    // For a restore, which numbers the memberships itself.
    /// Those that come from now on are later than all that it will `put_back`.
    void begin_restore();
    void remove_members(ComponentIndex group);
    /// `saved` has the group, its number as `order`, and the member or else the ID of one that is
    /// away.
    void put_back(const Membership& saved, std::span<const Missed> missed);

    // A member that joins late is told how things stand: the group's pipes that are made of states
    // and constants deliver again, to that member alone.

    /// What a pipe gets through to a newcomer before its turn is not delivered a second time.
    void note_sent(ComponentIndex to, CellIndex pipe) {
        if (!waiting_.empty() && pipe != 0 && waiting_.contains(to)) heard_.emplace(to, pipe);
    }
    void catch_up(ComponentIndex newcomer, ComponentIndex group);
    /// For when the queue has been emptied without being played.
    void abandon();

private:
    /// Each gives the membership, or 0.
    std::uint32_t add(ComponentIndex group, ComponentIndex member, std::uint64_t order);
    [[nodiscard]] std::uint32_t find(ComponentIndex group, ComponentIndex member) const;
    void list_at_member(std::uint32_t membership, ComponentIndex member);
    /// Calls `visit(row, membership)` for those that a payload which arrives now is for.
    void for_each_receiver(ComponentIndex group, auto visit);
    void pass_on_after_edit(ComponentIndex group, Symbol input, Value payload);
    void set_has_left(std::uint32_t membership);
    /// As `remove`, but safe while a group is passing something on.
    void drop(std::uint32_t membership);
    void tell_gone(ComponentIndex group, Value member);
    void note_missed(std::uint32_t membership, Missed missed);
    void forget_missed(std::uint32_t membership);
    void take_back(std::uint32_t membership, bool is_afresh);
    void remove(std::uint32_t membership);
    /// Of all inputs if `inputs` is empty.
    void queue_catch_ups(ComponentIndex newcomer, ComponentIndex group,
                         std::span<const Missed> inputs = {});
    void queue_catch_up(ComponentIndex newcomer, ComponentIndex group,
                        std::span<const Missed> inputs);
    /// In the order written.
    void find_standing_pipes(ComponentIndex group);
    /// `is_new_member` is false for one that is back from streaming.
    void deliver(NodeRef pipe, ComponentIndex newcomer, bool is_repeat, bool is_new_member);

    World& world_;
    Components& components_;
    Dispatcher& dispatcher_;
    Scripts& scripts_;
    Wave& wave_;
    Linker& linker_;
    Queue& queue_;
    /// A restore numbers memberships within this many after `restored_after_`.
    static constexpr std::uint64_t restored_room = std::uint64_t{1} << 32;
    std::uint64_t restored_after_ = 0;
    std::size_t passing_on_ = 0;  ///< How many loops are going through lists of members.
    std::vector<std::uint32_t> dropped_;

    StandingSearch standing_;
    std::vector<NodeRef> pipes_;
    std::vector<LinkIndex> idle_links_;
    std::vector<ComponentIndex> outer_;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::map<ComponentIndex, std::size_t> waiting_{&memory_};  ///< Each with its turns.
    std::pmr::set<std::pair<ComponentIndex, CellIndex>> heard_{&memory_};
    /// By member and group: the hashes of the inputs that a queued catch-up is limited to, each
    /// with whether it is only tuned.
    std::map<std::pair<ComponentIndex, ComponentIndex>, std::map<std::uint64_t, bool>> limited_;
};

/// Calls `visit(group)` for those that pass on the member's events.
void for_each_group_of(const Components& components, ComponentIndex member, auto visit) {
    const World& world = components.world();
    GroupsOfMember::for_each(
        world.memberships, components.row(member).groups, [&](std::uint32_t row) {
            const Membership& membership = world.memberships[row];
            if (!membership.has_left && components.row(membership.group).exists())
                visit(membership.group);
        });
}

}  // namespace lw::detail
