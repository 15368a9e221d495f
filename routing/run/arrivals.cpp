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

bool has_missed_nothing(NodeRef pipe, bool is_return) {
    return is_return && pipe.value() == Target::away().as_cell();
}

bool has_missed_only_repeats(NodeRef pipe, bool is_return) {
    return is_return && pipe.value() == Target::tuned().as_cell();
}

}  // namespace

void Loader::note_arrival(ComponentIndex component) {
    for (const Symbol key :
         {components_.row(component).name, components_.row(component).id_symbol}) {
        if (in_.linker.is_awaited(key)) arrived_.push_back(key);
    }
}

void Loader::note_return(ComponentIndex component) {
    for (const Symbol key :
         {components_.row(component).name, components_.row(component).id_symbol}) {
        if (in_.linker.is_awaited(key)) returned_keys_.insert(key);
    }
    note_arrival(component);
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
        phase_of(waiter.node.plan()) == 2 ? link_returned(waiter) : link_late(waiter);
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
            const bool is_return =
                returned_keys_.contains(key) || returned_units_.contains(node.row().unit);
            if (waits)
                waiters_.push_back({node, link, key, row.has_missed != 0 && !is_return, is_return});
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
        if (waiter.is_return) return in_.linker.rejoin_source(node, id, waiter.key);
        node.value() = {};
        return in_.linker.link_source({node, id, node.channel()}, waiter.key);
    }
    in_.linker.list(waiter.link, waiter.key);
    bound_before_.clear();
    const bool is_repeat = has_missed_only_repeats(node, waiter.is_return);
    if (node.plan().kind == Node::Kind::named_pipe) {
        if (node.target() == newcomer) return;
        if (Target::is_in(node.value()) && !has_missed_nothing(node, waiter.is_return))
            bound_before_.push_back(node);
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
    for (const NodeRef pipe : bound_before_) catch_up(pipe, is_repeat);
}

/// A level that is loaded again has the same IDs, and a payload may still hold one of them.
void Loader::link_returned(const Waiter& waiter) {
    const NodeRef node = waiter.node;
    // A name among its sides may have linked it again already.
    const bool is_cut = in_.linker.has_come_back(node.cell);
    if (!node.plan().is_pipe()) {
        if (!is_cut) return;
        return waiter.is_return ? in_.linker.rejoin_source(node, {}, 0)
                                : in_.linker.link_computed_silently(node.cell);
    }
    const bool is_up_to_date = has_missed_nothing(node, waiter.is_return);
    const bool is_repeat = has_missed_only_repeats(node, waiter.is_return);
    if (is_cut) in_.wave.bind(node.cell, in_.linker.aim_computed(node.cell));
    if (!is_up_to_date) catch_up(node, is_repeat);
}

/// An instance that has been reset has forgotten what it was told, and so have its parts.
void Loader::tell_again(ComponentIndex instance) {
    bound_before_.clear();
    const auto find_pipes = [&](ComponentIndex component) {
        in_.linker.for_each_pipe_to(component, [&](NodeRef pipe) {
            if (!components_.is_within(pipe.row().instance, instance))
                bound_before_.push_back(pipe);
        });
    };
    find_pipes(instance);
    components_.for_each_inside(instance, find_pipes);
    std::ranges::sort(bound_before_, {}, &NodeRef::order);
    standing_.forget();
    caught_up_.clear();
    for (const NodeRef pipe : bound_before_) catch_up(pipe);
}

/// A `rise` that reads it starts anew too, or it would miss the instance's next life.
void Loader::blank_sources(OutputIndex output) {
    blanked_.clear();
    const OutputDetails& details = world_.output_details[output];
    for (const LinkIndex first : {details.listeners, details.computed_listeners}) {
        Links::for_each(world_.links, first, [&](LinkIndex link) {
            in_.scripts.for_each_node_of(link, [&](NodeRef source) { blanked_.push_back(source); });
        });
    }
    if (blanked_.empty()) return;
    in_.wave.seed_listeners(output, {});
    in_.wave.finish();
    std::pmr::set<CellIndex> seen(&memory_);
    while (!blanked_.empty()) {
        const NodeRef node = blanked_.back();
        blanked_.pop_back();
        node.program->for_each_reader(node.node, [&](Reader reader) {
            const NodeRef next = node.at(reader.node);
            if (next.plan().form() == Form::rise) next.at(next.node - 1).value() = {};
            const Operator* row = next.plan().operation();
            const bool has_followed =
                next.value().is_blank() && (row == nullptr || !row->gives_pulses);
            if (has_followed && !next.plan().is_pipe() && seen.insert(next.cell).second)
                blanked_.push_back(next);
        });
    }
}

/// A component that comes back has forgotten what it was told. A first one gets the held payload.
void Loader::catch_up(NodeRef pipe, bool is_repeat) {
    if (pipe.row().is_removed || pipe.target() == 0 ||
        components_.is_reset_input(pipe.target(), pipe.channel()))
        return;
    if (!caught_up_.insert(pipe.cell).second) return;
    const Standing standing = standing_.of_pipe(pipe);
    if (standing == Standing::yes) in_.wave.deliver_again(pipe, is_repeat);
    // The catch-up that will deliver it may be a repeat to other pipes.
    if (standing == Standing::not_yet && !is_repeat) in_.wave.repeats().note_owing(pipe.cell);
}

}  // namespace lw::detail
