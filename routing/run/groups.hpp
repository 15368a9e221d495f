#pragma once

#include <cstddef>
#include <cstdint>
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

    Groups(Dispatcher& dispatcher, Scripts& scripts, Wave& wave, Linker& linker, Queue& queue)
        : world_(scripts.world()),
          components_(scripts.components()),
          dispatcher_(dispatcher),
          scripts_(scripts),
          wave_(wave),
          linker_(linker),
          queue_(queue) {}

    /// The member then catches up, unless it was one already.
    void join(ComponentIndex group, ComponentIndex member);
    /// As it is destroyed. Its events are still passed on, until `forget`.
    void leave_all(ComponentIndex member);
    /// Of a member, or a group.
    void forget(ComponentIndex component);
    void tell_count(ComponentIndex group);

    /// Calls `visit(membership)`, in the order joined.
    void for_each_member(ComponentIndex group, auto visit) const {
        MembersOfGroup::for_each(world_.memberships, components_.row(group).members,
                                 [&](std::uint32_t row) {
                                     if (!world_.memberships[row].has_left)
                                         visit(Membership(world_.memberships[row]));
                                 });
    }

    /// The handler of a group's other inputs.
    void pass_on(ComponentIndex group, Value payload);
    /// `events` are all that the member has in one wave. Only groups that it had joined by
    /// `last_listener` hear them.
    void pass_up(ComponentIndex member, std::span<const Emission> events,
                 std::uint64_t last_listener);

    // For a restore, which numbers the memberships itself.
    /// Those that come from now on are later than all that it will `put_back`.
    void begin_restore();
    void remove_members(ComponentIndex group);
    void put_back(ComponentIndex group, ComponentIndex member, std::uint32_t number);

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
    bool add(ComponentIndex group, ComponentIndex member, std::uint64_t order);
    [[nodiscard]] bool is_member(ComponentIndex group, ComponentIndex member) const;
    void remove(std::uint32_t membership);
    void queue_catch_ups(ComponentIndex newcomer, ComponentIndex group);
    void queue_catch_up(ComponentIndex newcomer, ComponentIndex group);
    /// In the order written.
    void find_standing_pipes(ComponentIndex group);
    void deliver(NodeRef pipe, ComponentIndex newcomer);

    World& world_;
    Components& components_;
    Dispatcher& dispatcher_;
    Scripts& scripts_;
    Wave& wave_;
    Linker& linker_;
    Queue& queue_;
    std::uint64_t restored_after_ = 0;

    StandingSearch standing_;
    std::vector<NodeRef> pipes_;
    std::vector<LinkIndex> idle_links_;
    std::vector<ComponentIndex> outer_;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::map<ComponentIndex, std::size_t> waiting_{&memory_};  ///< Each with its turns.
    std::pmr::set<std::pair<ComponentIndex, CellIndex>> heard_{&memory_};
};

}  // namespace lw::detail
