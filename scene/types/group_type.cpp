#include "group_type.hpp"

#include <set>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <levelwire/saved_data.hpp>
#include <levelwire/type.hpp>

#include "name_pattern.hpp"

namespace lw::detail {
namespace {

/// The end of the longest stretch with no `*` and no `?`.
std::string_view telling_piece(std::string_view pattern) {
    std::string_view longest;
    for (std::size_t at = 0; at < pattern.size();) {
        const std::string_view piece = pattern.substr(at, pattern.find_first_of("*?", at) - at);
        if (piece.size() > longest.size()) longest = piece;
        at += piece.size() + 1;
    }
    return longest.substr(longest.size() - std::min(longest.size(), NameIndex::longest_piece));
}

/// Whether a `?` or a digit comes after something that can match a `#`.
bool may_tell_numbers_apart(std::string_view pattern) {
    const std::size_t hash = pattern.find_first_of("#*?");
    return hash != std::string_view::npos &&
           pattern.find_first_of("?0123456789", hash + 1) != std::string_view::npos;
}

struct GroupForwarder {
    Groups& groups;
    const Components& components;

    static void call(void* forwarder, Recipient to, Value payload) {
        const GroupForwarder& self = *static_cast<GroupForwarder*>(forwarder);
        self.groups.pass_on(self.components.index_of(to), payload);
    }
};

}  // namespace

Group::Group(GroupPatterns& all, const Properties& given)
    : all_(all), self_(all.components_.find(given.self())), pattern_(&all.memory_) {
    const auto written = given.get<std::string_view>("members");
    if (written.empty()) return;
    if (const ComponentIndex instance = all.components_.row(self_).instance)
        pattern_.append(all.components_.name(instance)) += '/';
    scope_size_ = pattern_.size();
    prefix_size_ = scope_size_ + std::min(written.find_first_of("*?"), written.size());
    pattern_ += written;
    if (const std::string_view piece = telling_piece(pattern_);
        scope_size_ == 0 && piece.size() > prefix_size_)
        piece_ = piece;
    // Such a group is not asked about the names that lack its piece.
    if (all.components_.probe != nullptr &&
        piece_.find_first_of("0123456789") != std::string_view::npos)
        all.components_.probe->read_spawn_numbers();
    // One that is made again gets its members back.
    if (!given.is_made_again()) consider_all();
    GroupPatterns::Listing& listing = all.listing_of(*this);
    ++listing.key_sizes[key().size()];
    listing.groups.emplace(std::pair(key(), this), this);
}

Group::~Group() {
    GroupPatterns::Listing& listing = all_.listing_of(*this);
    if (listing.groups.erase({key(), this}) != 0 && --listing.key_sizes[key().size()] == 0)
        listing.key_sizes.erase(key().size());
}

void Group::join(Component member) {
    const ComponentIndex found = all_.components_.find(member);
    if (found == 0) return;
    all_.groups_.forget_leaving(self_, found);
    all_.groups_.join(self_, found);
}

void Group::leave(Component member) {
    if (const ComponentIndex found = all_.components_.find(member)) {
        all_.groups_.leave(self_, found, is_meant(found));
    } else if (member) {
        all_.groups_.leave_while_away(
            self_, all_.components_.texts().keep(tagged_of(member.id())).symbol());
    }
}

void Group::save(SavedData& data) const {
    const Texts& texts = all_.components_.texts();
    all_.groups_.for_each_member(self_, [&](const Membership& membership) {
        const bool is_away = membership.away != 0;
        const Payload id(texts.payload(is_away ? Value::tagged(Value::Tag::id, membership.away)
                                               : all_.components_.id(membership.member)));
        data.put("member", id);
        const auto number =
            1 + std::ranges::lower_bound(all_.orders_, membership.order) - all_.orders_.begin();
        data.put("number", number);
        data.put("by_name", is_away ? membership.was_by_name : is_meant(membership.member));
        if (!is_away) {
            if (membership.has_left) data.put("left", id);
            return;
        }
        // By number, since a component of another level may have the same name, and so the same ID.
        data.put("away", number);
        data.put("away_with", membership.away_with);
        data.put("away_has_left", membership.has_left);
        for (const auto [input, is_tuned] : all_.groups_.missed_by(membership)) {
            data.put("missed", texts.text(input));
            data.put("missed_by", number);
            data.put("only_tuned", is_tuned);
        }
    });
}

void Group::restore(const SavedData& data) {
    Texts& texts = all_.components_.texts();
    const std::vector<Component> left_list = data.list<Component>("left");
    const std::set<Component> left(left_list.begin(), left_list.end());
    std::map<std::uint64_t, std::size_t> away;
    std::size_t at = 0;
    for (const std::uint32_t number : data.list<std::uint32_t>("away")) away.emplace(number, at++);
    std::map<std::uint64_t, std::vector<Groups::Missed>> missed;
    at = 0;
    for (const std::uint32_t number : data.list<std::uint32_t>("missed_by")) {
        missed[number].push_back({texts.intern(data.get<std::string>("missed", at).value_or("")),
                                  data.get<bool>("only_tuned", at).value_or(false)});
        ++at;
    }

    std::map<std::uint64_t, Membership> wanted;
    at = 0;
    for (const Component saved : data.list<Component>("member")) {
        Membership row{.in_group = {},
                       .of_member = {},
                       .order = data.get<std::uint32_t>("number", at).value_or(0),
                       .group = self_,
                       .member = all_.components_.find(saved),
                       .was_by_name = data.get<bool>("by_name", at).value_or(false),
                       .has_left = left.contains(saved)};
        ++at;
        const std::uint64_t id = tagged_of(saved.id()).bits();
        const auto absence = away.find(row.order);
        if (absence != away.end()) {
            row.has_left = data.get<bool>("away_has_left", absence->second).value_or(false);
            row.away_with = data.get<std::uint32_t>("away_with", absence->second).value_or(0);
        }
        if ((row.member == 0 || absence != away.end()) && saved && all_.is_away_(id)) {
            row.member = 0;
            row.away = texts.intern_id(id);
        }
        const bool stays = row.member != 0 && (!row.was_by_name || is_meant(row.member));
        if (row.order != 0 && (stays || row.away != 0)) wanted.emplace(row.order, row);
    }
    all_.groups_.remove_members(self_);
    for (const auto& [number, row] : wanted) all_.groups_.put_back(row, missed[number]);
    consider_all();
}

bool Group::is_meant(ComponentIndex candidate) const {
    const Components& components = all_.components_;
    const std::string_view name = components.name(candidate);
    const std::string_view pattern = std::string_view(pattern_).substr(scope_size_);
    // `Door*` is not meant to take in `DoorsLeft`, and deliver to its members twice.
    if (name.empty() || !name.starts_with(prefix()) || all_.types_.of(candidate).is_group)
        return false;
    // Nor `Cell*` the parts of the cells.
    const bool is_in_reach = pattern.find('/') != std::string::npos ||
                             components.row(candidate).instance == components.row(self_).instance;
    if (components.probe != nullptr && is_in_reach &&
        name.find('#', scope_size_) != std::string_view::npos && may_tell_numbers_apart(pattern))
        components.probe->read_spawn_numbers();
    return is_in_reach && matches_pattern(pattern, name.substr(scope_size_));
}

void Group::consider_all() {
    all_.candidates_.clear();
    // A few groups are quicker to try on all names than an index of pieces is to keep.
    constexpr std::size_t few_groups = 32;
    if (!piece_.empty() && all_.by_piece_.groups.size() > few_groups) {
        all_.components_.find_all_containing(piece_, all_.candidates_);
    } else if (!pattern_.empty()) {
        all_.components_.find_all(prefix(), all_.candidates_);
    }
    for (const ComponentIndex candidate : all_.candidates_) {
        if (is_meant(candidate)) all_.groups_.join(self_, candidate);
    }
    all_.groups_.tell_count(self_);
}

void GroupPatterns::declare(Type<Group> type, TypeRecord& record) {
    type.replayable()
        .plain()
        .describe("Passes any other input on to each member, and emits the members' events.")
        .factory([this](const Properties& given) { return Group(*this, given); })
        .property<std::string>("members", "",
                               "The members' names, with `*` for any text and `?` for a character.")
        .input("join", &Group::join, "Makes the component a member.")
        .input("leave", &Group::leave, "Makes it no member, even if its name matches.")
        .on_save(&Group::save)
        .on_restore(&Group::restore)
        .any_event();
    declare_input(record, Serves::any_input, {{}, Convert<Payload>::name, {}, {}},
                  {GroupForwarder::call, Shared::of(GroupForwarder{groups_, components_})});
    // In the order in which `Groups` expects them.
    type.state<std::size_t>("count", 0, "How many members it has.");
    type.event<Component>("gone", "This member was destroyed.");
    type.event<Component>("sender", "Whose event is passed on in this wave.");
    record.is_group = true;
}

void GroupPatterns::admit(ComponentIndex newcomer) {
    // In a restore or a rollback, memberships come back by themselves.
    if ((by_prefix_.groups.empty() && by_piece_.groups.empty()) || dispatcher_.is_silent()) return;
    const std::string_view name = components_.name(newcomer);
    matching_.clear();
    for (const auto& [size, count] : by_prefix_.key_sizes) {
        if (size > name.size()) break;
        find_matching(by_prefix_, name.substr(0, size), newcomer);
    }
    for (const auto& [size, count] : by_piece_.key_sizes) {
        // Each piece once, or a long name would be matched again for each repeat.
        pieces_.clear();
        for (std::size_t at = 0; at + size <= name.size(); ++at)
            pieces_.push_back(name.substr(at, size));
        std::ranges::sort(pieces_);
        pieces_.erase(std::unique(pieces_.begin(), pieces_.end()), pieces_.end());
        for (const std::string_view piece : pieces_) find_matching(by_piece_, piece, newcomer);
    }
    // Ages stay through a restore, unlike the order in which the objects were made.
    std::ranges::sort(matching_, {}, [&](const Group* group) {
        return std::pair(group->prefix_size_, components_.age(group->self_));
    });
    for (const Group* group : matching_) groups_.join(group->self_, newcomer);
}

void GroupPatterns::find_matching(const Listing& listing, std::string_view key,
                                  ComponentIndex newcomer) {
    for (auto next = listing.groups.lower_bound({key, nullptr});
         next != listing.groups.end() && next->first.first == key; ++next) {
        if (components_.row(next->second->self_).exists() && next->second->is_meant(newcomer))
            matching_.push_back(next->second);
    }
}

void GroupPatterns::number_memberships() {
    orders_.clear();
    for (const Membership& membership : components_.world().memberships) {
        if (membership.group != 0 && !membership.is_destroyed) orders_.push_back(membership.order);
    }
    std::ranges::sort(orders_);
}

}  // namespace lw::detail
