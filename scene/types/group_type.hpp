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

    GroupPatterns& all_;
    ComponentIndex self_;
    /// In a prefab it starts with what the names of its instance's parts start with, which is no
    /// pattern.
    std::pmr::string pattern_;
    std::size_t scope_size_ = 0;
    std::size_t prefix_size_ = 0;
};

/// The patterns of a scene's groups, so that a spawn visits only the groups that it concerns.
class GroupPatterns {
public:
    GroupPatterns(Types& types, Groups& groups, Dispatcher& dispatcher)
        : components_(types.components()),
          types_(types),
          groups_(groups),
          dispatcher_(dispatcher) {}

    void declare(Type<Group> type, TypeRecord& record);
    /// It joins the groups whose patterns it matches.
    void admit(ComponentIndex newcomer);
    /// Saves number the memberships from 1. Call this before any group is saved.
    void number_memberships();

private:
    friend class Group;

    Components& components_;
    Types& types_;
    Groups& groups_;
    Dispatcher& dispatcher_;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::map<std::pair<std::string_view, const Group*>, Group*> by_prefix_{&memory_};
    std::pmr::map<std::size_t, std::size_t> prefix_sizes_{&memory_};  ///< How many have each.
    std::vector<Group*> matching_;
    std::vector<ComponentIndex> candidates_;
    std::vector<std::uint64_t> orders_;
};

}  // namespace lw::detail
