#include "findings.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "growth.hpp"

namespace lw::detail::explore {
namespace {

Quote quote(Where where) {
    return {std::string(where.span.in(where.file->text())), where.file->place(where.span)};
}

/// All that can still happen from one state.
struct Future {
    Future(const Game& game, const Graph& graph, StateIndex from)
        : rooms(game.rooms.size()), moves(game.moves.size()) {
        std::vector<bool> is_found(graph.states.size());
        std::vector<StateIndex> found{from};
        // Breadth first, which mostly reads the graph in the order that it lies in.
        for (std::size_t next = 0; next < found.size(); ++next) {
            const StateIndex state = found[next];
            rooms[graph.states[state].room] = true;
            met_parts |= graph.states[state].met_parts;
            for (const auto [to, move] : graph.edges_from(state)) {
                moves[move] = true;
                if (!is_found[to]) found.push_back(to);
                is_found[to] = true;
            }
        }
    }

    std::vector<bool> rooms;
    std::vector<bool> moves;
    std::uint32_t met_parts = 0;
};

/// The first state that leads to no goal, or the root.
StateIndex find_soft_lock(const Graph& graph) {
    // The edges turned round, sorted by counting.
    std::vector<std::size_t> firsts(graph.states.size() + 1);
    for (const Graph::Edge& edge : graph.edges) ++firsts[edge.to];
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    std::vector<StateIndex> origins(graph.edges.size());
    std::vector<bool> can_win(graph.states.size());
    std::vector<StateIndex> found;
    for (StateIndex state = Graph::root; state < graph.states.size(); ++state) {
        for (const Graph::Edge& edge : graph.edges_from(state)) origins[--firsts[edge.to]] = state;
        can_win[state] = graph.states[state].is_goal;
        if (can_win[state]) found.push_back(state);
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (std::size_t at = firsts[found[next]]; at < firsts[found[next] + 1]; ++at) {
            if (!can_win[origins[at]]) found.push_back(origins[at]);
            can_win[origins[at]] = true;
        }
    }
    const auto lost = std::find(can_win.begin(), can_win.end(), false);
    return lost == can_win.end() ? Graph::root : static_cast<StateIndex>(lost - can_win.begin());
}

void list_impossible(const Game& game, const Future& all, Findings& findings) {
    for (std::size_t move = Game::wait + 1; move < game.moves.size(); ++move) {
        if (!all.moves[move]) findings.impossible_moves.push_back(quote(game.moves[move].where));
    }
    for (std::size_t room = 0; room < game.rooms.size(); ++room) {
        if (!all.rooms[room]) {
            findings.impossible_rooms.push_back(
                {game.rooms[room].name, quote(game.rooms[room].where).place});
        }
    }
}

void list_out_of_reach(const Game& game, const Future& left, Findings& findings) {
    for (std::size_t number = 0; number < game.moves.size(); ++number) {
        const Move& move = game.moves[number];
        if (move.leads_to != no_index && !left.moves[number] &&
            (move.room == no_index || left.rooms[move.room]))
            findings.shut_exits.push_back(quote(move.where));
    }
    for (std::size_t room = 0; room < game.rooms.size(); ++room) {
        if (!left.rooms[room]) {
            findings.lost_rooms.push_back(
                {game.rooms[room].name, quote(game.rooms[room].where).place});
        }
    }
    for (std::size_t part = 0; part < game.goal_parts.size(); ++part) {
        if ((left.met_parts >> part & 1) == 0)
            findings.unmet_goals.push_back(quote(game.goal_parts[part].where));
    }
    // Each part can be met, but not all at once.
    for (std::size_t goal = 0; goal < game.goals.size() && findings.unmet_goals.size() == goal;
         ++goal)
        findings.unmet_goals.push_back(quote(game.goals[goal].where));
}

StateIndex nearest_miss(const Graph& graph, Worker& worker) {
    const auto parts_of = [](const Graph::State& state) { return std::popcount(state.met_parts); };
    const int most_parts = parts_of(std::ranges::max(graph.states, {}, parts_of));
    StateIndex nearest = Graph::root;
    float least = HUGE_VALF;
    for (StateIndex state = Graph::root + 1; state < graph.states.size(); ++state) {
        if (parts_of(graph.states[state]) != most_parts) continue;
        worker.go_to(state);
        if (const float distance = worker.player.distance_to_goal(); distance < least) {
            least = distance;
            nearest = state;
        }
    }
    // If nothing is nearer than the start, the state that takes the most moves has got furthest.
    return graph.states[nearest].parent != Graph::root
               ? nearest
               : static_cast<StateIndex>(graph.states.size() - 1);
}

Gap find_gap(const Sightings& seen, const Relevance& relevance, std::string& culprit) {
    if (seen.stop != Gap::none) return seen.stop;
    culprit = seen.countless_roller;
    if (!culprit.empty()) return Gap::dice;
    culprit = relevance.engine_function();
    return culprit.empty() ? Gap::none : Gap::engine_function;
}

}  // namespace

Findings findings_of(const Game& game, Search& search, const Relevance& relevance) {
    const Graph& graph = search.graph();
    const Sightings& seen = search.sightings();
    Findings findings;
    findings.states = graph.states.size() - 1;
    findings.gap = find_gap(seen, relevance, findings.culprit);
    if (findings.gap == Gap::none)
        list_impossible(game, Future(game, graph, Graph::root), findings);

    StateIndex fault = seen.error;
    // With a function that gives blanks, even a violation may be none in the game.
    if (seen.violation != Graph::root && relevance.engine_function().empty()) {
        findings.verdict = Verdict::violation;
        findings.violated = quote(game.nevers[seen.violated].where);
        fault = seen.violation;
    } else if (findings.gap == Gap::states || findings.gap == Gap::memory) {
        findings.growing = find_growth(game, graph, seen.last_layer, search.first_worker());
    } else if (findings.gap == Gap::none && seen.win == Graph::root) {
        findings.verdict = Verdict::unwinnable;
        list_out_of_reach(game, Future(game, graph, Graph::root), findings);
        fault = nearest_miss(graph, search.first_worker());
    } else if (findings.gap == Gap::none) {
        fault = find_soft_lock(graph);
        findings.verdict = fault != Graph::root ? Verdict::soft_lock : Verdict::proved;
        if (fault != Graph::root) list_out_of_reach(game, Future(game, graph, fault), findings);
    }
    if (seen.win != Graph::root) findings.win = search.first_worker().route_to(seen.win);
    if (fault != Graph::root) findings.fault = search.first_worker().route_to(fault);
    return findings;
}

}  // namespace lw::detail::explore
