#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include <levelwire/stock.hpp>

namespace lw::stock {
namespace {

/// `*` stands for any text, and `?` for one character.
bool matches(std::string_view pattern, std::string_view name) {
    const auto skip_character = [](std::string_view& text) {
        do {
            text.remove_prefix(1);
        } while (!text.empty() && (text.front() & 0xC0) == 0x80);
    };
    // Only the latest `*` ever needs to take more.
    std::optional<std::pair<std::string_view, std::string_view>> retry;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            retry = {pattern, name};
        } else if (pattern.starts_with('?') || pattern.starts_with(name.front())) {
            pattern.front() == '?' ? skip_character(name) : name.remove_prefix(1);
            pattern.remove_prefix(1);
        } else if (retry) {
            skip_character(retry->second);
            std::tie(pattern, name) = *retry;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

class Group;

/// What the groups of one scene share, so that a spawn or a removal visits only those it concerns.
/// Those with one prefix stay in the order added.
struct Groups {
    Scene& scene;
    Output<std::size_t> count = {};
    Output<Component> gone = {};
    std::multimap<std::string, Group*, std::less<>> by_prefix = {};
    /// By member, and then by the number of its joining.
    std::multimap<std::pair<Component, std::uint64_t>, Group*> by_member = {};
    std::uint64_t joins = 0;
    Connection spawns = {};
    Connection removals = {};

    void admit(Component spawned);
    void dismiss(Component removed);
};

class Group {
public:
    Group(Groups& all, const Properties& given)
        : all_(all), self_(given.self()), pattern_(given.get<std::string>("members")) {
        if (const Component instance = all.scene.instance_of(self_))
            scope_ = std::string(all.scene.name(instance)) + '/';
        if (!pattern_.empty()) {
            listing_ = all.by_prefix.emplace(
                scope_ + pattern_.substr(0, pattern_.find_first_of("*?")), this);
        }
        consider_all();
    }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;

    ~Group() {
        if (listing_) all_.by_prefix.erase(*listing_);
        for (const auto& numbered : members_) all_.by_member.erase(numbered.second.listing);
    }

    void consider(Component candidate) {
        if (is_meant(candidate)) join(candidate);
    }

    void join(Component member) {
        if (!add(member, all_.joins + 1)) return;
        catch_up(member);
        tell_count();
    }

    void save(SavedData& data) const {
        for (const auto& [number, member] : members_) {
            data.put("member", member.listing->first.first);
            data.put("number", number);
            data.put("by_name", is_meant(member.listing->first.first));
        }
    }

    /// A patch may have changed the pattern, and added components that match it.
    void restore(const SavedData& data) {
        std::map<std::uint64_t, Component> wanted;
        std::size_t at = 0;
        for (const Component member : data.list<Component>("member")) {
            const bool was_by_name = data.get<bool>("by_name", at).value_or(false);
            const auto number = data.get<std::uint64_t>("number", at++);
            if (number && (!was_by_name || is_meant(member))) wanted.emplace(*number, member);
        }
        std::erase_if(members_, [&](const auto& numbered) {
            const auto [member, number] = numbered.second.listing->first;
            if (wanted.contains(number) && wanted[number] == member && all_.scene.is_alive(member))
                return false;
            all_.by_member.erase(numbered.second.listing);
            numbers_.erase(member);
            return true;
        });
        for (const auto& [number, member] : wanted) add(member, number);
        consider_all();
    }

    void leave(Component member) {
        auto left = members_.extract(numbers_.extract(member).mapped());
        all_.by_member.erase(left.mapped().listing);
        // What it has emitted is still to arrive, and its connection ends with it anyway.
        while (!leaving_.empty() && !leaving_.front()) leaving_.pop_front();
        leaving_.push_back(std::move(left.mapped().events));
        all_.scene.emit_together([&] {
            tell_count();
            all_.scene.emit(self_, all_.gone, member);
        });
    }

    /// By number, since a member's handler may add and remove members.
    void pass_on(std::string_view input, Payload payload) {
        const std::uint64_t last = all_.joins;
        for (auto next = members_.begin(); next != members_.end() && next->first <= last;) {
            const std::uint64_t number = next->first;
            all_.scene.send(next->second.listing->first.first, input, payload);
            next = members_.upper_bound(number);
        }
    }

private:
    struct Member {
        decltype(Groups::by_member)::iterator listing;
        Connection events;
    };

    [[nodiscard]] bool is_meant(Component candidate) const {
        // `Door*` is not meant to take in `DoorsLeft`, and deliver to its members twice.
        const bool is_group = all_.scene.state(candidate, all_.count).has_value();
        // Nor `Cell*` the parts of the cells.
        const bool is_in_reach = pattern_.find('/') != std::string::npos ||
                                 all_.scene.instance_of(candidate) == all_.scene.instance_of(self_);
        const std::string_view name = all_.scene.name(candidate);
        return !is_group && is_in_reach && !name.empty() && name.starts_with(scope_) &&
               matches(pattern_, name.substr(scope_.size()));
    }

    void consider_all() {
        if (listing_) {
            for (const Component candidate : all_.scene.find_all((*listing_)->first))
                consider(candidate);
        }
        tell_count();
    }

    bool add(Component member, std::uint64_t number) {
        if (member == self_ || !all_.scene.is_alive(member) || members_.contains(number) ||
            !numbers_.emplace(member, number).second) {
            return false;
        }
        all_.joins = std::max(all_.joins, number);
        auto listing = all_.by_member.emplace(std::pair(member, number), this);
        members_.emplace(number, Member{listing, {}});
        // Groups hear a member in the order in which it joined them, whichever is restored first.
        for (; listing != all_.by_member.end() && listing->first.first == member; ++listing)
            listing->second->listen(listing->first.second);
        return true;
    }

    void listen(std::uint64_t number) {
        Member& member = members_.at(number);
        member.events = all_.scene.connect_events_together(
            member.listing->first.first, [this](std::span<const Emission> events) {
                const auto forward = [&] {
                    for (const auto& [event, payload] : events) {
                        if (event != "count" && event != "gone")
                            all_.scene.emit(self_, event, payload);
                    }
                };
                events.size() == 1 ? forward() : all_.scene.emit_together(forward);
            });
    }

    /// The groups that this one is a member of reach the newcomer too.
    void catch_up(Component newcomer) {
        all_.scene.catch_up(newcomer, self_);
        std::vector<Component> outer;
        std::set<Component> seen;
        const auto add_groups_of = [&](Component inner) {
            for (auto entry = all_.by_member.lower_bound({inner, 0});
                 entry != all_.by_member.end() && entry->first.first == inner; ++entry) {
                const Component group = entry->second->self_;
                if (group != self_ && group != newcomer && seen.insert(group).second)
                    outer.push_back(group);
            }
        };
        add_groups_of(self_);
        for (std::size_t at = 0; at < outer.size();) {
            all_.scene.catch_up(newcomer, outer[at]);
            add_groups_of(outer[at++]);
        }
    }

    void tell_count() { all_.scene.emit(self_, all_.count, members_.size()); }

    Groups& all_;
    Component self_;
    std::string pattern_;
    std::string scope_;  ///< In a prefab, what the names of its instance's parts start with.
    std::optional<decltype(Groups::by_prefix)::iterator> listing_;
    std::map<std::uint64_t, Member> members_;  ///< In the order joined.
    std::map<Component, std::uint64_t> numbers_;
    std::list<Connection> leaving_;
};

void Groups::admit(Component spawned) {
    const std::string_view name = scene.name(spawned);
    if (name.empty() || by_prefix.empty()) return;
    for (std::size_t size = 0; size <= name.size(); ++size) {
        const auto [first, last] = by_prefix.equal_range(name.substr(0, size));
        for (auto entry = first; entry != last; ++entry) entry->second->consider(spawned);
    }
}

void Groups::dismiss(Component removed) {
    for (auto entry = by_member.lower_bound({removed, 0});
         entry != by_member.end() && entry->first.first == removed;) {
        const auto [key, group] = *entry++;
        // A reload may have given its name, and so its ID, to another.
        if (!scene.is_alive(key.first)) group->leave(removed);
    }
}

}  // namespace

void define_group(Scene& scene) {
    const auto all = std::make_shared<Groups>(Groups{scene});
    auto type =
        scene.define<Group>("group", [all](const Properties& given) { return Group(*all, given); });
    type.replayable()
        .describe("Passes any other input on to each member, and emits the members' events.")
        .property<std::string>("members", "",
                               "The members' names, with `*` for any text and `?` for a character.")
        .input("join", &Group::join, "Makes the component a member.")
        .on_save(&Group::save)
        .on_restore(&Group::restore)
        .any_input(&Group::pass_on)
        .any_event();
    all->count = type.state<std::size_t>("count", 0, "How many members it has.");
    all->gone = type.event<Component>("gone", "This member was destroyed.");
    all->spawns =
        scene.on_spawn([groups = all.get()](Component spawned) { groups->admit(spawned); });
    all->removals =
        scene.on_destroy([groups = all.get()](Component removed) { groups->dismiss(removed); });
}

}  // namespace lw::stock
