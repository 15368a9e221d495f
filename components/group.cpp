#include <list>
#include <map>
#include <memory>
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
/// Entries with one key stay in the order added.
struct Groups {
    Scene& scene;
    Output<std::size_t> count = {};
    Output<Component> gone = {};
    std::multimap<std::string, Group*, std::less<>> by_prefix = {};
    std::multimap<Component, Group*> by_member = {};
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
            for (const Component candidate : all.scene.find_all((*listing_)->first))
                consider(candidate);
        }
        tell_count();
    }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;

    ~Group() {
        if (listing_) all_.by_prefix.erase(*listing_);
        for (const auto& numbered : members_) all_.by_member.erase(numbered.second.listing);
    }

    void consider(Component candidate) {
        // `Door*` is not meant to take in `DoorsLeft`, and deliver to its members twice.
        const bool is_group = all_.scene.state(candidate, all_.count).has_value();
        // Nor `Cell*` the parts of the cells.
        const bool is_in_reach = pattern_.find('/') != std::string::npos ||
                                 all_.scene.instance_of(candidate) == all_.scene.instance_of(self_);
        if (!is_group && is_in_reach &&
            matches(pattern_, all_.scene.name(candidate).substr(scope_.size())))
            join(candidate);
    }

    void join(Component member) {
        if (member == self_ || !all_.scene.alive(member) ||
            !numbers_.emplace(member, joined_).second)
            return;
        const auto forward = [this](std::string_view event, Payload payload) {
            if (event != "count" && event != "gone") all_.scene.emit(self_, event, payload);
        };
        members_.emplace(joined_++, Member{all_.by_member.emplace(member, this),
                                           all_.scene.connect_events(member, forward)});
        tell_count();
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
        const std::size_t end = joined_;
        for (auto next = members_.begin(); next != members_.end() && next->first < end;) {
            const std::size_t number = next->first;
            all_.scene.send(next->second.listing->first, input, payload);
            next = members_.upper_bound(number);
        }
    }

private:
    struct Member {
        decltype(Groups::by_member)::iterator listing;
        Connection events;
    };

    void tell_count() { all_.scene.emit(self_, all_.count, members_.size()); }

    Groups& all_;
    Component self_;
    std::string pattern_;
    std::string scope_;  ///< In a prefab, what the names of its instance's parts start with.
    std::optional<decltype(Groups::by_prefix)::iterator> listing_;
    std::size_t joined_ = 0;
    std::map<std::size_t, Member> members_;  ///< In the order joined.
    std::map<Component, std::size_t> numbers_;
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
    for (auto entry = by_member.lower_bound(removed);
         entry != by_member.end() && entry->first == removed;) {
        (entry++)->second->leave(removed);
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
        .any_input(&Group::pass_on)
        .any_event();
    all->count = type.state<std::size_t>("count", 0, "How many members it has.");
    all->gone = type.event<Component>("gone", "This member was destroyed.");
    all->spawns =
        scene.on_spawn([groups = all.get()](Component spawned) { groups->admit(spawned); });
    all->removals =
        scene.on_removal([groups = all.get()](Component removed) { groups->dismiss(removed); });
}

}  // namespace lw::stock
