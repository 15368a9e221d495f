#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace lw::cli {

/// A directed graph, for judging how to lay it out.
class Outline {
public:
    explicit Outline(std::size_t vertices) : next_(vertices), leaders_(vertices) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    void connect(std::size_t from, std::size_t to) {
        next_[from].push_back(to);
        group(from, to);
    }

    /// Puts them in one piece, with no edge.
    void group(std::size_t one, std::size_t other) { leaders_[piece_of(one)] = piece_of(other); }

    std::size_t piece_of(std::size_t vertex) {
        while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
        return vertex;
    }

    /// About how many columns the edges pass over in all, if each leads as far right as it must.
    [[nodiscard]] std::size_t columns_passed() const {
        const std::vector<std::size_t> order = finishing_order();
        std::vector<std::size_t> place(order.size());
        for (std::size_t at = 0; at < order.size(); ++at) place[order[at]] = at;
        // An edge that closes a loop is turned round.
        std::vector<std::vector<std::size_t>> right(order.size());
        std::vector<std::size_t> entering(order.size());
        for (std::size_t from = 0; from < order.size(); ++from) {
            for (const std::size_t to : next_[from]) {
                if (to == from) continue;
                const auto [low, high] = std::minmax(place[from], place[to]);
                right[high].push_back(low);
                ++entering[low];
            }
        }

        std::vector<std::size_t> column(order.size());
        for (std::size_t at = order.size(); at-- > 0;) {
            for (const std::size_t to : right[at])
                column[to] = std::max(column[to], column[at] + 1);
        }
        std::size_t passed = 0;
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (right[at].empty()) continue;
            const auto column_of = [&](std::size_t to) { return column[to]; };
            if (right[at].size() >= entering[at])
                column[at] = column[std::ranges::min(right[at], {}, column_of)] - 1;
            for (const std::size_t to : right[at]) passed += column[to] - column[at] - 1;
        }
        return passed;
    }

private:
    /// Of a depth-first search, which is how Graphviz finds loops too.
    [[nodiscard]] std::vector<std::size_t> finishing_order() const {
        std::vector<std::size_t> order;
        std::vector<bool> is_seen(next_.size());
        std::vector<std::pair<std::size_t, std::size_t>> path;
        const auto visit = [&](std::size_t vertex) {
            if (!is_seen[vertex]) path.emplace_back(vertex, 0);
            is_seen[vertex] = true;
        };
        for (std::size_t root = 0; root < next_.size(); ++root) {
            visit(root);
            while (!path.empty()) {
                auto& [vertex, taken] = path.back();
                if (taken < next_[vertex].size()) {
                    visit(next_[vertex][taken++]);
                } else {
                    order.push_back(vertex);
                    path.pop_back();
                }
            }
        }
        return order;
    }

    std::vector<std::vector<std::size_t>> next_;
    std::vector<std::size_t> leaders_;
};

}  // namespace lw::cli
