#pragma once

#include <cstddef>
#include <deque>

#include <levelwire/component.hpp>

namespace lw::detail {

/// The components that have been destroyed lately. What is remembered of each channel is dropped
/// for the earlier ones, or a game that spawns would fill memory.
class RecentlyGone {
public:
    /// Gives the one that is to be forgotten now, if any.
    Component add(Component gone) {
        order_.push_back(gone);
        if (order_.size() <= most) return {};
        const Component oldest = order_.front();
        order_.pop_front();
        return oldest;
    }

private:
    static constexpr std::size_t most = 20'000;

    std::deque<Component> order_;
};

}  // namespace lw::detail
