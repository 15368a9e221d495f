#include "worker.hpp"

namespace lw::detail::explore {
namespace {

/// Counts on like an odometer. False after the last fall.
bool turn_dice(std::vector<Roll>& rolls) {
    while (!rolls.empty() && rolls.back().side == rolls.back().sides) rolls.pop_back();
    if (!rolls.empty()) ++rolls.back().side;
    return !rolls.empty();
}

}  // namespace

void Worker::replay(StateIndex state) {
    player.rolls.clear();
    if (const auto rolls = graph_.rolls.find(state); rolls != graph_.rolls.end())
        player.rolls = rolls->second;
    player.take(graph_.states[state].move);
}

void Worker::go_to(StateIndex state) {
    way_.clear();
    for (; !shelf_.has(state); state = graph_.states[state].parent) way_.push_back(state);
    shelf_.restore(state);
    for (; !way_.empty(); way_.pop_back()) {
        replay(way_.back());
        shelf_.keep(way_.back());
    }
}

Route Worker::route_to(StateIndex state) {
    Route route;
    shelf_.restore(Graph::root);
    for (const StateIndex next : graph_.way_to(state)) {
        const std::uint32_t move = graph_.states[next].move;
        Route::Move& written = move == Game::start ? route.start : route.moves.emplace_back();
        const Scoped writing(player.transcript, &written);
        replay(next);
        // Only a wait of no time comes before another.
        const auto wait = std::ranges::find_if(
            written.lines.rbegin(), written.lines.rend(),
            [](const Route::Line& line) { return line.text.starts_with("wait"); });
        written.text = move == Game::wait ? wait->text : game_.moves[move].text;
    }
    return route;
}

Trials Worker::try_moves(StateIndex state, std::size_t depth) {
    if (std::exchange(depth_, depth) != depth) shelf_.begin_round();
    go_to(state);
    Trials trials{.judgement = {}, .first_outcome = outcomes.size()};
    moves_.assign(state == Graph::root ? 1 : 0, Game::start);
    if (state != Graph::root) {
        const Scoped playing(player.survey.is_playing, true);
        trials.judgement = player.judge();
        if (!trials.judgement.is_goal) player.list_moves(moves_);
    }
    bool has_moved = false;
    for (const std::uint32_t move : moves_) {
        player.rolls.clear();
        do {
            if (std::exchange(has_moved, true)) shelf_.restore(state);
            const Scoped playing(player.survey.is_playing, true);
            if (player.take(move)) note_outcome(move);
        } while (turn_dice(player.rolls));
    }
    trials.end_outcome = outcomes.size();
    return trials;
}

void Worker::note_outcome(std::uint32_t move) {
    const Fingerprint fingerprint = player.fingerprint();
    const bool is_rare =
        !player.rolls.empty() || !player.errors.empty() || !player.countless_roller.empty();

    const auto bulk =
        static_cast<std::uint32_t>(std::min<std::size_t>(player.fingerprints.bulk(), UINT32_MAX));
    outcomes.push_back({fingerprint, move, player.room, bulk,
                        is_rare ? static_cast<std::uint32_t>(rarities.size()) : no_index});
    if (is_rare) rarities.push_back({player.rolls, player.errors, player.countless_roller});
}

}  // namespace lw::detail::explore
