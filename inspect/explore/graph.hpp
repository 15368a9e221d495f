#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "player.hpp"

namespace lw::detail::explore {

using StateIndex = std::uint32_t;

/// The states that have been found, in the order found, which is breadth first. A state is known
/// only by the way to it, which any thread can play on its own scene.
struct Graph {
    /// The scene before the level is loaded. It is no state of play.
    static constexpr StateIndex root = 0;

    struct State {
        StateIndex parent = root;
        std::uint32_t move = Game::start;  ///< That leads here from the parent.
        std::uint32_t room = 0;
        std::uint32_t met_parts = 0;
        std::uint16_t worker = 0;  ///< That has tried its moves.
        bool is_goal = false;
    };

    struct Edge {
        StateIndex to;
        std::uint32_t move;
    };

    std::vector<State> states{{}};
    std::unordered_map<StateIndex, std::vector<Roll>> rolls;  ///< In the move to that state.
    std::vector<Edge> edges;
    /// For each state whose moves have been tried, and one more.
    std::vector<std::size_t> first_edges{0};

    [[nodiscard]] std::span<const Edge> edges_from(StateIndex state) const {
        return {edges.data() + first_edges[state], edges.data() + first_edges[state + 1]};
    }

    /// From the state after the start up to that one.
    [[nodiscard]] std::vector<StateIndex> way_to(StateIndex state) const {
        std::vector<StateIndex> way;
        for (; state != root; state = states[state].parent) way.push_back(state);
        return {way.rbegin(), way.rend()};
    }
};

}  // namespace lw::detail::explore
