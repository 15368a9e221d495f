#include "groups.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "dispatcher.hpp"

namespace lw::detail {

void Groups::join(ComponentIndex group, ComponentIndex member) {
    if (add(group, member, world_.counters.last_listener + 1) == 0) return;
    ++world_.counters.last_listener;
    if (dispatcher_.may_queue_work()) queue_catch_ups(member, group);
    tell_count(group);
}

void Groups::leave(ComponentIndex group, ComponentIndex member, bool is_remembered) {
    const std::uint32_t row = find(group, member);
    if (row == 0 || !world_.memberships[row].counts()) return;
    is_remembered ? set_has_left(row) : drop(row);
    tell_count(group);
}

void Groups::forget_leaving(ComponentIndex group, ComponentIndex member) {
    if (const std::uint32_t row = find(group, member); world_.memberships[row].has_left) drop(row);
}

void Groups::tell_again(ComponentIndex member, ComponentIndex instance) {
    GroupsOfMember::for_each(
        world_.memberships, components_.row(member).groups, [&](std::uint32_t row) {
            const Membership& membership = world_.memberships[row];
            if (membership.counts() && components_.row(membership.group).exists() &&
                !components_.is_within(membership.group, instance))
                queue_catch_ups(member, membership.group);
        });
}

std::uint32_t Groups::add(ComponentIndex group, ComponentIndex member, std::uint64_t order) {
    const ComponentRow& row = components_.row(member);
    if (member == group || !row.exists() || row.stage == ComponentRow::Stage::being_destroyed ||
        find(group, member) != 0)
        return 0;
    const std::uint32_t added = world_.free.memberships.allocate(world_.memberships);
    world_.memberships.edit(added) = {{}, {}, order, group};
    MembersOfGroup::push_back(world_.memberships, components_.edit(group).members, added);
    ++components_.edit(group).member_count;
    list_at_member(added, member);
    if (components_.probe != nullptr) components_.probe->joined(group, member);
    return added;
}

void Groups::list_at_member(std::uint32_t membership, ComponentIndex member) {
    world_.memberships.edit(membership).member = member;
    // Groups hear a member in the order in which it joined them, whichever is restored first.
    const std::uint64_t order = world_.memberships[membership].order;
    std::uint32_t& first = components_.edit(member).groups;
    if (first == 0 || world_.memberships[first].order > order) {
        GroupsOfMember::push_front(world_.memberships, first, membership);
    } else {
        std::uint32_t before = world_.memberships[first].of_member.previous;
        while (world_.memberships[before].order > order)
            before = world_.memberships[before].of_member.previous;
        GroupsOfMember::insert_after(world_.memberships, before, membership);
    }
    components_.for_each_output(member,
                                [&](OutputIndex output) { world_.outputs[output].code = 0; });
}

/// It goes through both lists in step, and so costs as much as the shorter.
std::uint32_t Groups::find(ComponentIndex group, ComponentIndex member) const {
    const std::uint32_t members = components_.row(group).members;
    const std::uint32_t groups = components_.row(member).groups;
    for (std::uint32_t one = members, other = groups; one != 0 && other != 0;
         one = MembersOfGroup::next(world_.memberships, members, one),
                       other = GroupsOfMember::next(world_.memberships, groups, other)) {
        for (const std::uint32_t row : {one, other}) {
            const Membership& found = world_.memberships[row];
            if (found.member == member && found.group == group && !found.is_dropped) return row;
        }
    }
    return 0;
}

void Groups::set_has_left(std::uint32_t membership) {
    Membership& row = world_.memberships.edit(membership);
    if (row.counts()) --components_.edit(row.group).member_count;
    row.has_left = true;
}

void Groups::drop(std::uint32_t membership) {
    if (passing_on_ == 0) return remove(membership);
    dropped_.push_back(membership);
    set_has_left(membership);
    world_.memberships.edit(membership).is_dropped = true;
}

void Groups::leave_all(ComponentIndex member) {
    const auto for_each_group = [&](auto visit) {
        GroupsOfMember::for_each(world_.memberships, components_.row(member).groups, visit);
    };
    // All first, since emitting may run out of memory.
    for_each_group([&](std::uint32_t row) {
        if (world_.memberships[row].counts())
            --components_.edit(world_.memberships[row].group).member_count;
        world_.memberships.edit(row).is_destroyed = true;
    });
    for_each_group([&](std::uint32_t row) {
        if (!world_.memberships[row].has_left)
            tell_gone(world_.memberships[row].group, components_.id(member));
    });
}

void Groups::tell_gone(ComponentIndex group, Value member) {
    if (!components_.row(group).exists()) return;
    dispatcher_.emit_together([&] {
        tell_count(group);
        dispatcher_.emit(components_.row(group).slot + gone_output, member);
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
    forget_missed(membership);
    if (leaving.counts()) --components_.edit(leaving.group).member_count;
    MembersOfGroup::remove(world_.memberships, components_.edit(leaving.group).members, membership);
    GroupsOfMember::remove(
        world_.memberships,
        leaving.away != 0 ? world_.counters.away_members : components_.edit(leaving.member).groups,
        membership);
    world_.free.memberships.release(world_.memberships, membership);
}

void Groups::tell_count(ComponentIndex group) {
    dispatcher_.emit(components_.row(group).slot + count_output,
                     Value::finite(components_.row(group).member_count));
}

LEVELWIRE_INLINE void Groups::for_each_receiver(ComponentIndex group, auto visit) {
    const std::uint64_t last_listener = world_.counters.last_listener;
    {
        // A handler may add members, which are left out, and remove some, which stay in the list
        // for now.
        const Scoped deeper(passing_on_, passing_on_ + 1);
        MembersOfGroup::for_each(world_.memberships, components_.row(group).members,
                                 [&](std::uint32_t row) {
                                     const Membership& membership = world_.memberships[row];
                                     if (membership.counts() && membership.order <= last_listener)
                                         visit(row, membership);
                                 });
    }
    for (; passing_on_ == 0 && !dropped_.empty(); dropped_.pop_back()) {
        if (world_.memberships[dropped_.back()].is_dropped) remove(dropped_.back());
    }
}

void Groups::pass_on(ComponentIndex group, Value payload) {
    const Symbol input = wave_.deliverer().receiving().channel;
    const Value kept = components_.texts().keep(payload);
    if (wave_.repeats().is_on()) [[unlikely]]
        return pass_on_after_edit(group, input, kept);
    for_each_receiver(group, [&](std::uint32_t row, const Membership& membership) {
        membership.away != 0 ? note_missed(row, {input, false})
                             : dispatcher_.send(membership.member, input, kept);
    });
}

LEVELWIRE_NEVER_INLINE void Groups::pass_on_after_edit(ComponentIndex group, Symbol input,
                                                       Value payload) {
    Repeats& repeats = wave_.repeats();
    const bool is_repeat = repeats.take_group_input(group, input, payload);
    const CellIndex pipe = wave_.deliverer().cause.pipe;
    for_each_receiver(group, [&](std::uint32_t row, const Membership& membership) {
        if (membership.away != 0) return note_missed(row, {input, is_repeat});
        const ComponentIndex member = membership.member;
        const InputChannel* found = components_.find_input(member, input);
        const bool is_new_member = membership.order > restored_after_ + restored_room;
        if (found == nullptr ||
            repeats.admit({member, found, input, pipe}, payload, is_repeat, is_new_member))
            dispatcher_.send(member, input, payload);
    });
}

void Groups::pass_up(ComponentIndex member, std::span<const Emission> events,
                     std::uint64_t last_listener) {
    // A group passes on whose event it has forwarded.
    Value sender = components_.id(member);
    for (const auto [output, payload] : events) {
        if (components_.type(member).is_group &&
            output == components_.row(member).slot + sender_output)
            sender = payload;
    }
    const auto emit_from = [&](ComponentIndex group) {
        bool has_sender = false;
        for (const auto [output, payload] : events) {
            const OutputIndex own =
                components_.find_output(group, world_.output_details[output].name);
            // The outputs that a group declares are its own.
            if (!world_.output_details[own].is_added) continue;
            if (!std::exchange(has_sender, true))
                dispatcher_.emit(components_.row(group).slot + sender_output, sender);
            dispatcher_.emit(own, payload);
        }
    };
    GroupsOfMember::for_each(
        world_.memberships, components_.row(member).groups, [&](std::uint32_t row) {
            const Membership membership = world_.memberships[row];
            if (membership.order <= last_listener && !membership.has_left &&
                components_.row(membership.group).exists())
                dispatcher_.emit_together([&] { emit_from(membership.group); });
        });
}

void Groups::begin_restore() {
    restored_after_ = world_.counters.last_listener;
    world_.counters.last_listener += restored_room;
}

/// The groups that this one is a member of reach the newcomer too.
void Groups::queue_catch_ups(ComponentIndex newcomer, ComponentIndex group,
                             std::span<const Missed> inputs) {
    std::pmr::set<ComponentIndex> seen(&memory_);
    outer_ = {group};
    for (std::size_t at = 0; at < outer_.size(); ++at) {
        queue_catch_up(newcomer, outer_[at], inputs);
        GroupsOfMember::for_each(
            world_.memberships, components_.row(outer_[at]).groups, [&](std::uint32_t row) {
                const ComponentIndex around = world_.memberships[row].group;
                const bool is_other =
                    around != group && around != newcomer && world_.memberships[row].counts();
                if (is_other && components_.row(around).exists() && seen.insert(around).second)
                    outer_.push_back(around);
            });
    }
}

void Groups::queue_catch_up(ComponentIndex newcomer, ComponentIndex group,
                            std::span<const Missed> inputs) {
    const auto may_have_pipes = [&](Symbol key) {
        const LinkIndex first = world_.names.or_none(key).links;
        return first != 0 && world_.links[first].is_passed_over == 0;
    };
    if (!may_have_pipes(components_.row(group).name) &&
        !may_have_pipes(components_.row(group).id_symbol))
        return;
    if (inputs.empty()) limited_.erase({newcomer, group});
    for (const auto [input, is_tuned] : inputs) {
        auto& limit = limited_[{newcomer, group}];
        limit.try_emplace(components_.texts().hash(input), true).first->second &= is_tuned;
    }
    queue_.make_room();
    ++waiting_[newcomer];
    queue_.push({.kind = Turn::Kind::newcomer,
                 .cause = wave_.deliverer().cause,
                 .next = newcomer,
                 .group = group});
}

void Groups::catch_up(ComponentIndex newcomer, ComponentIndex group) {
    find_standing_pipes(group);
    // A copy, since a handler may change the limits.
    std::map<std::uint64_t, bool> limit;
    if (const auto found = limited_.find({newcomer, group}); found != limited_.end())
        limit = found->second;
    for (const NodeRef pipe : pipes_) {
        // A handler may have destroyed either.
        if (!components_.row(newcomer).exists()) break;
        if (pipe.target() != group || heard_.contains({newcomer, pipe.cell})) continue;
        if (limit.empty()) {
            deliver(pipe, newcomer, false, true);
        } else if (const auto missed = limit.find(components_.texts().hash(pipe.channel()));
                   missed != limit.end()) {
            deliver(pipe, newcomer, missed->second, false);
        }
    }
    if (--waiting_[newcomer] != 0) return;
    waiting_.erase(newcomer);
    limited_.erase(limited_.lower_bound({newcomer, 0}), limited_.lower_bound({newcomer + 1, 0}));
    heard_.erase(heard_.lower_bound({newcomer, 0}), heard_.lower_bound({newcomer + 1, 0}));
}

void Groups::find_standing_pipes(ComponentIndex group) {
    pipes_.clear();
    idle_links_.clear();
    standing_.forget();
    const auto look_at = [&](LinkIndex link) {
        bool is_idle = true;
        scripts_.for_each_node_of(link, [&](NodeRef node) {
            if (!node.plan().is_pipe() || node.target() != group ||
                !components_.type(group).passes_to_members(node.channel()))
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

void Groups::deliver(NodeRef pipe, ComponentIndex newcomer, bool is_repeat, bool is_new_member) {
    const Value payload = wave_.current_payload(pipe);
    if (payload.is_blank() || components_.is_reset_input(newcomer, pipe.channel())) return;
    Deliverer& deliverer = wave_.deliverer();
    ++deliverer.wave;
    deliverer.cause.pipe = pipe.cell;
    if (const InputChannel* input = components_.find_input(newcomer, pipe.channel())) {
        const Binding binding{newcomer, input, pipe.channel(), pipe.cell};
        Repeats& repeats = wave_.repeats();
        if (is_repeat) repeats.begin_here();
        if (!repeats.is_on() || repeats.admit(binding, payload, is_repeat, is_new_member))
            deliverer.send(binding, payload);
        repeats.end_deliveries();
    } else {
        deliverer.report_missing(newcomer, Direction::input,
                                 components_.texts().text(pipe.channel()));
    }
    deliverer.cause.pipe = 0;
}

void Groups::abandon() {
    waiting_.clear();
    heard_.clear();
    limited_.clear();
    dropped_.clear();
}

}  // namespace lw::detail
