#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <string_view>
#include <utility>
#include <vector>

#include <levelwire/type.hpp>

#include "run/dispatcher.hpp"
#include "types.hpp"

namespace lw::detail {

class GroupPatterns;

/// The object of a group. Who its members are is in the world; this has the pattern that they
/// match.
class Group {
public:
    Group(GroupPatterns& all, const Properties& given);
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group();

    void join(Component member);
    void leave(Component member);
    void save(SavedData& data) const;
    /// A patch may have changed the pattern, and added components that match it.
    void restore(const SavedData& data);

private:
    friend class GroupPatterns;

    [[nodiscard]] bool is_meant(ComponentIndex candidate) const;
    void consider_all();
    /// What the name of each member starts with.
    [[nodiscard]] std::string_view prefix() const {
        return std::string_view(pattern_).substr(0, prefix_size_);
    }

    /// What it is listed under: its prefix, or else a piece that the name of each member has.
    [[nodiscard]] std::string_view key() const { return piece_.empty() ? prefix() : piece_; }

    GroupPatterns& all_;
    ComponentIndex self_;
    /// In a prefab it starts with what the names of its instance's parts start with, which is no
    /// pattern.
    std::pmr::string pattern_;
    std::size_t scope_size_ = 0;
    std::size_t prefix_size_ = 0;
    std::string_view piece_;  ///< Of the pattern, if that tells more than its prefix.
};

/// The patterns of a scene's groups, so that a spawn visits only the groups that it concerns.
class GroupPatterns {
public:
    /// `is_away` says whether the component with that ID is streamed out.
    GroupPatterns(Types& types, Groups& groups, Dispatcher& dispatcher,
                  std::function<bool(std::uint64_t)> is_away)
        : components_(types.components()),
          types_(types),
          groups_(groups),
          dispatcher_(dispatcher),
          is_away_(std::move(is_away)) {}

    void declare(Type<Group> type, TypeRecord& record);
    /// It joins the groups whose patterns it matches.
    void admit(ComponentIndex newcomer);
    [[nodiscard]] bool is_meant(ComponentIndex group, ComponentIndex candidate) const {
        return components_.row(group).exists() &&
               object_of<Group>(components_.recipient(group)).is_meant(candidate);
    }
    /// Saves number the memberships from 1. Call this before any group is saved.
    void number_memberships();

private:
    friend class Group;

    struct Listing {
        explicit Listing(std::pmr::memory_resource& memory) : groups(&memory), key_sizes(&memory) {}

        std::pmr::map<std::pair<std::string_view, const Group*>, Group*> groups;
        std::pmr::map<std::size_t, std::size_t> key_sizes;  ///< How many have each.
    };

    Listing& listing_of(const Group& group) {
        return group.piece_.empty() ? by_prefix_ : by_piece_;
    }
    /// Adds those with that key whose patterns match the newcomer.
    void find_matching(const Listing& listing, std::string_view key, ComponentIndex newcomer);

    Components& components_;
    Types& types_;
    Groups& groups_;
    Dispatcher& dispatcher_;
    std::function<bool(std::uint64_t)> is_away_;
    std::pmr::unsynchronized_pool_resource memory_;
    Listing by_prefix_{memory_};
    Listing by_piece_{memory_};
    std::vector<Group*> matching_;
    std::vector<std::string_view> pieces_;
    std::vector<ComponentIndex> candidates_;
    std::vector<std::uint64_t> orders_;
};

}  // namespace lw::detail
