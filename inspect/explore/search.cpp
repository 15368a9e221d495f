#include "search.hpp"

#include <future>

namespace lw::detail::explore {
namespace {

/// A block is about as large as gives this many outcomes.
constexpr std::size_t outcomes_a_block = 1 << 15;
/// Fewer are not worth starting a thread for.
constexpr std::size_t states_a_thread = 16;
/// A violation settles the verdict. The search goes on for this many states, to find a win too.
constexpr std::size_t states_after_violation = 100'000;

// With the spare room of their arrays, and what the verdict takes to work out.
constexpr std::size_t bytes_a_state = 128;
constexpr std::size_t bytes_an_edge = 20;
/// The shelves get one part of the memory in this many.
constexpr std::size_t shelves_share = 4;

}  // namespace

Search::Search(const Game& game, const Request& request, Relevance& relevance)
    : game_(game), request_(request), relevance_(relevance) {
    add_lane();
}

void Search::add_lane() {
    lanes_.emplace_back(*this, request_.most_bytes / shelves_share / request_.threads);
}

void Search::run() {
    while (!run_once()) {
        for (Lane& lane : lanes_) lane.worker.empty_shelf();
    }
}

void Search::give_up() {
    sightings_.stop = Gap::memory;
    // An exception may have left their scenes half-way through a move.
    lanes_.clear();
    fingerprints_ = decltype(fingerprints_)();
    graph_.edges = decltype(graph_.edges)();
    graph_.first_edges = decltype(graph_.first_edges)();
    numbers_ = {};
    constexpr std::size_t small_shelf = 1 << 20;
    lanes_.emplace_back(*this, small_shelf);
}

bool Search::run_once() {
    graph_ = {};
    sightings_ = {};
    fingerprints_.assign(1, {});
    numbers_ = {};
    depth_ = other_bytes_ = 0;
    most_states_ = request_.most_states;
    std::size_t block = 1;
    std::size_t layer_end = 1;
    for (StateIndex first = Graph::root;
         first < graph_.states.size() && sightings_.stop == Gap::none;) {
        if (first == layer_end) {
            layer_end = graph_.states.size();
            sightings_.last_layer = first;
            ++depth_;
        }
        const auto end = static_cast<StateIndex>(std::min(first + block, layer_end));
        Relevance::Spoilt spoilt = Relevance::Spoilt::latest;
        while (spoilt == Relevance::Spoilt::latest) {
            try_block(first, end);
            spoilt = learn();
        }
        if (spoilt == Relevance::Spoilt::all) return false;
        std::size_t outcomes = 1;
        for (StateIndex state = first; state < end; ++state) {
            const Trials& trials = trials_[state - first];
            outcomes += trials.end_outcome - trials.first_outcome;
            note_judgement(state, trials.judgement);
            add_outcomes(state, trials);
        }
        block = std::clamp<std::size_t>(outcomes_a_block * (end - first) / outcomes, 1,
                                        std::min(2 * block, outcomes_a_block));
        first = end;
    }
    return true;
}

void Search::try_block(StateIndex first, StateIndex end) {
    const std::size_t threads =
        std::clamp<std::size_t>((end - first) / states_a_thread, 1, request_.threads);
    while (lanes_.size() < threads) add_lane();
    for (Lane& lane : lanes_) {
        lane.states.clear();
        lane.next = 0;
        lane.worker.outcomes.clear();
        lane.worker.rarities.clear();
    }
    for (StateIndex state = first; state < end; ++state)
        lanes_[graph_.states[graph_.states[state].parent].worker].states.push_back(state);
    trials_.resize(end - first);

    // If the system gives no more threads, `get` does their work.
    std::vector<std::future<void>> helpers;
    for (std::size_t lane = 1; lane < threads; ++lane)
        helpers.push_back(std::async(&Search::work, this, lane, first));
    work(0, first);
    for (std::size_t lane = threads; lane < lanes_.size(); ++lane) work(lane, first);
    for (std::future<void>& helper : helpers) helper.get();
}

void Search::work(std::size_t lane, StateIndex first) {
    constexpr std::size_t states_a_report = 64;
    Lane& own = lanes_[lane];
    const auto take_next = [&]() -> std::optional<StateIndex> {
        const std::lock_guard lock(own.mutex);
        return own.next < own.states.size() ? std::optional(own.states[own.next++]) : std::nullopt;
    };
    while (true) {
        std::optional<StateIndex> state = take_next();
        if (!state) state = steal(lane);
        if (!state) return;
        trials_[*state - first] = own.worker.try_moves(*state, depth_);
        trials_[*state - first].worker = static_cast<std::uint16_t>(lane);
        if (lane == 0 && *state % states_a_report == 0 && request_.on_progress)
            request_.on_progress(graph_.states.size() - 1, depth_);
    }
}

std::optional<StateIndex> Search::steal(std::size_t thief) {
    for (std::size_t turn = 1; turn < lanes_.size(); ++turn) {
        Lane& other = lanes_[(thief + turn) % lanes_.size()];
        const std::lock_guard lock(other.mutex);
        // The thief may have to play the whole way there, and must not be the last to finish. A
        // state has several moves to try, so each that is left pays for several steps of the way.
        if (other.states.size() - other.next <= depth_ / 4 + 1) continue;
        const StateIndex state = other.states.back();
        other.states.pop_back();
        return state;
    }
    return std::nullopt;
}

Relevance::Spoilt Search::learn() {
    for (Lane& lane : lanes_) relevance_.learn(lane.worker.player.survey.facts);
    const Relevance::Spoilt spoilt = relevance_.update();
    for (Lane& lane : lanes_) {
        if (spoilt != Relevance::Spoilt::none) lane.worker.player.fingerprints.forget();
    }
    return spoilt;
}

void Search::note_judgement(StateIndex state, const Judgement& judgement) {
    if (state == Graph::root) return;
    graph_.states[state].is_goal = judgement.is_goal;
    graph_.states[state].met_parts = judgement.met_parts;
    if (judgement.is_goal && sightings_.win == Graph::root) sightings_.win = state;
    if (judgement.violated != no_index && sightings_.violation == Graph::root) {
        sightings_.violation = state;
        sightings_.violated = judgement.violated;
        most_states_ = std::min(most_states_, graph_.states.size() + states_after_violation);
    }
}

void Search::add_outcomes(StateIndex state, const Trials& trials) {
    constexpr std::size_t ahead = 8;
    const Worker& worker = lanes_[trials.worker].worker;
    graph_.states[state].worker = trials.worker;
    for (std::size_t at = trials.first_outcome;
         at < trials.end_outcome && sightings_.stop == Gap::none; ++at) {
        if (at + ahead < worker.outcomes.size()) {
            numbers_.prefetch(
                static_cast<std::uint32_t>(worker.outcomes[at + ahead].fingerprint[0]));
        }
        const Outcome& outcome = worker.outcomes[at];
        const Rarities* rarities =
            outcome.rarities != no_index ? &worker.rarities[outcome.rarities] : nullptr;
        const bool has_errors = rarities != nullptr && !rarities->errors.empty();
        StateIndex next =
            has_errors ? Graph::root
                       : numbers_.find(static_cast<std::uint32_t>(outcome.fingerprint[0]),
                                       [&](StateIndex known) {
                                           return fingerprints_[known] == outcome.fingerprint;
                                       });
        if (next == Graph::root) next = add_state(state, outcome, rarities);
        const bool is_repeat = at != trials.first_outcome && graph_.edges.back().to == next &&
                               graph_.edges.back().move == outcome.move;
        if (!is_repeat) graph_.edges.push_back({next, outcome.move});
        if (rarities != nullptr && sightings_.countless_roller.empty())
            sightings_.countless_roller = rarities->countless_roller;
    }
    graph_.first_edges.push_back(graph_.edges.size());
    const std::size_t bytes =
        graph_.states.size() * bytes_a_state + graph_.edges.size() * bytes_an_edge + other_bytes_;
    if (sightings_.stop == Gap::none &&
        bytes > request_.most_bytes - request_.most_bytes / shelves_share)
        sightings_.stop = Gap::memory;
}

StateIndex Search::add_state(StateIndex parent, const Outcome& outcome, const Rarities* rarities) {
    const auto state = static_cast<StateIndex>(graph_.states.size());
    if (state > most_states_) {
        sightings_.stop = Gap::states;
        return parent;
    }
    graph_.states.push_back({parent, outcome.move, outcome.room});
    fingerprints_.push_back(outcome.fingerprint);
    numbers_.add(static_cast<std::uint32_t>(outcome.fingerprint[0]), state);
    other_bytes_ += outcome.bulk;
    if (rarities == nullptr) return state;
    if (!rarities->rolls.empty()) {
        graph_.rolls.emplace(state, rarities->rolls);
        other_bytes_ += bytes_a_state;
    }
    if (!rarities->errors.empty()) {
        sightings_.stop = Gap::error;
        sightings_.error = state;
        sightings_.errors = rarities->errors;
    }
    return state;
}

}  // namespace lw::detail::explore
