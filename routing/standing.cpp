#include "standing.hpp"

namespace lw::detail {

Standing own_standing(NodeRef node) {
    const Node& plan = node.plan();
    const bool is_named = plan.kind == Node::Kind::named_source;
    if (!is_named && plan.kind != Node::Kind::inbox) {
        const bool gives_pulses = plan.operation() != nullptr && plan.operation()->gives_pulses;
        return gives_pulses ? Standing::never : Standing::yes;
    }
    const Output* output = output_of(node);
    if (output == nullptr) {
        const bool has_read_state = is_named && node.script->reads_state[plan.number()];
        return has_read_state ? Standing::yes : Standing::not_yet;
    }
    if (!output->is_state) return is_named ? Standing::never : Standing::not_yet;
    return node.cell->is_blank() && output->catch_up_is_waiting ? Standing::not_yet : Standing::yes;
}

Standing standing_of_pipe(NodeRef pipe, StandingCells& known) {
    StandingCells seen;
    std::vector<NodeRef> unseen{pipe.payload()};
    if (pipe.plan().kind == Node::Kind::computed_pipe) unseen.push_back(pipe.input(0));
    while (!unseen.empty()) {
        const NodeRef node = unseen.back();
        unseen.pop_back();
        if (known.contains(node.cell) || !seen.insert(node.cell).second) continue;
        if (const Standing own = own_standing(node); own != Standing::yes) return own;
        // Whatever chose a computed source, it is what that reads that counts.
        const std::size_t sides = node.plan().kind == Node::Kind::computed_source ? 2 : 0;
        for (std::size_t i = sides; i < node.plan().arity; ++i) unseen.push_back(node.input(i));
    }
    known.merge(seen);
    return Standing::yes;
}

}  // namespace lw::detail
