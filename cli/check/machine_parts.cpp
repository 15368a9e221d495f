// What a machine's graph or rules tell the analysis.

#include <fmt/format.h>

#include "data_parts.hpp"
#include "lint/passes.hpp"
#include "machine/graph.hpp"

namespace lw::cli {
namespace {

using analysis::Sort;
using analysis::Words;

Words state_names(const machine::Graph& graph) {
    Words names;
    names.reserve(graph.states.size());
    for (const machine::State& state : graph.states) names.push_back(state.name);
    return names;
}

DataDescription describe_graph(const machine::Graph& graph, analysis::Sorts& sorts) {
    DataDescription description;
    const Sort state = sorts.of_words(state_names(graph), Sort::Timing::state);
    description.outputs = {{"state", state},
                           {std::string(machine::entered_output), state.with(Sort::Timing::event)}};
    for (const machine::Track& track : graph.tracks) {
        if (graph.tracks.size() > 1) description.outputs.emplace_back(track.name + "_state", state);
    }
    for (const machine::Variable& variable : graph.variables) {
        constexpr std::array types{"number", "truth", "text"};
        const std::string_view type = types.at(static_cast<std::size_t>(variable.type));
        description.inputs.emplace_back(variable.channel, type);
        description.outputs.emplace_back(variable.channel,
                                         Sort::of_type(type, Sort::Timing::state));
    }
    Words events;
    bool takes_any = false;
    const auto add_events = [&](const std::vector<machine::Transition>& transitions) {
        for (const machine::Transition& transition : transitions) {
            if (transition.event) events.push_back(*transition.event);
            takes_any |= !transition.event;
        }
    };
    for (const machine::State& from : graph.states) add_events(from.transitions);
    add_events(graph.from_anywhere);
    if (!takes_any) {
        description.understood = {{"event",
                                   graph.file ? "transition for the event" : "rule for the event",
                                   sorts.keep(std::move(events))}};
    }
    return description;
}

/// Where the word stands in the property, or all of that.
detail::Where place_in(const detail::Property& property, const std::string& word) {
    detail::Where where = property.text_place;
    const std::string_view text = where.span.in(where.file->text());
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const auto is_gap = [&](std::size_t place) {
            return place >= text.size() || text.substr(place).find_first_of(" \t\n;") == 0;
        };
        if (!is_gap(at - 1) || !is_gap(at + word.size())) continue;
        where.span = detail::Span::at(where.span.begin + at, word.size());
        break;
    }
    return where;
}

/// A file's reader warns of such states itself.
void check_states(const machine::Graph& graph, const analysis::Part& part,
                  analysis::Analysis& all) {
    const detail::Property* rules = part.property("rules");
    const detail::Property* initial = part.property("initial");
    if (rules == nullptr || graph.states.size() < 2) return;
    const std::size_t first = graph.tracks.front().first;
    std::vector<bool> is_entered(graph.states.size());
    for (const machine::Transition& transition : graph.from_anywhere)
        is_entered[transition.to] = true;
    for (const machine::State& from : graph.states) {
        for (const machine::Transition& transition : from.transitions)
            is_entered[transition.to] = true;
    }
    const auto warn = [&](const detail::Where& where, std::size_t state, std::string_view message) {
        const std::string& name = graph.states[state].name;
        auto entry = all.findings.add_for_element(
            detail::code::unreachable_state, where, part.placed->plan->type_place,
            fmt::format(fmt::runtime(message), detail::ticked(name)));
        if (!entry) return;
        Words others = state_names(graph);
        std::erase(others, name);
        const std::string meant = analysis::slip_for(name, others);
        meant.empty() ? entry.hint("the other states are " + analysis::listed(others))
                      : entry.suggest(meant);
    };
    const machine::State& start = graph.states[first];
    if (initial != nullptr && !is_entered[first] && start.transitions.empty()) {
        // Rules that start from `*` can lead out of a first state that none of them names.
        const bool leaves_another_out = std::ranges::count(is_entered, false) > 1;
        if (graph.from_anywhere.empty() || leaves_another_out ||
            !analysis::slip_for(start.name, state_names(graph)).empty())
            return warn(initial->text_place, first, "no rule has the state {}");
    }
    // Other instances may start in the states that this one cannot reach.
    if (initial != nullptr &&
        detail::is_parameter(detail::find_named(part.written().properties, "initial")->text))
        return;
    for (std::size_t state = 0; state < graph.states.size() && !all.findings.has_enough();
         ++state) {
        if (is_entered[state] || state == first) continue;
        warn(place_in(*rules, graph.states[state].name), state, "no rule leads to the state {}");
    }
}

}  // namespace

std::optional<DataDescription> describe_machine(const DataSource& in) {
    const auto graph = machine::read_graph(in.file, {}, in.diagnostics);
    if (graph == nullptr) return std::nullopt;
    DataDescription description = describe_graph(*graph, in.sorts);
    for (const kit::Mention& mention : graph->mentions)
        description.mentions.push_back(in.placed(mention));
    return description;
}

std::optional<DataDescription> describe_inline_machine(const analysis::Part& machine,
                                                       analysis::Analysis& all) {
    const detail::Property* rules = machine.property("rules");
    const detail::Property* initial = machine.property("initial");
    std::string fault;
    const auto graph = machine::read_inline_rules(
        rules != nullptr ? rules->text : "",
        initial != nullptr ? std::optional(initial->text) : std::nullopt, fault);
    if (graph == nullptr) {
        if (rules != nullptr) {
            all.faults.add(detail::code::bad_property, rules->text_place,
                           "`rules` will not do: " + fault);
        }
        return std::nullopt;
    }
    check_states(*graph, machine, all);
    return describe_graph(*graph, all.sorts);
}

}  // namespace lw::cli
