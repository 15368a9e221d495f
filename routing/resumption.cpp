// The part of the loader that has statements go on where their former selves left off.

#include "id.hpp"
#include "loader.hpp"
#include "standing.hpp"
#include "step_token.hpp"

namespace lw::detail {
namespace {

/// By node, from the statement's first.
using LinkStates = std::vector<LinkState>;

LinkStates put_back_values(Script& script, std::size_t statement, const StatementState& former,
                           std::vector<Resumed::Delay>& delays) {
    const auto [first, end] = script.blueprint->nodes_of(statement);
    LinkStates links(end - first, LinkState::unmade);
    std::vector<NodeRef> terms;
    auto link = former.links.begin();
    for (std::uint32_t number = first; number < end; ++number) {
        const NodeRef node = script.at(number);
        if (node.plan().kind == Node::Kind::inbox) continue;
        *node.cell = former.values[terms.size()];
        terms.push_back(node);
        if (node.plan().kind == Node::Kind::computed_source) *node.input(2).cell = *node.cell;
        if (is_link(node.plan())) links[number - first] = static_cast<LinkState>(*link++);
    }
    for (const StatementState::Delay& delay : former.delays)
        delays.push_back({terms[delay.term], &delay});
    return links;
}

}  // namespace

void Loader::resume(Script& script, std::span<const StatementState* const> formers,
                    Resumed& resumed) {
    std::vector<LinkStates> all_links(formers.size());
    for (std::size_t number = 0; number < formers.size(); ++number) {
        if (formers[number] != nullptr)
            all_links[number] = put_back_values(script, number, *formers[number], resumed.delays);
    }
    if (Tracer* tracer = in_.wave.courier().tracer()) tracer->declare(script);
    for_each_statement(*script.starting, [&](std::size_t number, std::span<const StartStep> steps) {
        script.has_resumed.push_back(formers[number] != nullptr);
        if (formers[number] == nullptr) return;
        const std::uint32_t first = script.blueprint->nodes_of(number).first;
        const LinkStates& links = all_links[number];
        for (const StartStep& step : steps)
            resume_step(script, step, links[step.node - first], resumed);
        for (std::uint32_t at = 0; at < links.size(); ++at)
            resume_computed_link(script.at(first + at), links[at], resumed);
    });
}

void Loader::resume_step(Script& script, const StartStep& step, LinkState was,
                         const Resumed& resumed) {
    const NodeRef node = script.at(step.node);
    const StepToken first(script, step.constant);
    const StepToken channel(script, step.channel);
    const bool is_constant = node.plan().kind == Node::Kind::constant;
    if (step.kind == StartStep::Kind::link_source) {
        script.reads_state[node.plan().number()] = was == LinkState::cut_from_state;
    } else if (step.kind == StartStep::Kind::bind_pipe && was != LinkState::unmade) {
        in_.wave.courier().no_target().put_in(*node.cell);
    }

    Tagged component;
    if (first.kind() == StepToken::Kind::name) {
        Endpoint* named = resumed.find(first.text());
        if (named != nullptr) component = tagged_of(named->self.id());
        const bool is_as_before =
            named != nullptr && !resumed.is_newcomer(*named) &&
            (is_constant ? id_of(node.cell->tagged()) == component.bits() : was == LinkState::live);
        if (!is_as_before) {
            late_.wait(first.text(), node, channel.text());
            if (named != nullptr) return late_.note_arrival(first.text());
            if (was != LinkState::live) return;
            return report_unknown_name(in_.directory, first.text(), code::unknown_name,
                                       script.where(step.constant), in_.report);
        }
    } else if (first.kind() == StepToken::Kind::text &&
               first.text().size() <= in_.limits.payload_bytes) {
        component = Tagged::of_text(first.text());
    }

    if (is_constant) {
        *node.cell = constant_of(component, step.kind);
    } else if (was == LinkState::live) {
        in_.linker.relink({node, component, Tagged::of_text(channel.text()), &step});
    }
}

void Loader::resume_computed_link(NodeRef link, LinkState was, const Resumed& resumed) {
    const Node::Kind kind = link.plan().kind;
    if (kind != Node::Kind::computed_source && kind != Node::Kind::computed_pipe) return;
    const auto id = id_of(Sides::of_computed(link).component);
    const Endpoint* component = id ? in_.directory.find_id(*id, UINT32_MAX) : nullptr;
    const bool is_lost = component == nullptr || resumed.is_newcomer(*component);
    in_.linker.put_back_computed(link, was == LinkState::live && is_lost ? LinkState::cut : was);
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
            does_stand &= is_side || stands[input.node()];
            if (!is_in_new_statement || is_new[input.node()] || input.cell->is_blank()) continue;
            reads_past_event |= !stands[input.node()];
            if (stands[input.node()]) fed.push_back({node.node(), static_cast<InputSet>(1U << i)});
        }
        is_new.push_back(is_in_new_statement);
        stands.push_back(does_stand);
        is_frozen.push_back(node.plan().kind == Node::Kind::operation &&
                            (is_in_new_statement ? reads_past_event : !does_stand));
    }
};

void Loader::start_what_is_new(Script& script) {
    PartialStart start;
    for (std::size_t statement = 0; statement < script.has_resumed.size(); ++statement) {
        for (auto [node, end] = script.blueprint->nodes_of(statement); node < end; ++node)
            start.add(script.at(node), !script.has_resumed[statement]);
    }
    in_.wave.freeze(&start.is_frozen);
    if (!start.fed.empty()) in_.wave.feed(script, start.fed);
    std::size_t next_name = 0;
    for_each_statement(*script.starting, [&](std::size_t number, std::span<const StartStep> steps) {
        for (const StartStep& step : steps) {
            if (script.has_resumed[number]) {
                next_name +=
                    StepToken(script, step.constant).kind() == StepToken::Kind::name ? 1 : 0;
            } else if (!script.is_removed) {
                run_step(script, step, next_name);
            }
        }
    });
    in_.wave.freeze(nullptr);
}

}  // namespace lw::detail
