#pragma once

#include <memory_resource>
#include <set>
#include <vector>

#include "scripts.hpp"

// An expression *stands* if it is made of states and constants alone. It then tells how things are,
// not what has happened, and so may be delivered again to a component that has missed it.

namespace lw::detail {

enum class Standing {
    yes,
    not_yet,  ///< A link is still to be made, or a catch-up is about to deliver it anyway.
    never,    ///< It reads an event or a pulse.
};

/// Of one node, provided that its inputs stand.
Standing own_standing(NodeRef node);

/// Finds out for whole pipes, and visits a node that several of them share only once.
class StandingSearch {
public:
    /// Of all that the pipe's payload and target are made of.
    Standing of_pipe(NodeRef pipe);
    /// For when links may have changed.
    void forget() { standing_.clear(); }

private:
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::set<CellIndex> standing_{&memory_};
    std::vector<NodeRef> unseen_;
};

}  // namespace lw::detail
