#include <algorithm>
#include <span>
#include <utility>

#include "scoped.hpp"
#include "wave.hpp"

// The part of a wave that runs lists.

namespace lw::detail {

void Wave::choose_list(OutputIndex output) {
    const OutputDetails& details = world_.output_details[output];
    Output& row = world_.outputs[output];
    row.code =
        details.computed_listeners == 0 && details.listeners == 0 ? empty_list : planned_wave;
    row.cell = 0;
    if (details.computed_listeners != 0 || details.listeners == 0) return;
    row.cell = WavePlan::has_no_list;
    const Link& link = world_.links[details.listeners];
    if (link.neighbours.next != details.listeners) return;
    const ScriptRow& script = world_.scripts[link.script];
    LoadedProgram& loaded = in_.scripts.loaded(link.script);
    const std::uint32_t number = details.listeners - script.links;
    const Lists::Whole whole = lists_.whole(loaded, number);
    if (whole.code == 0) return;
    row.code = whole.code;
    row.cell = script.cells + loaded.program->nodes_of_link(number).front();
    prefetcher_.note_list(output, row.cell, script.cells + whole.last_node);
}

LEVELWIRE_INLINE void Wave::run(std::uint32_t code, CellIndex first, std::size_t pipes,
                                Value payload) {
    make_room(pipes);
    run_cell_ = first;
    if (deliverer_.cause.starting != 0) [[unlikely]]
        hides_rise_ = sets_the_scene(world_.cells[first]) ? 1 : 0;
    const CodeStep* step = code_.entry(code).first;
    do {
        step->function(*this, step, &world_.cells[first], payload, payload);
    } while (resume_at_ != nullptr && (step = std::exchange(resume_at_, nullptr)) != nullptr);
    hides_rise_ = 0;
}

void Wave::play_list(const Output& output, Value payload) {
    const Scoped scoped(
        hides_rise_,
        output.code != empty_list && sets_the_scene(world_.cells[output.cell]) ? 1 : 0);
    run_list(output, payload);
}

void Wave::play_planned(OutputIndex output, Value payload) {
    const Output& row = world_.outputs[output];
    const bool has_computed = world_.output_details[output].computed_listeners != 0;
    // Only its computed listeners have kept it from having a list.
    if (row.cell == 0 && !has_computed) choose_list(output);
    if (row.code != planned_wave) return play_list(row, payload);
    WavePlan::Fan* fan = has_computed ? nullptr : plan_.fan_of(output);
    if (fan == nullptr || !fan->is_plain) {
        plan_.add(output, payload);
        return play_emissions();
    }
    plan_.for_each_chosen(*fan, payload, [&](const PlannedRun& next) {
        run(next.code, next.first, next.pipes, payload);
    });
    deliver_all();
}

void Wave::play_emissions() {
    run_planned();
    deliver_all();
}

void Wave::run_planned() {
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
            run_together({first, next});
        }
    }
    plan_.clear();
    if (!seeds_.empty()) spread();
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
void Wave::run_together(std::span<const PlannedRun> runs) {
    const ScriptIndex script = world_.links[runs.front().link].script;
    const CellIndex cells = world_.scripts[script].cells;
    LoadedProgram& loaded = in_.scripts.loaded(script);
    const auto count = static_cast<std::uint32_t>(runs.size());
    const auto first_of = [&](std::uint32_t at) { return runs[at].first - cells; };
    const auto sources_of = [&](std::uint32_t at) {
        const auto all =
            loaded.program->nodes_of_link(runs[at].link - world_.scripts[script].links);
        return std::span(std::ranges::lower_bound(all, first_of(at)),
                         std::ranges::lower_bound(all, runs[at].end - cells));
    };
    if (const JointRun* joint =
            count > 1 ? lists_.joint(loaded, count, first_of, sources_of) : nullptr) {
        for (const auto [node, at] : joint->sources) world_.cells[cells + node] = runs[at].payload;
        run(joint->run.code, cells + joint->run.first, joint->run.pipes, {});
        if (next_neck_ != 0) run_necks();
        return;
    }
    for (std::uint32_t at = 0; at < count; ++at) {
        for (const std::uint32_t node : sources_of(at)) {
            world_.cells[cells + node] = runs[at].payload;
            loaded.program->for_each_reader(node, [&](Reader reader) { due_.add(reader); });
        }
    }
    update_due(script);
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
