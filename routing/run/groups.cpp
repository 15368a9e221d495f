#include "groups.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "dispatcher.hpp"

namespace lw::detail {

void Groups::join(ComponentIndex group, ComponentIndex member) {
    if (!add(group, member, world_.counters.last_listener + 1)) return;
    ++world_.counters.last_listener;
    if (dispatcher_.may_queue_work()) queue_catch_ups(member, group);
    tell_count(group);
}

bool Groups::add(ComponentIndex group, ComponentIndex member, std::uint64_t order) {
    const ComponentRow& row = components_.row(member);
    if (member == group || !row.exists() || row.stage == ComponentRow::Stage::being_destroyed ||
        is_member(group, member))
        return false;
    const std::uint32_t added = world_.free.memberships.allocate(world_.memberships);
    world_.memberships.edit(added) = {{}, {}, order, group, member};
    MembersOfGroup::push_back(world_.memberships, components_.edit(group).members, added);
    ++components_.edit(group).member_count;

    // Groups hear a member in the order in which it joined them, whichever is restored first.
    std::uint32_t& first = components_.edit(member).groups;
    if (first == 0 || world_.memberships[first].order > order) {
        GroupsOfMember::push_front(world_.memberships, first, added);
    } else {
        std::uint32_t before = world_.memberships[first].of_member.previous;
        while (world_.memberships[before].order > order)
            before = world_.memberships[before].of_member.previous;
        GroupsOfMember::insert_after(world_.memberships, before, added);
    }
    components_.for_each_output(member,
                                [&](OutputIndex output) { world_.outputs[output].code = 0; });
    return true;
}

/// It goes through both lists in step, and so costs as much as the shorter.
bool Groups::is_member(ComponentIndex group, ComponentIndex member) const {
    const std::uint32_t members = components_.row(group).members;
    const std::uint32_t groups = components_.row(member).groups;
    for (std::uint32_t one = members, other = groups; one != 0 && other != 0;
         one = MembersOfGroup::next(world_.memberships, members, one),
                       other = GroupsOfMember::next(world_.memberships, groups, other)) {
        if (world_.memberships[one].member == member || world_.memberships[other].group == group)
            return true;
    }
    return false;
}

void Groups::leave_all(ComponentIndex member) {
    const auto for_each_group = [&](auto visit) {
        GroupsOfMember::for_each(world_.memberships, components_.row(member).groups, visit);
    };
    // All first, since emitting may run out of memory.
    for_each_group([&](std::uint32_t row) {
        if (!std::exchange(world_.memberships.edit(row).has_left, true))
            --components_.edit(world_.memberships[row].group).member_count;
    });
    for_each_group([&](std::uint32_t row) {
        const ComponentIndex group = world_.memberships[row].group;
        if (!components_.row(group).exists()) return;
        dispatcher_.emit_together([&] {
            tell_count(group);
            dispatcher_.emit(components_.row(group).slot + gone_output, components_.id(member));
        });
    });
}

void Groups::forget(ComponentIndex component) {
    while (const std::uint32_t row = components_.row(component).groups) remove(row);
    remove_members(component);
}

void Groups::remove_members(ComponentIndex group) {
    while (const std::uint32_t row = components_.row(group).members) remove(row);
}

void Groups::remove(std::uint32_t membership) {
    const Membership leaving = world_.memberships[membership];
    if (!leaving.has_left) --components_.edit(leaving.group).member_count;
    MembersOfGroup::remove(world_.memberships, components_.edit(leaving.group).members, membership);
    GroupsOfMember::remove(world_.memberships, components_.edit(leaving.member).groups, membership);
    world_.free.memberships.release(world_.memberships, membership);
}

void Groups::tell_count(ComponentIndex group) {
    dispatcher_.emit(components_.row(group).slot + count_output,
                     Value::finite(components_.row(group).member_count));
}

void Groups::pass_on(ComponentIndex group, Value payload) {
    const Symbol input = wave_.deliverer().receiving().channel;
    const std::uint64_t last_listener = world_.counters.last_listener;
    const Value kept = components_.texts().keep(payload);
    // A handler may add members, which are left out, and destroy some, which stay in the list for
    // now.
    for_each_member(group, [&](const Membership& membership) {
        if (membership.order <= last_listener) dispatcher_.send(membership.member, input, kept);
    });
}

void Groups::pass_up(ComponentIndex member, std::span<const Emission> events,
                     std::uint64_t last_listener) {
    GroupsOfMember::for_each(
        world_.memberships, components_.row(member).groups, [&](std::uint32_t row) {
            const ComponentIndex group = world_.memberships[row].group;
            if (world_.memberships[row].order > last_listener || !components_.row(group).exists())
                return;
            const auto emit_all = [&] {
                for (const auto [output, payload] : events) {
                    const OutputIndex own =
                        components_.find_output(group, world_.output_details[output].name);
                    // A group's `count` and `gone` are its own.
                    if (world_.output_details[own].is_added) dispatcher_.emit(own, payload);
                }
            };
            events.size() == 1 ? emit_all() : dispatcher_.emit_together(emit_all);
        });
}

void Groups::begin_restore() {
    restored_after_ = world_.counters.last_listener;
    world_.counters.last_listener += std::uint64_t{1} << 32;
}

void Groups::put_back(ComponentIndex group, ComponentIndex member, std::uint32_t number) {
    add(group, member, restored_after_ + number);
}

/// The groups that this one is a member of reach the newcomer too.
void Groups::queue_catch_ups(ComponentIndex newcomer, ComponentIndex group) {
    std::pmr::set<ComponentIndex> seen(&memory_);
    outer_ = {group};
    for (std::size_t at = 0; at < outer_.size(); ++at) {
        queue_catch_up(newcomer, outer_[at]);
        GroupsOfMember::for_each(
            world_.memberships, components_.row(outer_[at]).groups, [&](std::uint32_t row) {
                const ComponentIndex around = world_.memberships[row].group;
                const bool is_other =
                    around != group && around != newcomer && !world_.memberships[row].has_left;
                if (is_other && components_.row(around).exists() && seen.insert(around).second)
                    outer_.push_back(around);
            });
    }
}

void Groups::queue_catch_up(ComponentIndex newcomer, ComponentIndex group) {
    const auto may_have_pipes = [&](Symbol key) {
        const LinkIndex first = world_.names.or_none(key).links;
        return first != 0 && world_.links[first].is_passed_over == 0;
    };
    if (!may_have_pipes(components_.row(group).name) &&
        !may_have_pipes(components_.row(group).id_symbol))
        return;
    queue_.make_room();
    ++waiting_[newcomer];
    queue_.push({.kind = Turn::Kind::newcomer,
                 .cause = wave_.deliverer().cause,
                 .next = newcomer,
                 .group = group});
}

void Groups::catch_up(ComponentIndex newcomer, ComponentIndex group) {
    find_standing_pipes(group);
    for (const NodeRef pipe : pipes_) {
        // A handler may have destroyed either.
        if (!components_.row(newcomer).exists()) break;
        if (pipe.target() == group && !heard_.contains({newcomer, pipe.cell}))
            deliver(pipe, newcomer);
    }
    if (--waiting_[newcomer] != 0) return;
    waiting_.erase(newcomer);
    heard_.erase(heard_.lower_bound({newcomer, 0}), heard_.lower_bound({newcomer + 1, 0}));
}

void Groups::find_standing_pipes(ComponentIndex group) {
    pipes_.clear();
    idle_links_.clear();
    standing_.forget();
    const auto look_at = [&](LinkIndex link) {
        bool is_idle = true;
        scripts_.for_each_node_of(link, [&](NodeRef node) {
            // An input that the group declares, such as `join`, is its own.
            if (!node.plan().is_pipe() || node.target() != group ||
                components_.type(group).declared_input(node.channel()) != nullptr)
                return;
            const Standing standing = standing_.of_pipe(node);
            is_idle &= standing == Standing::never;
            if (standing == Standing::yes) pipes_.push_back(node);
        });
        if (is_idle) idle_links_.push_back(link);
    };
    for (const Symbol key : {components_.row(group).name, components_.row(group).id_symbol}) {
        const LinkIndex first = components_.find_symbol(key) == group ? world_.names[key].links : 0;
        for (LinkIndex link = first; link != 0 && world_.links[link].is_passed_over == 0;
             link = Links::next(world_.links, first, link))
            look_at(link);
    }
    // Or each spawn that has a pipe of its own into the group would visit those of all others. A
    // link is looked at again whenever one of its pipes is bound.
    for (const LinkIndex link : idle_links_) linker_.pass_over(link);
    std::ranges::sort(pipes_, {}, &NodeRef::order);
}

void Groups::deliver(NodeRef pipe, ComponentIndex newcomer) {
    const Value payload = wave_.current_payload(pipe);
    if (payload.is_blank()) return;
    Deliverer& deliverer = wave_.deliverer();
    ++deliverer.wave;
    deliverer.cause.pipe = pipe.cell;
    if (const InputChannel* input = components_.find_input(newcomer, pipe.channel())) {
        deliverer.send({newcomer, input, pipe.channel(), pipe.cell}, payload);
    } else {
        deliverer.report_missing(newcomer, Direction::input,
                                 components_.texts().text(pipe.channel()));
    }
    deliverer.cause.pipe = 0;
}

void Groups::abandon() {
    waiting_.clear();
    heard_.clear();
}

}  // namespace lw::detail
