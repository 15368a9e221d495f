#pragma once

#include "diagram.hpp"

namespace lw::cli {

/// What the page shows at one time: the level, or the inside of one instance or slice. The
/// instances on a sheet are folded into one card each, and have sheets of their own. So each sheet
/// needs one layout, whatever else has been opened.
struct Sheet {
    struct Row {
        Wiring::Port port;  ///< On a folded card it may be the channel of a part.
        std::string label;
        bool is_input;
    };

    struct Card {
        std::size_t box;
        std::string label;
        /// It is no part of this sheet's instance, but a wire leads there. Such a box has one card
        /// for what is read from it, and another for what is sent to it.
        bool is_outside = false;
        std::vector<Row> rows = {};
    };

    struct End {
        bool is_pill = false;
        std::size_t index = 0;  ///< Among the sheet's pills, or else its cards.
        /// `none` for the head of a folded card, which stands for the operators inside.
        std::size_t row = Wiring::none;

        friend auto operator<=>(const End&, const End&) = default;
    };

    /// The diagram's lines that have the same two ends on this sheet.
    struct Wire {
        End from;
        End to;
        std::vector<std::size_t> lines = {};
    };

    std::size_t scope = Wiring::none;  ///< The box whose inside it shows.
    std::vector<Card> cards;
    std::vector<std::size_t> pills;  ///< Their places in the diagram.
    std::vector<Wire> wires;
};

/// The level's own sheet, and one for each instance in the diagram.
std::vector<Sheet> sheets_of(const Wiring& wiring, const Diagram& diagram);

}  // namespace lw::cli
