#include "standing.hpp"

#include <set>

namespace lw::detail {

Standing own_standing(NodeRef node) {
    const Node& plan = node.plan();
    if (!plan.is_source()) {
        const bool gives_pulses = plan.operation() != nullptr && plan.operation()->gives_pulses;
        return gives_pulses ? Standing::never : Standing::yes;
    }
    const World& world = node.scripts->world();
    const bool is_named = plan.kind == Node::Kind::named_source;
    const OutputIndex output = node.output();
    if (output == 0) {
        return is_named && world.links[node.source_link()].reads_state != 0 ? Standing::yes
                                                                            : Standing::not_yet;
    }
    if (!world.outputs[output].is_state()) return is_named ? Standing::never : Standing::not_yet;
    return node.value().is_blank() && world.output_details[output].catch_up != 0 ? Standing::not_yet
                                                                                 : Standing::yes;
}

Standing StandingSearch::of_pipe(NodeRef pipe) {
    std::pmr::set<CellIndex> seen(&memory_);
    unseen_ = {pipe.payload()};
    if (pipe.plan().kind == Node::Kind::computed_pipe) unseen_.push_back(pipe.input(0));
    while (!unseen_.empty()) {
        const NodeRef node = unseen_.back();
        unseen_.pop_back();
        if (standing_.contains(node.cell) || !seen.insert(node.cell).second) continue;
        if (const Standing own = own_standing(node); own != Standing::yes) return own;
        // Whatever chose a computed source, it is what that reads that counts.
        const std::size_t sides = node.plan().kind == Node::Kind::computed_source ? 2 : 0;
        for (std::size_t i = sides; i < node.plan().arity; ++i) unseen_.push_back(node.input(i));
    }
    standing_.merge(seen);
    return Standing::yes;
}

}  // namespace lw::detail
