#pragma once

#include "wiring.hpp"

namespace lw::cli {

/// What decides how a graph is best laid out.
struct Complexity {
    std::size_t lines = 0;
    std::size_t pieces = 0;          ///< That nothing connects. Cards that are alone do not count.
    std::size_t columns_passed = 0;  ///< By all lines. Graphviz's time grows with its square.
};

/// What a picture shows of a wiring. A plain link is just a line to its channel, and a constant
/// stands inside the operator that uses it.
struct Diagram {
    struct Card {
        std::size_t box;
        std::vector<std::size_t> channels;  ///< Inputs first.
        bool is_alone = false;              ///< With no line, and in no instance.
    };

    struct Pill {
        std::size_t node;
        std::string text;
    };

    /// A pill, or else a card's channel.
    struct End {
        std::size_t node = Wiring::none;
        Wiring::Port port = {};
    };

    struct Line {
        End from;
        End to;
        std::size_t node;  ///< That carries a payload along it.
        bool is_computed = false;
    };

    std::vector<Card> cards;
    std::vector<Pill> pills;
    std::vector<Line> lines;
    std::size_t pipes = 0;
    std::size_t unwired = 0;  ///< Components that are left out.
    Complexity complexity;
};

/// With `around`, only the pipes that lead to or from that box or its parts.
Diagram diagram_of(const Wiring& wiring, std::size_t around);

}  // namespace lw::cli
