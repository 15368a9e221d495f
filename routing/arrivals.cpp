// The part of the loader that links running scripts to components that have come since.

#include <set>

#include "loader.hpp"

namespace lw::detail {

bool Loader::may_stand(NodeRef node) {
    const Node& plan = node.plan();
    if (plan.kind != Node::Kind::named_source && plan.kind != Node::Kind::inbox)
        return plan.operation() == nullptr || !plan.operation()->gives_pulses;
    const Output* output = output_of(node);
    const bool is_state = plan.kind == Node::Kind::named_source
                              ? node.script->reads_state[plan.number()]
                              : output != nullptr && output->is_state;
    return is_state &&
           (output == nullptr || !node.cell->is_blank() || !output->catch_up_is_waiting);
}

/// Whether it tells how things stand, being made of states and constants alone, and no catch-up is
/// about to send it anyway.
bool Loader::is_standing(NodeRef payload, std::set<const Value*>& standing) {
    std::set<const Value*> seen;
    for (std::vector<NodeRef> unseen{payload}; !unseen.empty();) {
        const NodeRef node = unseen.back();
        unseen.pop_back();
        if (standing.contains(node.cell) || !seen.insert(node.cell).second) continue;
        if (!may_stand(node)) return false;
        const Node& plan = node.plan();
        // Whatever chose a computed source, it is what that reads that counts.
        const auto inputs =
            plan.distances().subspan(plan.kind == Node::Kind::computed_source ? 2 : 0);
        for (const std::uint32_t distance : inputs)
            unseen.push_back({node.script, node.cell - distance});
    }
    standing.merge(seen);
    return true;
}

void Loader::link_arrivals() {
    const std::vector<LateLinks::Waiter> arrived = late_.take_arrived();
    const Script* last_script = nullptr;
    for (const LateLinks::Waiter& waiter : arrived) {
        // Lists have the handlers that pipes led to.
        if (waiter.node.script != std::exchange(last_script, waiter.node.script))
            in_.lists.discard_all(*waiter.node.script);
    }
    std::set<const Value*> standing;
    // Sources first, so that a pipe with both ends in the newcomer waits for its catch-up.
    for (const bool sources : {true, false}) {
        for (const LateLinks::Waiter& waiter : arrived) {
            if (waiter.node.script->is_removed) continue;
            if ((waiter.node.plan().kind == Node::Kind::named_source) != sources) continue;
            if (Endpoint* endpoint = in_.directory.find_name(waiter.name)) {
                LateLinks::note_use(*endpoint, waiter.node.script->level);
                link_late(waiter, tagged_of(endpoint->self.id()), standing);
            } else {
                late_.wait(waiter.name, waiter.node, waiter.channel);
            }
        }
    }
}

void Loader::link_late(const LateLinks::Waiter& waiter, Tagged id,
                       std::set<const Value*>& standing) {
    const NodeRef node = waiter.node;
    const Blueprint& blueprint = *node.script->blueprint;
    if (node.plan().kind == Node::Kind::named_source) {
        node.cell->clear();
        return in_.linker.link_named({node, id, Tagged::of_text(waiter.channel)});
    }

    std::vector<NodeRef> bound_before;
    if (node.plan().kind == Node::Kind::named_pipe) {
        if (Target::is_in(*node.cell)) bound_before.push_back(node);
        const Tagged channel = Tagged::of_text(blueprint.channels[node.plan().number()]);
        in_.wave.bind(node, in_.linker.find_target({node, id, channel}));
    } else {
        blueprint.for_each_reader(node.node(), [&](Reader reader) {
            const NodeRef pipe = node.script->at(reader.node);
            const bool is_target =
                pipe.plan().kind == Node::Kind::computed_pipe && reader.inputs == 1;
            if (is_target && Target::is_in(*pipe.cell)) bound_before.push_back(pipe);
        });
        in_.wave.seed(node, id);
    }
    in_.wave.finish();
    for (const NodeRef pipe : bound_before) catch_up(pipe, standing);
}

/// A component that comes back has forgotten what it was told. A first one gets the held payload.
void Loader::catch_up(NodeRef pipe, std::set<const Value*>& standing) {
    const NodeRef payload{pipe.script, pipe.cell - pipe.plan().distances().back()};
    if (pipe.script->is_removed || !is_standing(payload, standing)) return;
    in_.wave.deliver_again(pipe, payload);
}

}  // namespace lw::detail
