#include <algorithm>
#include <utility>
#include <vector>

#include "loader.hpp"

// The part of the loader that links running scripts to components that have come since.

namespace lw::detail {
namespace {

/// Named sources come first, so that a pipe with both ends in the newcomer waits for its catch-up.
int phase_of(const Node& node) {
    if (node.kind == Node::Kind::named_source) return 0;
    return node.kind == Node::Kind::constant || node.kind == Node::Kind::named_pipe ? 1 : 2;
}

}  // namespace

void Loader::note_arrival(ComponentIndex component) {
    for (const Symbol key :
         {components_.row(component).name, components_.row(component).id_symbol}) {
        if (in_.linker.is_awaited(key)) arrived_.push_back(key);
    }
}

void Loader::link_arrivals() {
    waiters_.clear();
    std::ranges::sort(arrived_);
    arrived_.erase(std::unique(arrived_.begin(), arrived_.end()), arrived_.end());
    // All first, since a name's listeners may wait for an ID.
    std::erase_if(arrived_, [&](Symbol key) { return components_.find_symbol(key) == 0; });
    for (const Symbol key : arrived_) in_.linker.cut_departed(key);
    for (const Symbol key : arrived_) find_waiters(key);
    arrived_.clear();
    std::ranges::sort(waiters_, {}, [](const Waiter& waiter) {
        return std::pair(phase_of(waiter.node.plan()), waiter.node.order());
    });

    standing_.forget();
    caught_up_.clear();
    for (const Waiter& waiter : waiters_) {
        // A handler may have removed the script, or destroyed the newcomer.
        if (waiter.node.row().is_removed) continue;
        phase_of(waiter.node.plan()) == 2 ? link_returned(waiter.node) : link_late(waiter);
    }
}

void Loader::find_waiters(Symbol key) {
    Links::for_each(world_.links, world_.names[key].links, [&](LinkIndex link) {
        Link& row = world_.links.edit(link);
        in_.scripts.for_each_node_of(link, [&](NodeRef node) {
            // The source comes after its inbox and its two memories.
            if (node.plan().kind == Node::Kind::inbox) node = node.at(node.node + 3);
            const bool waits = phase_of(node.plan()) == 2 ? in_.linker.has_come_back(node.cell)
                                                          : row.is_waiting != 0 && has_begun(node);
            if (waits) waiters_.push_back({node, link, key, row.has_missed != 0});
        });
        row.is_waiting = row.has_missed = 0;
    });
}

/// A statement that is yet to start up finds the component by itself.
bool Loader::has_begun(NodeRef node) {
    if (node.row().starting == 0) return true;
    const std::vector<bool>& has_resumed = starting(node.script).has_resumed;
    return !has_resumed.empty() && has_resumed[node.program->statement_of(node.node)];
}

void Loader::link_late(const Waiter& waiter) {
    const NodeRef node = waiter.node;
    const ComponentIndex newcomer = components_.find_symbol(waiter.key);
    if (newcomer == 0) return;
    const Value id = components_.id(newcomer);
    if (node.plan().kind == Node::Kind::named_source) {
        node.value() = {};
        return in_.linker.link_source({node, id, node.channel()}, waiter.key);
    }
    in_.linker.list(waiter.link, waiter.key);
    bound_before_.clear();
    if (node.plan().kind == Node::Kind::named_pipe) {
        if (node.target() == newcomer) return;
        if (Target::is_in(node.value())) bound_before_.push_back(node);
        in_.wave.bind(node.cell, in_.linker.find_target({node, id, node.channel()}));
    } else {
        // Lists rely on a constant in arithmetic, as in `$DOOR$ + 1`, never emitting.
        if (!node.plan().is_active || (node.value() == id && !waiter.has_missed)) return;
        node.program->for_each_reader(node.node, [&](Reader reader) {
            const NodeRef pipe = node.at(reader.node);
            const bool is_target =
                pipe.plan().kind == Node::Kind::computed_pipe && reader.inputs == 1;
            if (is_target && Target::is_in(pipe.value())) bound_before_.push_back(pipe);
        });
        in_.wave.seed(node.cell, id);
    }
    in_.wave.finish();
    for (const NodeRef pipe : bound_before_) catch_up(pipe);
}

/// A level that is loaded again has the same IDs, and a payload may still hold one of them.
void Loader::link_returned(NodeRef node) {
    // A name among its sides may have linked it again already.
    const bool is_cut = in_.linker.has_come_back(node.cell);
    if (!node.plan().is_pipe()) {
        if (is_cut) in_.linker.link_computed_silently(node.cell);
        return;
    }
    if (is_cut) in_.wave.bind(node.cell, in_.linker.aim_computed(node.cell));
    catch_up(node);
}

/// A component that comes back has forgotten what it was told. A first one gets the held payload.
void Loader::catch_up(NodeRef pipe) {
    if (pipe.row().is_removed || pipe.target() == 0) return;
    if (caught_up_.insert(pipe.cell).second && standing_.of_pipe(pipe) == Standing::yes)
        in_.wave.deliver_again(pipe);
}

}  // namespace lw::detail
