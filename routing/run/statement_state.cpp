#include "statement_state.hpp"

#include <algorithm>
#include <map>

#include "id.hpp"

namespace lw::detail {
namespace {

/// Lists may leave derived cells out of date, so those are worked out from the states.
std::vector<Value> settled_cells(NodeRef first, std::size_t payload_limit) {
    const World& world = first.scripts->world();
    WaveContext no_wave(first.scripts->components().texts(), first.scripts->functions(),
                        payload_limit);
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

bool has_absent_state(NodeRef node) {
    return node.plan().kind == Node::Kind::named_source &&
           link_state(node) == LinkState::cut_from_state && !node.value().is_blank();
}

bool has_states(const Components& components, ComponentIndex component) {
    const ChannelSet& type = components.type(component);
    if (std::ranges::any_of(type.output_list, &OutputChannel::is_state)) return true;
    if (type.has_any_output) return !type.any_first.is_blank();
    return std::ranges::any_of(
        components.added_channels(component), [&](const AddedChannel& added) {
            return added.output != 0 && components.world().outputs[added.output].is_state();
        });
}

/// What lies behind a port, a group or a state is not asked, since an edit may change that. The
/// type of a component that is streamed out is not at hand.
bool may_lead_to_cumulative_input(NodeRef node) {
    if (!node.plan().is_pipe()) return false;
    if (node.target() == 0) return is_away(link_state(node));
    const Components& components = node.scripts->components();
    const InputChannel* input = components.type(node.target()).declared_input(node.channel());
    return (input != nullptr && (input->is_cumulative || input->passes_to)) ||
           has_states(components, node.target());
}

/// As `on(@Rank.value, 100)` does, which a catch-up sets off. `gives` is by node.
bool pulses_at_start_up(NodeRef node, const std::vector<bool>& gives,
                        const std::vector<Value>& cells) {
    const Operator* row = node.plan().operation();
    if (row == nullptr || row->keeps_progress) return false;
    for (std::size_t i = 0; i < node.plan().arity; ++i) {
        if (!gives[node.input(i).node]) return false;
    }
    return row->form != Form::when || cells[node.input(1).node].is_true();
}

/// By node: whether it has something that an edited statement would take over.
std::vector<bool> find_memories(NodeRef first, const std::vector<Value>& cells) {
    std::vector<bool> is_memory;
    // Whether a node's value comes from an event, which no node before it keeps.
    std::vector<bool> is_of_event;
    // Whether it would emit a value if its statement started up as things stand.
    std::vector<bool> gives;
    first.scripts->for_each_node(first.script, [&](NodeRef node) {
        const Node& plan = node.plan();
        const Operator* row = plan.operation();
        bool has_event = plan.kind == Node::Kind::named_source
                             ? first.scripts->world().links[node.source_link()].reads_state == 0
                             : row != nullptr && row->gives_pulses;
        for (std::size_t i = 0; i < plan.arity && row != nullptr; ++i)
            has_event |= is_of_event[node.input(i).node];
        const bool keeps =
            keeps_value(plan) || (row != nullptr && row->keeps_progress && !row->gives_pulses);
        is_of_event.push_back(has_event && !keeps);
        gives.push_back(is_of_event.back() ? pulses_at_start_up(node, gives, cells)
                                           : !cells[node.node].is_blank());
        is_memory.push_back((row != nullptr && row->keeps_progress) ||
                            (keeps && has_event && !node.value().is_blank()) ||
                            has_absent_state(node) ||
                            (may_lead_to_cumulative_input(node) && gives[node.payload().node]));
    });
    return is_memory;
}

std::vector<Outline> running_outlines(NodeRef first) {
    const Components& components = first.scripts->components();
    std::vector<std::uint64_t> names(first.program->links.size());
    for (std::uint32_t number = 0; number < names.size(); ++number) {
        const Link& link = components.world().links[first.row().links + number];
        const Node::Kind kind =
            first.program->nodes[first.program->nodes_of_link(number).front()].kind;
        if (kind == Node::Kind::inbox || kind == Node::Kind::computed_pipe) continue;
        names[number] =
            name_hash(components.texts(), link.is_on_output != 0
                                              ? components.row(components.owner(link.owner)).name
                                              : link.owner);
    }
    return outlines_of(
        *first.program, names,
        name_hash(components.texts(), components.row(first.row().instance).name),
        [&](std::uint32_t node) { return components.texts().hash(first.at(node).value()); });
}

/// Gives the memories that it has their places in a statement's `values`.
void keep_memories(NodeRef statement, const std::vector<bool>& is_memory, Outline& outline) {
    std::erase_if(outline.memories,
                  [&](Outline::Memory memory) { return !is_memory[memory.place]; });
    std::uint32_t node = statement.node;
    std::uint32_t term = 0;
    for (Outline::Memory& memory : outline.memories) {
        for (; node < memory.place; ++node)
            term += statement.at(node).plan().kind != Node::Kind::inbox ? 1 : 0;
        memory.is_absent_state = has_absent_state(statement.at(node));
        memory.place = term;
    }
    if (outline.memories.empty()) outline = {};
}

std::uint64_t state_key(const Texts& texts, Symbol name_or_id, Symbol channel,
                        std::uint64_t payload) {
    return mix_hash(mix_hash(texts.hash(name_or_id), texts.hash(channel)), payload);
}

/// Adds the key of what the source has last heard from outside, if that is a state.
void note_heard(NodeRef source, const std::function<bool(ComponentIndex)>& is_inside,
                std::vector<std::uint64_t>& heard) {
    if (source.plan().is_pipe()) return;
    const Components& components = source.scripts->components();
    const Texts& texts = components.texts();
    const World& world = components.world();
    if (link_state(source) == LinkState::live) {
        const Output& output = world.outputs[source.output()];
        if (!output.is_state() || is_inside(output.owner)) return;
        heard.push_back(
            state_keys(components, source.output(), texts.hash(output.state())).front());
        return;
    }
    Symbol absent = has_absent_state(source) ? world.links[source.source_link()].owner : 0;
    if (source.plan().kind == Node::Kind::computed_source && !source.value().is_blank()) {
        const Value side = source.at(source.node - 2).value();
        absent = side.is_id() ? side.symbol() : 0;
    }
    if (absent != 0)
        heard.push_back(state_key(texts, absent, source.channel(), texts.hash(source.value())));
}

}  // namespace

std::array<std::uint64_t, 2> state_keys(const Components& components, OutputIndex state,
                                        std::uint64_t payload) {
    const ComponentRow& owner = components.row(components.owner(state));
    const auto key_by = [&](Symbol name_or_id) {
        return state_key(components.texts(), name_or_id,
                         components.world().output_details[state].name, payload);
    };
    return {key_by(owner.name != 0 ? owner.name : owner.id_symbol), key_by(owner.id_symbol)};
}

LinkState link_state(NodeRef node) {
    if (node.plan().is_pipe()) {
        if (!Target::is_in(node.value())) return LinkState::unmade;
        if (node.value() == Target::away().as_cell()) return LinkState::away;
        if (node.value() == Target::tuned().as_cell()) return LinkState::tuned;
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
    const std::vector<bool> is_memory = find_memories(first, cells);
    auto outlines =
        std::ranges::count(is_memory, true) != 0 ? running_outlines(first) : std::vector<Outline>();
    std::vector<StatementState> states;
    states.reserve(keys.size());
    for (const std::uint64_t key : keys) {
        const auto [begin, end] = program.nodes_of(states.size());
        StatementState& state = states.emplace_back(StatementState{key, lineage[states.size()]});
        if (!outlines.empty()) {
            keep_memories(first.at(begin), is_memory,
                          state.outline = std::move(outlines[states.size() - 1]));
        }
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

void cut_outside_links(NodeRef first, std::span<StatementState> statements,
                       const std::function<bool(ComponentIndex)>& is_inside, OutsideTies& ties) {
    const Components& components = first.scripts->components();
    const World& world = components.world();
    const auto has_told = [&](NodeRef pipe) {
        return is_away(link_state(pipe)) || (pipe.target() != 0 && !is_inside(pipe.target()));
    };
    for (LinkIndex link = first.row().links; link < first.row().links + first.program->links.size();
         ++link) {
        first.scripts->for_each_node_of(link, [&](NodeRef node) {
            if (node.plan().is_pipe() && has_told(node))
                ties.told.push_back(components.texts().hash(Symbol{world.links[link].owner}));
        });
    }
    const auto cut = [&](NodeRef node, LinkState was) {
        if (node.plan().is_pipe()) return has_told(node) && !is_away(was) ? LinkState::away : was;
        if (was != LinkState::live || is_inside(components.owner(node.output()))) return was;
        const bool reads_state =
            node.plan().kind == Node::Kind::named_source && world.outputs[node.output()].is_state();
        return reads_state ? LinkState::cut_from_state : LinkState::unmade;
    };
    for (std::size_t number = 0; number < statements.size(); ++number) {
        auto letter = statements[number].links.begin();
        for (auto [node, end] = first.program->nodes_of(number); node < end; ++node) {
            if (!has_link_state(first.program->nodes[node])) continue;
            note_heard(first.at(node), is_inside, ties.heard);
            *letter = static_cast<char>(cut(first.at(node), static_cast<LinkState>(*letter)));
            ++letter;
        }
    }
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
