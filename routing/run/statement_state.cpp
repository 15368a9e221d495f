#include "statement_state.hpp"

#include <algorithm>
#include <map>

#include "id.hpp"

namespace lw::detail {
namespace {

/// Lists may leave derived cells out of date, so those are worked out from the states.
std::vector<Value> settled_cells(NodeRef first, std::size_t payload_limit) {
    const World& world = first.scripts->world();
    WaveContext no_wave(first.scripts->components().texts(), payload_limit);
    std::vector<Value> cells(&first.value(), &first.value() + first.program->nodes.size());
    for (std::uint32_t node = 0; node < cells.size(); ++node) {
        const Node& plan = first.program->nodes[node];
        if (!plan.is_derived()) continue;
        if (const Operator* row = plan.operation()) {
            if (!row->gives_pulses)
                row->rule({&cells[node], first.program->inputs(plan), 0}, no_wave);
        } else if (link_state(first.at(node)) != LinkState::cut_from_state) {
            cells[node] = world.outputs[first.at(node).output()].state();
        }
    }
    return cells;
}

}  // namespace

LinkState link_state(NodeRef node) {
    if (node.plan().is_pipe()) {
        if (!Target::is_in(node.value())) return LinkState::unmade;
        return Target::is_live_in(node.value()) ? LinkState::live : LinkState::cut;
    }
    const Link& link = node.scripts->world().links[node.source_link()];
    if (link.is_on_output != 0) return LinkState::live;
    return link.reads_state != 0 ? LinkState::cut_from_state : LinkState::unmade;
}

std::vector<std::uint64_t> lineages(const Program& program, std::vector<std::uint64_t> keys) {
    for (std::size_t statement = 0; statement < keys.size(); ++statement) {
        const auto [first, end] = program.nodes_of(statement);
        for (std::uint32_t node = first; node < end; ++node) {
            for (std::size_t i = 0; i < program.nodes[node].arity; ++i) {
                const std::uint32_t input = program.input(node, i);
                if (input < first) {
                    keys[statement] = derive_id(std::to_string(keys[program.statement_of(input)]),
                                                keys[statement]);
                }
            }
        }
    }
    return keys;
}

std::vector<StatementState> capture_statements(NodeRef first,
                                               const std::vector<std::uint64_t>& keys,
                                               std::span<const Pending> delays,
                                               std::size_t payload_limit) {
    const Program& program = *first.program;
    const std::vector<Value> cells = settled_cells(first, payload_limit);
    std::multimap<std::uint32_t, const Pending*> waiting;
    for (const Pending& pending : delays) waiting.emplace(pending.due.delay - first.cell, &pending);
    auto next = waiting.begin();

    const auto lineage = lineages(program, keys);
    std::vector<StatementState> states;
    states.reserve(keys.size());
    for (const std::uint64_t key : keys) {
        const auto [begin, end] = program.nodes_of(states.size());
        StatementState& state = states.emplace_back(StatementState{key, lineage[states.size()]});
        state.values.reserve(end - begin);
        for (std::uint32_t node = begin; node < end; ++node) {
            const Node& plan = program.nodes[node];
            if (plan.kind == Node::Kind::inbox) continue;
            for (; next != waiting.end() && next->first == node; ++next) {
                const auto& [countdown, due] = *next->second;
                state.delays.push_back({state.values.size(), countdown, due.payload, due.family});
            }
            if (has_link_state(plan)) state.links += static_cast<char>(link_state(first.at(node)));
            const bool is_written = plan.kind == Node::Kind::constant && !cells[node].is_id();
            state.values.push_back(is_written || Target::is_in(cells[node]) ? Value()
                                                                            : cells[node]);
        }
    }
    return states;
}

bool fits(const StatementState& state, const Program& program, std::size_t statement) {
    std::vector<std::uint32_t> terms;
    std::size_t links = 0;
    for (auto [node, end] = program.nodes_of(statement); node < end; ++node) {
        if (program.nodes[node].kind != Node::Kind::inbox) terms.push_back(node);
        links += has_link_state(program.nodes[node]) ? 1 : 0;
    }
    if (terms.size() != state.values.size() || links != state.links.size()) return false;
    for (std::size_t term = 0; term + 1 < terms.size(); ++term) {
        const bool is_truth =
            state.values[term] == Value::truth(true) || !state.values[term].is_true();
        if (program.nodes[terms[term + 1]].form() == Form::rise && !is_truth) return false;
    }
    return std::ranges::all_of(state.delays, [&](const StatementState::Delay& delay) {
        const Operator* row =
            delay.term < terms.size() ? program.nodes[terms[delay.term]].operation() : nullptr;
        return row != nullptr && row->emits == Emits::never && !delay.payload.is_blank();
    });
}

}  // namespace lw::detail
