#pragma once

#include <vector>

#include "run/scripts.hpp"

namespace lw::detail::explore {

inline bool is_delay(const Node& node) {
    return node.operation() != nullptr && node.emits() == Emits::never;
}

/// Of a node with no inputs: whether it can emit after start-up. A name does when its component
/// comes.
bool may_emit(NodeRef node);

/// Whether it is the source of a group's `sender`.
bool is_sender(NodeRef node);

/// Calls `visit(node)` for each input whose emissions update this one.
void for_each_trigger(NodeRef node, auto visit) {
    const Operator* row = node.plan().operation();
    for (std::size_t i = 0; i < node.plan().arity; ++i) {
        if (row == nullptr || (row->triggers >> i & 1) != 0) visit(node.input(i).node);
    }
}

/// By node: whether a later wave can see the value that is in its cell now. The last payload of an
/// event mostly cannot, and would make states differ that play alike. Only the nodes that matter
/// count as readers.
std::vector<bool> find_live_cells(NodeRef first, const std::vector<bool>& matters);

}  // namespace lw::detail::explore
