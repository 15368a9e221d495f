// Who is in each group, and what that makes of its channels.

#include "analysis.hpp"
#include "name_pattern.hpp"

namespace lw::detail::analysis {
namespace {

/// Patterns like `*Key*` are tried on every name. Past this many tries, or as many members,
/// further groups count as having members that are not known.
constexpr std::size_t most_tries = 20'000'000;
constexpr std::size_t most_memberships = 2'000'000;

bool has_part(const PrefabDefinition& prefab, std::string_view pattern) {
    return std::ranges::any_of(
        prefab.part_names, [&](const std::string& part) { return matches_pattern(pattern, part); });
}

bool may_match_spawns(std::string_view pattern, const Analysis& all, bool only_spawned) {
    const std::size_t slash = pattern.find('/');
    const std::string_view head = pattern.substr(0, slash);
    if (head.find('#') != std::string_view::npos) return true;
    const std::string_view inner =
        pattern.substr(slash + 1, pattern.find('/', slash + 1) - slash - 1);
    bool some_prefab_fits = slash == std::string_view::npos;
    for (const auto& [order, set] : all.prefabs) {
        for (const auto& [name, prefab] : set->by_name()) {
            if (slash != std::string_view::npos && !has_part(*prefab, inner)) continue;
            some_prefab_fits = true;
            const bool counts = all.spawned_prefabs.contains(prefab) ||
                                (!only_spawned && !all.in.prefabs.contains(order));
            if (counts && matches_pattern(head, name + "#1")) return true;
        }
    }
    // A spawn that is given its name may be of any prefab.
    const auto is_meant = [&](const std::string& name) { return matches_pattern(head, name); };
    return some_prefab_fits &&
           (std::ranges::any_of(all.spawned_names, is_meant) ||
            (!only_spawned && std::ranges::any_of(all.in.spawned_names, is_meant)));
}

/// Narrows down the names that a pattern has to be tried on.
class Candidates {
public:
    explicit Candidates(const Analysis& all) : all_(all) {}

    void for_each(const std::string& scope, std::string_view pattern, const auto& visit) {
        const std::string start =
            scope + std::string(pattern.substr(0, pattern.find_first_of("*?")));
        const std::string end(
            pattern.rbegin(),
            pattern.rend() - static_cast<std::ptrdiff_t>(pattern.find_last_of("*?") + 1));
        if (!scope.empty() || start.size() >= end.size())
            return for_each_in(all_.by_name, start, visit);
        if (backwards_.empty()) {
            for (const auto& [name, part] : all_.by_name)
                backwards_.emplace(std::string(name.rbegin(), name.rend()), part);
        }
        for_each_in(backwards_, end, visit);
    }

private:
    static void for_each_in(const auto& sorted, const std::string& start, const auto& visit) {
        for (auto next = sorted.lower_bound(start);
             next != sorted.end() && next->first.starts_with(start); ++next)
            visit(*next->second);
    }

    const Analysis& all_;
    std::multimap<std::string, Part*> backwards_;
};

void join_input(Channel& input, Analysis& all) {
    const Part& group = *input.part;
    if (group.has_other_members) all.loose_inputs.emplace(input.name);
    bool is_picky = !group.has_other_members;
    std::set<const Words*> vocabularies;
    for (Part* member : group.members) {
        Channel* own = member->find(Direction::input, input.name);
        if (own == nullptr) continue;
        own->groups.push_back(&input);
        is_picky &= own->understood != nullptr;
        vocabularies.insert(own->understood);
        input.understood_as = own->understood_as;
    }
    if (!is_picky || vocabularies.empty()) return;
    Words understood;
    for (const Words* words : vocabularies)
        understood.insert(understood.end(), words->begin(), words->end());
    input.understood = all.sorts.keep(std::move(understood));
}

void join_event(Channel& event, Analysis& all) {
    Sort forwarded = event.part->has_other_members ? Sort() : Sort::nothing();
    for (Part* member : event.part->members) {
        if (const Channel* own = member->find(Direction::output, event.name))
            forwarded = all.sorts.either(forwarded, own->sort);
    }
    event.sort =
        (forwarded.type == Sort::Type::nothing ? Sort() : forwarded).with(Sort::Timing::event);
}

}  // namespace

void find_members(Analysis& all) {
    Candidates candidates(all);
    std::size_t prefab_count = 0;
    for (const auto& [order, set] : all.prefabs) prefab_count += set->by_name().size();
    std::size_t tries = 0;
    std::size_t memberships = 0;
    for (Part& group : all.parts) {
        if (!group.is("group") || group.placed == nullptr) continue;
        const Property* written = group.property("members");
        group.may_match_others = written == nullptr || written->text.empty() ||
                                 all.lacks_components || tries > most_tries ||
                                 memberships > most_memberships;
        if (group.may_match_others) continue;
        const std::string_view pattern = written->text;
        const std::string scope =
            group.instance != nullptr ? std::string(group.instance->name) + '/' : "";
        const bool reaches_in = pattern.find('/') != std::string_view::npos;
        candidates.for_each(scope, pattern, [&](Part& part) {
            ++tries;
            const bool is_in_reach = reaches_in || part.instance == group.instance;
            if (is_in_reach && part.is_sample == group.is_sample && !part.is("group") &&
                matches_pattern(pattern, part.name.substr(scope.size())))
                group.members.push_back(&part);
        });
        memberships += group.members.size();
        if (group.instance != nullptr) continue;
        // An engine may spawn any of the level's prefabs, so a pattern that matches nothing else is
        // meant for that.
        group.may_match_others = may_match_spawns(pattern, all, !group.members.empty());
        tries += prefab_count;
    }
}

void join_groups(Analysis& all) {
    std::size_t tries = 0;
    for (Part& group : all.parts) {
        if (!group.is("group")) continue;
        const Channel& join = group.add(Direction::input, "join");
        tries += group.members.size() * group.channels.size();
        if (tries > most_memberships) {
            group.members.clear();
            group.may_match_others = true;
        }
        group.has_other_members =
            group.may_match_others || join.is_fed() || is_fed_loosely(join, all);
        for (auto& [key, channel] : group.channels) {
            if (channel.is_made_up)
                key.first == Direction::input ? join_input(channel, all) : join_event(channel, all);
        }
    }
}

}  // namespace lw::detail::analysis
