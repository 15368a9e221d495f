#pragma once

#include <set>

#include "script.hpp"

// An expression *stands* if it is made of states and constants alone. It then tells how things are,
// not what has happened, and so may be delivered again to a component that has missed it.
namespace lw::detail {

/// The cells of the nodes that have been found to stand.
using StandingCells = std::set<const Value*>;

enum class Standing {
    yes,
    not_yet,  ///< A link is still to be made, or a catch-up is about to deliver it anyway.
    never,    ///< It reads an event or a pulse.
};

/// Of one node, provided that its inputs stand.
Standing own_standing(NodeRef node);

/// Of all that a pipe's payload and target are made of.
Standing standing_of_pipe(NodeRef pipe, StandingCells& known);

}  // namespace lw::detail
