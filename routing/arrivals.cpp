// The part of the loader that links running scripts to components that have come since.

#include "loader.hpp"
#include "standing.hpp"

namespace lw::detail {

struct Loader::Arrival {
    StandingCells standing;
    std::set<const Value*> caught_up;  ///< Pipes, so that none delivers again twice.
};

void Loader::link_arrivals(bool is_loaded_level) {
    Arrival arrival;
    const std::vector<NodeRef> returned =
        is_loaded_level && late_.may_see_returns() ? find_returned() : std::vector<NodeRef>();
    const std::vector<LateLinks::Waiter> arrived = late_.take_arrived();
    const Script* last_script = nullptr;
    for (const LateLinks::Waiter& waiter : arrived) {
        // Lists have the handlers that pipes led to.
        if (waiter.node.script != std::exchange(last_script, waiter.node.script))
            in_.lists.discard_all(*waiter.node.script);
    }
    // Sources first, so that a pipe with both ends in the newcomer waits for its catch-up.
    for (const bool sources : {true, false}) {
        for (const LateLinks::Waiter& waiter : arrived) {
            if (waiter.node.script->is_removed) continue;
            if ((waiter.node.plan().kind == Node::Kind::named_source) != sources) continue;
            if (Endpoint* endpoint = in_.directory.find_name(waiter.name)) {
                LateLinks::note_use(*endpoint, waiter.node.script->level);
                link_late(waiter, tagged_of(endpoint->self.id()), arrival);
            } else {
                late_.wait(waiter.name, waiter.node, waiter.channel);
            }
        }
    }
    for (const NodeRef link : returned) link_returned(link, arrival);
}

void Loader::link_late(const LateLinks::Waiter& waiter, Tagged id, Arrival& arrival) {
    const NodeRef node = waiter.node;
    const Blueprint& blueprint = *node.script->blueprint;
    if (node.plan().kind == Node::Kind::named_source) {
        node.cell->clear();
        return in_.linker.link_named({node, id, Tagged::of_text(waiter.channel)});
    }

    std::vector<NodeRef> bound_before;
    if (node.plan().kind == Node::Kind::named_pipe) {
        if (Target::is_in(*node.cell)) bound_before.push_back(node);
        in_.wave.bind(node, in_.linker.find_target({node, id, node.channel()}));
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
    for (const NodeRef pipe : bound_before) catch_up(pipe, arrival);
}

/// A level that is loaded again has the same IDs, and a payload may still hold one of them.
std::vector<NodeRef> Loader::find_returned() const {
    std::vector<NodeRef> returned;
    for (const auto& [key, script] : with_computed_links_) {
        for (const std::uint32_t node : script->blueprint->computed_links) {
            if (in_.linker.has_come_back(script->at(node))) returned.push_back(script->at(node));
        }
    }
    return returned;
}

void Loader::link_returned(NodeRef link, Arrival& arrival) {
    if (link.script->is_removed) return;
    // A name among its sides may have linked it again already.
    const bool is_cut = in_.linker.has_come_back(link);
    if (!link.plan().is_pipe()) {
        if (is_cut) in_.linker.link_computed_silently(link);
        return;
    }
    if (is_cut) in_.wave.bind(link, in_.linker.find_target(Sides::of_computed(link)));
    catch_up(link, arrival);
}

/// A component that comes back has forgotten what it was told. A first one gets the held payload.
void Loader::catch_up(NodeRef pipe, Arrival& arrival) {
    if (pipe.script->is_removed || link_state(pipe) != LinkState::live) return;
    if (arrival.caught_up.insert(pipe.cell).second &&
        standing_of_pipe(pipe, arrival.standing) == Standing::yes) {
        in_.wave.deliver_again(pipe);
    }
}

}  // namespace lw::detail
