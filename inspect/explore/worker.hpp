#pragma once

#include "shelf.hpp"

namespace lw::detail::explore {

/// Where one move leads, with one fall of its dice.
struct Outcome {
    Fingerprint fingerprint;
    std::uint32_t move;
    std::uint32_t room;
    std::uint32_t bulk;
    std::uint32_t rarities;  ///< Its place among the worker's, or `no_index`.
};

struct Rarities {
    std::vector<Roll> rolls;
    std::vector<Diagnostic> errors;
    std::string countless_roller;
};

/// What trying all moves in one state has given.
struct Trials {
    Judgement judgement;
    std::size_t first_outcome = 0;
    std::size_t end_outcome = 0;
    std::uint16_t worker = 0;
};

/// One thread's part of a search. It only reads the graph.
class Worker {
public:
    Worker(const Game& game, const Graph& graph, std::unique_ptr<Stage> stage,
           const Relevance& relevance, std::size_t shelf_bytes)
        : player(game, std::move(stage), relevance),
          game_(game),
          graph_(graph),
          shelf_(player, shelf_bytes) {}

    Player player;
    std::vector<Outcome> outcomes;
    std::vector<Rarities> rarities;

    /// `depth` is the number of moves to the state.
    Trials try_moves(StateIndex state, std::size_t depth);
    void go_to(StateIndex state);
    Route route_to(StateIndex state);
    /// For when the search starts again.
    void empty_shelf() { shelf_.clear(); }

private:
    void replay(StateIndex state);
    void note_outcome(std::uint32_t move);

    const Game& game_;
    const Graph& graph_;
    Shelf shelf_;
    std::size_t depth_ = 0;
    std::vector<StateIndex> way_;
    std::vector<std::uint32_t> moves_;
};

}  // namespace lw::detail::explore
