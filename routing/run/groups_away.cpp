#include <algorithm>

#include "dispatcher.hpp"
#include "groups.hpp"

// The part of the groups that keeps the places of members whose levels are streamed out.

namespace lw::detail {

void Groups::go_away(ComponentIndex member, std::uint32_t level_tag,
                     const std::function<bool(ComponentIndex)>& is_meant) {
    while (const std::uint32_t row = components_.row(member).groups) {
        GroupsOfMember::remove(world_.memberships, components_.edit(member).groups, row);
        GroupsOfMember::push_back(world_.memberships, world_.counters.away_members, row);
        Membership& membership = world_.memberships.edit(row);
        membership.member = 0;
        membership.away = components_.row(member).id_symbol;
        membership.away_with = level_tag;
        membership.was_by_name = is_meant(membership.group);
    }
}

void Groups::leave_while_away(ComponentIndex group, Symbol id) {
    if (world_.counters.away_members == 0) return;
    std::uint32_t found = 0;
    MembersOfGroup::for_each(
        world_.memberships, components_.row(group).members, [&](std::uint32_t row) {
            if (world_.memberships[row].away == id && world_.memberships[row].counts()) found = row;
        });
    if (found == 0) return;
    world_.memberships[found].was_by_name ? set_has_left(found) : drop(found);
    tell_count(group);
}

void Groups::end_absences(const std::function<Outcome(const Membership&)>& decide) {
    std::vector<std::pair<std::uint32_t, Outcome>> ending;
    GroupsOfMember::for_each(
        world_.memberships, world_.counters.away_members, [&](std::uint32_t row) {
            const Membership& membership = world_.memberships[row];
            if (membership.is_dropped || !components_.row(membership.group).exists()) return;
            if (const Outcome outcome = decide(membership); outcome != Outcome::still_away)
                ending.emplace_back(row, outcome);
        });
    // In an order that a restore keeps.
    std::ranges::sort(ending, {},
                      [&](const auto& next) { return world_.memberships[next.first].order; });
    for (const auto& [row, outcome] : ending) {
        const Membership membership = world_.memberships[row];
        const bool stays =
            outcome == Outcome::back || (outcome == Outcome::afresh && !membership.has_left);
        if (stays && find(membership.group, components_.find_symbol(membership.away)) == 0) {
            take_back(row, outcome == Outcome::afresh);
            continue;
        }
        drop(row);
        if (outcome == Outcome::gone && !membership.has_left) {
            tell_gone(membership.group, Value::tagged(Value::Tag::id, membership.away));
        } else {
            tell_count(membership.group);
        }
    }
}

void Groups::take_back(std::uint32_t membership, bool is_afresh) {
    const std::vector<Missed> missed = missed_by(world_.memberships[membership]);
    forget_missed(membership);
    Membership& row = world_.memberships.edit(membership);
    const ComponentIndex member = components_.find_symbol(std::exchange(row.away, 0));
    row.was_by_name = false;
    row.away_with = 0;
    GroupsOfMember::remove(world_.memberships, world_.counters.away_members, membership);
    list_at_member(membership, member);
    if (is_afresh) return queue_catch_ups(member, row.group);
    if (!missed.empty()) queue_catch_ups(member, row.group, missed);
}

void Groups::put_back(const Membership& saved, std::span<const Missed> missed) {
    const std::uint64_t order = restored_after_ + saved.order;
    std::uint32_t row = saved.away == 0 ? add(saved.group, saved.member, order) : 0;
    if (saved.away != 0) {
        row = world_.free.memberships.allocate(world_.memberships);
        world_.memberships.edit(row) = {{}, {},         order, saved.group,
                                        0,  saved.away, 0,     saved.was_by_name};
        world_.memberships.edit(row).away_with = saved.away_with;
        MembersOfGroup::push_back(world_.memberships, components_.edit(saved.group).members, row);
        GroupsOfMember::push_back(world_.memberships, world_.counters.away_members, row);
        ++components_.edit(saved.group).member_count;
        for (const Missed input : missed) note_missed(row, input);
    } else if (row != 0 && !missed.empty()) {
        // The member has come back while the group was away.
        queue_catch_ups(saved.member, saved.group, missed);
    }
    if (row != 0 && saved.has_left) set_has_left(row);
}

std::vector<Groups::Missed> Groups::missed_by(const Membership& membership) const {
    std::vector<Missed> inputs;
    for (auto next = membership.missed; next != 0; next = world_.missed_inputs[next].next) {
        const MissedInput& row = world_.missed_inputs[next];
        inputs.push_back({row.channel, row.is_tuned != 0});
    }
    std::ranges::sort(inputs, {},
                      [&](Missed missed) { return components_.texts().text(missed.input); });
    return inputs;
}

void Groups::note_missed(std::uint32_t membership, Missed missed) {
    const std::uint32_t first = world_.memberships[membership].missed;
    for (auto next = first; next != 0; next = world_.missed_inputs[next].next) {
        if (world_.missed_inputs[next].channel != missed.input) continue;
        if (world_.missed_inputs[next].is_tuned != 0 && !missed.is_tuned)
            world_.missed_inputs.edit(next).is_tuned = 0;
        return;
    }
    const std::uint32_t row = world_.free.missed_inputs.allocate(world_.missed_inputs);
    world_.missed_inputs.edit(row) = {first, missed.is_tuned ? 1U : 0U, missed.input};
    world_.memberships.edit(membership).missed = row;
}

void Groups::forget_missed(std::uint32_t membership) {
    while (const std::uint32_t row = world_.memberships[membership].missed) {
        world_.memberships.edit(membership).missed = world_.missed_inputs[row].next;
        world_.free.missed_inputs.release(world_.missed_inputs, row);
    }
}

}  // namespace lw::detail
