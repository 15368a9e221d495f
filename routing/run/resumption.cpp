#include <algorithm>
#include <span>
#include <vector>

#include "loader.hpp"

// The part of the loader that has statements go on where their former selves left off.

namespace lw::detail {
namespace {

/// By node, from the statement's first.
using LinkStates = std::vector<LinkState>;

LinkStates put_back_values(NodeRef script, std::size_t statement, const StatementState& former,
                           std::vector<Pending>& delays) {
    const auto [first, end] = script.program->nodes_of(statement);
    LinkStates links(end - first, LinkState::unmade);
    std::vector<CellIndex> terms;
    auto link = former.links.begin();
    for (std::uint32_t number = first; number < end; ++number) {
        const NodeRef node = script.at(number);
        if (node.plan().kind == Node::Kind::inbox) continue;
        node.value() = former.values[terms.size()];
        terms.push_back(node.cell);
        if (node.plan().kind == Node::Kind::computed_source) node.input(2).value() = node.value();
        if (has_link_state(node.plan())) links[number - first] = static_cast<LinkState>(*link++);
    }
    for (const StatementState::Delay& delay : former.delays)
        delays.push_back(pending_at(script.at(terms[delay.term] - script.cell), delay));
    return links;
}

/// Of a pipe: whether that is itself one of its memories.
bool has_paid(const StatementState& former) {
    const auto& memories = former.outline.memories;
    return !memories.empty() && memories.back().place + 1 == former.values.size();
}

Target idle_target(LinkState was, Symbol key, const Resumed& resumed) {
    if (!is_away(was) || (resumed.remembers && !resumed.remembers(key))) return Target::cut();
    return was == LinkState::tuned ? Target::tuned() : Target::away();
}

}  // namespace

void Loader::resume(ScriptIndex script, std::span<const StatementState* const> formers,
                    std::span<const Takeover> takeovers, Resumed& resumed) {
    const NodeRef first = in_.scripts.at(script, 0);
    std::vector<LinkStates> all_links(formers.size());
    for (std::size_t number = 0; number < formers.size(); ++number) {
        if (formers[number] != nullptr)
            all_links[number] = put_back_values(first, number, *formers[number], resumed.delays);
    }
    for (const Takeover& takeover : takeovers)
        take_over(first.at(takeover.node), takeover, resumed);
    const bool is_edited = std::ranges::count(formers, nullptr) != 0;
    // A variable that such a pipe reads may have been edited.
    for (std::size_t number = 0; is_edited && number < formers.size(); ++number) {
        const NodeRef last = first.at(first.program->nodes_of(number).second - 1);
        if (formers[number] != nullptr && last.plan().is_pipe() && has_paid(*formers[number]))
            take_over_payment(last, *formers[number], resumed);
    }
    std::ranges::sort(starting(script).taken_over);
    in_.scripts.for_each_node(script, [&](NodeRef node) {
        if (node.plan().form() == Form::rise && node.at(node.node - 1).value().is_false())
            resumed.false_rises.push_back(node);
    });
    if (is_edited) resumed.edited_units.insert(first.row().unit);
    if (resumed.remembers) returned_units_.insert(first.row().unit);
    if (Tracer* tracer = in_.wave.deliverer().tracer()) tracer->declare(script);

    const CompiledScript& compiled = *starting(script).compiled;
    for_each_statement(compiled, [&](std::size_t number, std::span<const StartStep> steps) {
        starting(script).has_resumed.push_back(formers[number] != nullptr);
        if (formers[number] == nullptr) return;
        const std::uint32_t begin = first.program->nodes_of(number).first;
        const LinkStates& links = all_links[number];
        for (const StartStep& step : steps)
            resume_step(first.at(step.node), compiled, step, links[step.node - begin], resumed);
        for (std::uint32_t at = 0; at < links.size(); ++at)
            resume_computed(first.at(begin + at), links[at], resumed);
    });
}

void Loader::resume_step(NodeRef node, const CompiledScript& compiled, const StartStep& step,
                         LinkState was, const Resumed& resumed) {
    Symbol key = step.link != StartStep::no_link ? meaning_of(node.script, step).key : 0;
    if (step.kind == StartStep::Kind::link_source && was == LinkState::cut_from_state) {
        world_.links.edit(node.source_link()).reads_state = 1;
        expect_repeat(node, key, resumed);
    } else if (step.kind == StartStep::Kind::bind_pipe && was != LinkState::unmade) {
        node.value() = idle_target(was, key, resumed).as_cell();
    }
    if (key != 0 && !resume_name(node, step, was, resumed)) return;

    const Value constant =
        key != 0 ? components_.id(components_.find_symbol(key)) : text_of(node, compiled, step);
    if (key == 0 && step.has_channel() && constant.is_id()) key = constant.symbol();
    if (key != 0) in_.linker.list(node.row().links + step.link, key);
    if (!step.has_channel()) {
        node.value() = constant;
    } else if (was == LinkState::live) {
        const Sides sides{node, constant, node.channel(), &step};
        if (step.kind == StartStep::Kind::link_source)
            return void(in_.linker.attach_source(sides, key));
        const Target target = in_.linker.find_target(sides);
        node.value() = target.as_cell();
    } else if (key != 0) {
        in_.linker.wait(node.row().links + step.link, key, false);
        if (resumed.remembers) arrived_.push_back(key);
    }
}

bool Loader::resume_name(NodeRef node, const StartStep& step, LinkState was,
                         const Resumed& resumed) {
    const Symbol key = meaning_of(node.script, step).key;
    const ComponentIndex named = components_.find_symbol(key);
    const bool is_known = named != 0 && !resumed.is_newcomer(named);
    if (is_known &&
        (step.has_channel() ? was == LinkState::live : node.value() == components_.id(named)))
        return true;
    in_.linker.wait(node.row().links + step.link, key, !is_known);
    if (named != 0) {
        arrived_.push_back(key);
    } else if (was == LinkState::live) {
        report_unknown(node, step, key);
    }
    return false;
}

/// A state that only edits have changed while the source was streamed out catches up as a repeat.
void Loader::expect_repeat(NodeRef source, Symbol key, const Resumed& resumed) {
    const ComponentIndex component =
        resumed.has_heard && key != 0 ? components_.find_symbol(key) : 0;
    const OutputIndex output =
        component != 0 ? components_.existing_output(component, source.channel()) : 0;
    if (output == 0) return;
    const Value state = world_.outputs[output].state();
    const auto keys = state_keys(components_, output, components_.texts().hash(state));
    if (state != source.value() && std::ranges::any_of(keys, resumed.has_heard))
        in_.wave.repeats().expect_catch_up(source, state);
}

void Loader::resume_computed(NodeRef node, LinkState was, const Resumed& resumed) {
    const Node::Kind kind = node.plan().kind;
    if (kind != Node::Kind::computed_source && kind != Node::Kind::computed_pipe) return;
    if (kind == Node::Kind::computed_pipe && was == LinkState::unmade) return;
    const Value side = node.at(node.node - 2).value();
    const ComponentIndex component = side.is_id() ? components_.find_symbol(side.symbol()) : 0;
    const bool is_live =
        was == LinkState::live && component != 0 && !resumed.is_newcomer(component);
    if (kind == Node::Kind::computed_pipe) {
        const Target target = is_live ? in_.linker.aim_computed(node.cell)
                                      : idle_target(was, side.is_id() ? side.symbol() : 0, resumed);
        node.value() = target.as_cell();
    } else if (is_live) {
        in_.linker.attach_computed(node.cell);
    }
    if (is_live) return;
    if (kind == Node::Kind::computed_source && component != 0)
        expect_repeat(node, side.symbol(), resumed);
    in_.linker.wait_computed(node);
    if (component != 0) arrived_.push_back(side.symbol());
}

}  // namespace lw::detail
