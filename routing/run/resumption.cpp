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
    for (const auto& [term, countdown, payload, family] : former.delays)
        delays.push_back({countdown, {0, terms[term], payload, family}});
    return links;
}

}  // namespace

void Loader::resume(ScriptIndex script, std::span<const StatementState* const> formers,
                    Resumed& resumed) {
    const NodeRef first = in_.scripts.at(script, 0);
    std::vector<LinkStates> all_links(formers.size());
    for (std::size_t number = 0; number < formers.size(); ++number) {
        if (formers[number] != nullptr)
            all_links[number] = put_back_values(first, number, *formers[number], resumed.delays);
    }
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
    if (step.kind == StartStep::Kind::link_source && was == LinkState::cut_from_state) {
        world_.links.edit(node.source_link()).reads_state = 1;
    } else if (step.kind == StartStep::Kind::bind_pipe && was != LinkState::unmade) {
        node.value() = Target::cut().as_cell();
    }
    Symbol key = step.link != StartStep::no_link ? meaning_of(node.script, step).key : 0;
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

void Loader::resume_computed(NodeRef node, LinkState was, const Resumed& resumed) {
    const Node::Kind kind = node.plan().kind;
    if (kind != Node::Kind::computed_source && kind != Node::Kind::computed_pipe) return;
    if (kind == Node::Kind::computed_pipe && was == LinkState::unmade) return;
    const Value side = node.at(node.node - 2).value();
    const ComponentIndex component = side.is_id() ? components_.find_symbol(side.symbol()) : 0;
    const bool is_live =
        was == LinkState::live && component != 0 && !resumed.is_newcomer(component);
    if (kind == Node::Kind::computed_pipe) {
        const Target target = is_live ? in_.linker.aim_computed(node.cell) : Target::cut();
        node.value() = target.as_cell();
    } else if (is_live) {
        in_.linker.attach_computed(node.cell);
    }
    if (is_live) return;
    in_.linker.wait_computed(node);
    if (component != 0) arrived_.push_back(side.symbol());
}

/// New statements start up as ever, and are fed what they read from the others, if that tells how
/// things stand. An operator that holds something of a past event waits for the next one, or that
/// event would seem to happen again.
struct Loader::PartialStart {
    std::vector<bool> is_new;
    std::vector<bool> stands;
    std::vector<bool> is_frozen;
    std::vector<Reader> fed;

    /// In the order of the nodes.
    void add(NodeRef node, bool is_in_new_statement) {
        bool does_stand = is_in_new_statement || own_standing(node) == Standing::yes;
        bool reads_past_event = false;
        for (std::size_t i = 0; i < node.plan().arity; ++i) {
            const NodeRef input = node.input(i);
            const bool is_side = node.plan().kind == Node::Kind::computed_source && i < 2;
            does_stand &= is_side || stands[input.node];
            if (!is_in_new_statement || is_new[input.node] || input.value().is_blank()) continue;
            reads_past_event |= !stands[input.node];
            if (stands[input.node]) fed.push_back({node.node, static_cast<InputSet>(1U << i)});
        }
        is_new.push_back(is_in_new_statement);
        stands.push_back(does_stand);
        is_frozen.push_back(node.plan().kind == Node::Kind::operation &&
                            (is_in_new_statement ? reads_past_event : !does_stand));
    }
};

void Loader::start_what_is_new(ScriptIndex script) {
    const NodeRef first = in_.scripts.at(script, 0);
    const std::vector<bool> has_resumed = starting(script).has_resumed;
    const CompiledScript& compiled = *starting(script).compiled;
    PartialStart start;
    for (std::size_t statement = 0; statement < has_resumed.size(); ++statement) {
        for (auto [node, end] = first.program->nodes_of(statement); node < end; ++node)
            start.add(first.at(node), !has_resumed[statement]);
    }
    in_.wave.freeze(&start.is_frozen);
    if (!start.fed.empty()) in_.wave.feed(script, start.fed);
    for_each_statement(compiled, [&](std::size_t number, std::span<const StartStep> steps) {
        for (const StartStep& step : has_resumed[number] ? steps.first(0) : steps) {
            if (first.row().is_removed) return;
            const LinkIndex link = first.row().links + step.link;
            // An older statement waits for the same name, and both are linked as it arrives.
            const bool is_arriving = step.link != StartStep::no_link &&
                                     world_.links[link].is_waiting != 0 &&
                                     std::ranges::count(arrived_, world_.links[link].owner) != 0;
            if (!is_arriving) run_step(first.at(step.node), compiled, step);
        }
    });
    in_.wave.freeze(nullptr);
}

}  // namespace lw::detail
