#pragma once

#include <functional>

#include "scripts.hpp"

namespace lw::detail {

/// Whether the operator remembers what has passed, and so tells a repeat from news by itself.
inline bool is_rise_or_once(const Node& node) {
    const Operator* row = node.operation();
    return row != nullptr && (row->form == Form::rise || row->name == "once");
}

/// Whether a repeat could get from the node to a cumulative input. What is streamed out cannot be
/// asked, so any way into it counts, as does a state for which `is_read_away` is true.
bool may_lead_to_payment(NodeRef node, const std::function<bool(OutputIndex)>& is_read_away);

}  // namespace lw::detail
