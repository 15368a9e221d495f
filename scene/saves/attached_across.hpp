#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "snapshots.hpp"

namespace lw::detail {

/// Carries what the engine has attached across a rollback, which neither makes nor destroys that.
class Snapshots::Attached {
public:
    Attached(SaveParts& parts, const World& then) : in_(parts), then_(then) {}

    /// One that has been attached since, under the name of a component that is to come back, or 0.
    [[nodiscard]] ComponentIndex find_usurper() const;
    /// Before the world is replaced.
    void take_out();
    /// Each takes the place of one with its name and type, or else arrives as if it were new. Those
    /// of the snapshot that the engine has destroyed since are gone again.
    void put_back();
    /// For those that are new to the snapshot, once the groups have their objects.
    void join_groups();

private:
    struct State {
        Symbol name;
        Value last;
        Value first;
        bool is_played;
    };

    struct Newcomer {
        ComponentIndex index;
        ComponentRow row;
        Component handle;
        std::uint64_t order;
        std::vector<State> states;
        std::optional<Nanoseconds> alarm;
        std::vector<std::pair<Subscription, Symbol>> subscriptions;
        Objects::Loose object;
    };

    void for_each_newcomer(auto visit) const;
    void add_again(Newcomer& newcomer);

    SaveParts& in_;
    const World& then_;
    std::vector<Newcomer> newcomers_;
    std::vector<ComponentIndex> lost_;
};

}  // namespace lw::detail
