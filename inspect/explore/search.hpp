#pragma once

#include <deque>
#include <mutex>

#include "hash_index.hpp"
#include "worker.hpp"

namespace lw::detail::explore {

/// What a search has come across. The root stands for no state.
struct Sightings {
    StateIndex win = Graph::root;
    StateIndex violation = Graph::root;
    std::uint32_t violated = no_index;
    StateIndex error = Graph::root;
    std::vector<Diagnostic> errors;
    std::string countless_roller;
    Gap stop = Gap::none;
    StateIndex last_layer = Graph::root;  ///< The first of the deepest states.
};

/// Finds the states layer by layer. Threads try the moves of a block of states, and then one
/// numbers their outcomes in order. So the result is the same for any number of threads.
class Search {
public:
    Search(const Game& game, const Request& request, Relevance& relevance);

    void run();
    /// For when the machine has less memory than the limit allows. It frees all but the states.
    void give_up();

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] const Sightings& sightings() const { return sightings_; }
    [[nodiscard]] bool has_found_real(std::uint32_t watch) const {
        return std::ranges::any_of(
            lanes_, [&](const Lane& lane) { return lane.worker.player.conditions.is_real(watch); });
    }
    [[nodiscard]] Worker& first_worker() { return lanes_.front().worker; }

private:
    /// A worker, and the states of this block whose parents are on its shelf.
    struct Lane {
        Lane(const Search& search, std::size_t shelf_bytes)
            : worker(search.game_, search.graph_, search.request_.make_stage(), search.relevance_,
                     shelf_bytes) {}

        Worker worker;
        std::mutex mutex;
        std::vector<StateIndex> states;
        std::size_t next = 0;
    };

    void add_lane();
    /// False if it has to start again.
    bool run_once();
    void try_block(StateIndex first, StateIndex end);
    void work(std::size_t lane, StateIndex first);
    std::optional<StateIndex> steal(std::size_t thief);
    Relevance::Spoilt learn();
    void note_judgement(StateIndex state, const Judgement& judgement);
    void add_outcomes(StateIndex state, const Trials& trials);
    StateIndex add_state(StateIndex parent, const Outcome& outcome, const Rarities* rarities);

    const Game& game_;
    const Request& request_;
    Relevance& relevance_;
    Graph graph_;
    Sightings sightings_;

    std::deque<Lane> lanes_;

    std::vector<Fingerprint> fingerprints_;
    HashIndex numbers_;
    std::vector<Trials> trials_;
    std::size_t depth_ = 0;
    std::size_t other_bytes_ = 0;
    std::size_t most_states_ = 0;
};

}  // namespace lw::detail::explore
