#include <algorithm>
#include <span>
#include <utility>

#include "wave.hpp"

// The part of a wave that runs lists.

namespace lw::detail {

bool Wave::choose_list(OutputIndex output) {
    const OutputDetails& details = world_.output_details[output];
    Output& row = world_.outputs[output];
    if (details.computed_listeners != 0) return false;
    if (details.listeners == 0) {
        row.code = empty_list;
        row.cell = row.likely_target = 0;
        return true;
    }
    const Link& link = world_.links[details.listeners];
    if (link.neighbours.next != details.listeners) return false;
    const ScriptRow& script = world_.scripts[link.script];
    LoadedProgram& loaded = in_.scripts.loaded(link.script);
    const std::uint32_t number = details.listeners - script.links;
    const Lists::Whole whole = lists_.whole(loaded, number);
    if (whole.code == 0) return false;
    const Value last = world_.cells[script.cells + whole.last_node];
    row.code = whole.code;
    row.cell = script.cells + loaded.program->nodes_of_link(number).front();
    row.likely_target = Target::is_in(last) ? Target(last).component() : 0;
    return true;
}

LEVELWIRE_INLINE void Wave::run(std::uint32_t code, CellIndex first, std::size_t pipes,
                                Value payload) {
    make_room(pipes);
    run_cell_ = first;
    const CodeStep* step = code_.at(code);
    do {
        step->function(*this, step, &world_.cells[first], payload, payload);
    } while (resume_at_ != nullptr && (step = std::exchange(resume_at_, nullptr)) != nullptr);
}

void Wave::play_emissions() {
    const std::span<const PlannedRun> runs = plan_.runs();
    for (auto next = runs.begin(); next != runs.end();) {
        const auto first = next++;
        for (CellIndex end = first->end;
             next != runs.end() && next->order == first->order && next->first < end; ++next) {
            end = std::max(end, next->end);
        }
        if (next - first == 1 && first->code != 0) [[likely]] {
            run(first->code, first->first, first->pipes, first->payload);
            if (next_neck_ != 0) run_necks();
        } else {
            run_by_rules({first, next});
        }
    }
    plan_.clear();
    if (!seeds_.empty()) spread();
    deliver_all();
}

/// Only the last run in a script can fan out, so a loop does, where calls would nest.
void Wave::run_necks() {
    while (const NodeRef neck = in_.scripts.at(std::exchange(next_neck_, 0))) {
        const Routine& routine = lists_.of_neck(in_.scripts.loaded(neck.script), neck.node);
        const Value value = neck.value();
        const CellIndex cells = neck.cell - neck.node;
        const auto play = [&](const Run& next) {
            run(next.code, cells + next.first, next.pipes, value);
        };
        if (routine.runs.front().code == 0) {
            seeds_.push_back(neck.cell);
            spread();
        } else if (const auto* chosen = plan_.choose_at_neck(neck, routine)) {
            for (const std::uint32_t number : *chosen) play(routine.runs[number]);
        } else {
            std::ranges::for_each(routine.runs, play);
        }
    }
}

/// Runs that may share nodes are one update, so that each node still has one turn.
void Wave::run_by_rules(std::span<const PlannedRun> runs) {
    const NodeRef first = in_.scripts.at(runs.front().first);
    const CellIndex cells = first.cell - first.node;
    for (const PlannedRun& run : runs) {
        const auto sources = first.program->nodes_of_link(run.link - first.row().links);
        for (auto next = std::ranges::lower_bound(sources, run.first - cells);
             next != sources.end() && *next < run.end - cells; ++next) {
            world_.cells[cells + *next] = run.payload;
            first.program->for_each_reader(*next, [&](Reader reader) { due_.add(reader); });
        }
    }
    update_due(first.script);
}

Value Wave::compute_by_rule(Value& cell, Value held, const Value& other) {
    const NodeRef node = in_.scripts.at(index_of(cell));
    const Site site{&cell, node.program->inputs(node.plan()), 0};
    // The rule reads cells, and the list may not have kept `held` in one.
    Value& input = site.input(&site.input(0) == &other ? 1 : 0);
    const Value kept = std::exchange(input, texts().keep(held));
    rules_[rule_of(node.plan())](site, *this);
    input = kept;
    return cell;
}

}  // namespace lw::detail
