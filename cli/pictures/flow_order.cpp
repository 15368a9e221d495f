#include "flow_order.hpp"

#include <cstdint>
#include <set>

namespace lw::cli {
namespace {

struct Vertex {
    std::vector<std::size_t> before;
    std::vector<std::size_t> after;
    // These count only the edges to vertices that have no place yet.
    std::int64_t entering = 0;
    std::int64_t leaving = 0;

    /// Lowest for the one to place next: a dead end, then a source, and then the one that has the
    /// most edges leaving beyond those that enter.
    [[nodiscard]] std::int64_t turn() const {
        if (leaving == 0) return INT64_MIN;
        return entering == 0 ? INT64_MIN + 1 : entering - leaving;
    }
};

}  // namespace

// This is the greedy method of Eades, Lin and Smyth.
std::vector<std::size_t> flow_order(std::size_t vertices, const std::vector<Edge>& edges) {
    std::vector<Vertex> all(vertices);
    for (const auto& [from, to] : edges) {
        if (from == to) continue;
        all[from].after.push_back(to);
        ++all[from].leaving;
        all[to].before.push_back(from);
        ++all[to].entering;
    }
    std::set<std::pair<std::int64_t, std::size_t>> waiting;
    for (std::size_t at = 0; at < vertices; ++at) waiting.emplace(all[at].turn(), at);
    const auto take_edge = [&](std::size_t neighbour, std::int64_t Vertex::*count) {
        if (waiting.erase({all[neighbour].turn(), neighbour}) == 0) return;
        --(all[neighbour].*count);
        waiting.emplace(all[neighbour].turn(), neighbour);
    };

    std::vector<std::size_t> places(vertices);
    std::size_t front = 0;
    std::size_t back = vertices;
    while (!waiting.empty()) {
        const std::size_t next = waiting.extract(waiting.begin()).value().second;
        places[next] = all[next].leaving == 0 ? --back : front++;
        for (const std::size_t earlier : all[next].before) take_edge(earlier, &Vertex::leaving);
        for (const std::size_t later : all[next].after) take_edge(later, &Vertex::entering);
    }
    return places;
}

}  // namespace lw::cli
