#include "relevance.hpp"

#include <algorithm>
#include <array>

#include "texts.hpp"

namespace lw::detail::explore {

void Relevance::learn(Facts& facts) {
    left_out_.insert(left_out_.end(), facts.left_out.begin(), facts.left_out.end());
    facts.left_out.clear();
    if (!facts.has_news()) return;
    has_news_ = true;
    roots_.insert(roots_.end(), facts.roots.begin(), facts.roots.end());
    for (const auto& [item, needed] : facts.needs) needs_[item.hash()].push_back(needed);
    for (const auto& [component, role] : facts.roles) roles_[component].insert(role);
    for (const auto& [group, member] : facts.members) {
        members_[group].insert(member);
        groups_[member].insert(group);
    }
    for (const auto& [node, name] : facts.engine_calls) engine_calls_.emplace(name, node);
    facts = {};
}

Relevance::Spoilt Relevance::update() {
    if (std::exchange(has_news_, false)) {
        mark_all();
        const auto has_mattered = [&](Item item) { return matters(item); };
        const auto first = std::ranges::find_if(left_out_, has_mattered);
        if (first != left_out_.end()) {
            const bool is_earlier = std::cmp_less(first - left_out_.begin(), left_out_earlier_);
            std::erase_if(left_out_, has_mattered);
            if (!is_earlier) return Spoilt::latest;
            left_out_earlier_ = 0;
            return Spoilt::all;
        }
    }
    left_out_earlier_ = left_out_.size();
    return Spoilt::none;
}

void Relevance::mark_all() {
    marked_.clear();
    for (const Item root : roots_) mark(root);
    while (!unfollowed_.empty()) {
        const Item next = unfollowed_.back();
        unfollowed_.pop_back();
        follow(next);
    }
}

std::string Relevance::engine_function() const {
    for (const auto& [name, node] : engine_calls_) {
        if (matters(node)) return name;
    }
    return "";
}

void Relevance::mark(Item item) {
    if (marked_.insert(item.hash()).second) unfollowed_.push_back(item);
}

void Relevance::follow(Item item) {
    using Kind = Item::Kind;
    if (const auto needed = needs_.find(item.hash()); needed != needs_.end()) {
        for (const Item other : needed->second) mark(other);
    }
    if (item.kind <= Kind::existence) return;
    mark({Kind::existence, item.owner});
    if (const auto roles = roles_.find(item.owner); roles != roles_.end()) {
        for (const Role role : roles->second) follow_role(item, role);
    }
    // Events go from members to their groups, and inputs the other way.
    const bool is_input = item.kind == Kind::input || item.kind == Kind::all_inputs ||
                          item.kind == Kind::pipes_of_wave;
    const auto& others = is_input ? groups_ : members_;
    const auto found = item.kind != Kind::core ? others.find(item.owner) : others.end();
    if (found == others.end()) return;
    const bool is_own = item.kind == Kind::output && (item.detail == Texts::hash_of("count") ||
                                                      item.detail == Texts::hash_of("gone"));
    for (const Key other : found->second) {
        if (!is_own) mark({item.kind, other, item.detail});
    }
}

void Relevance::follow_role(Item item, Role role) {
    using Kind = Item::Kind;
    if (item.kind == Kind::output) return follow_output(item, role);
    if (item.kind == Kind::core) return mark({Kind::all_inputs, item.owner});
    if (item.kind == Kind::all_events && role == Role::whole) return mark({Kind::core, item.owner});
    if (role != Role::ports) return;
    if (item.kind == Kind::all_events ||
        (item.kind == Kind::wave_to && item.detail == Item::any_origin)) {
        mark({Kind::all_inputs, item.owner});
    } else if (item.kind == Kind::wave_to) {
        mark({Kind::pipes_of_wave, item.owner, item.detail});
        mark({Kind::pipes_of_wave, item.owner, Item::any_origin});
    }
}

void Relevance::follow_output(Item output, Role role) {
    using Kind = Item::Kind;
    constexpr std::array<std::string_view, 4> position{"position", "x", "y", "z"};
    const auto is_it = [&](std::string_view name) { return Texts::hash_of(name) == output.detail; };
    const auto mark_named = [&](Kind kind, std::string_view name) {
        mark({kind, output.owner, Texts::hash_of(name)});
    };

    if (role == Role::whole) return mark({Kind::core, output.owner});
    if (role == Role::group && is_it("sender")) return mark({Kind::all_events, output.owner});
    if (role == Role::entity || role == Role::inventory || role == Role::ports)
        mark({Kind::input, output.owner, output.detail});
    if (role == Role::inventory) {
        mark_named(Kind::input, "add");
        mark_named(Kind::input, "clear");
    } else if (role == Role::entity && std::ranges::any_of(position, is_it)) {
        for (const std::string_view part : position) mark_named(Kind::output, part);
    }
}

}  // namespace lw::detail::explore
