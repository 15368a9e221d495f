#pragma once

#include "wiring.hpp"

namespace lw::cli {

/// What a picture shows of a wiring. A plain link is just a line to its channel, and a constant
/// stands inside the operator that uses it.
struct Diagram {
    struct Card {
        std::size_t box;
        std::vector<std::size_t> channels;  ///< Inputs first.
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
};

/// With `around`, only the pipes that lead to or from that box or its parts.
Diagram diagram_of(const Wiring& wiring, std::size_t around);

}  // namespace lw::cli
