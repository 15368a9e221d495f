#include "flow_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "canvas.hpp"

namespace lw::machine {
namespace {

using kit::Element;

constexpr std::string_view flow_entry = "FsmActionEntry";

std::unique_ptr<const Action> read_action(const Canvas::Node& node,
                                          const stock::MachineOptions& options, Graph& graph) {
    const std::vector<ActionType>& types = action_types();
    const ActionSource source{node.element["values"], graph, graph.mentions};
    if (const auto own = options.actions.find(node.type); own != options.actions.end())
        return make_engine_action(source, node.type, own->second);
    if (const auto type = std::ranges::find(types, node.type, &ActionType::name);
        type != types.end())
        return type->make(source);

    std::vector<std::string_view> known;
    known.reserve(types.size() + options.actions.size());
    for (const ActionType& type : types) known.push_back(type.name);
    for (const auto& named : options.actions) known.emplace_back(named.first);
    node.element["type"].refuse(kit::ticked(node.type) + " is not an action",
                                kit::hint_among(node.type, known));
}

std::string wording_of(const Canvas::Node& node) {
    std::map<std::string, std::string, std::less<>> values;
    node.element["values"].flatten(values);
    std::string wording = node.type;
    for (const auto& [name, value] : values) wording += fmt::format(" {}={}", name, value);
    return wording;
}

}  // namespace

const std::vector<ActionType>& action_types() {
    static const std::vector<ActionType> types = [] {
        std::vector<ActionType> all = scene_actions();
        std::ranges::move(property_actions(), std::back_inserter(all));
        return all;
    }();
    return types;
}

std::string ActionSource::mention(kit::Mention::Kind kind, const Element& name,
                                  std::string channel) const {
    std::string text = name.text();
    if (!text.empty()) mentions.push_back({kind, text, name.spot(), std::move(channel)});
    return text;
}

std::size_t ActionSource::variable(const Element& name) const {
    const auto found = graph.variable_numbers.find(name.text());
    if (found != graph.variable_numbers.end()) return found->second;
    std::vector<std::string_view> known;
    known.reserve(graph.variables.size());
    for (const Variable& declared : graph.variables) known.emplace_back(declared.name);
    name.refuse("the graph has no variable " + kit::ticked(name.text()),
                kit::hint_among(name.text(), known));
}

std::size_t ActionSource::numeric_variable(const Element& name) const {
    if (name.text().empty()) return none;
    const std::size_t found = variable(name);
    if (graph.variables[found].type == Variable::Type::text) {
        name.refuse(fmt::format("the variable {} is a text, and this takes a number",
                                kit::ticked(name.text())));
    }
    return found;
}

bool read_flow(const Element& node, const stock::MachineOptions& options, Graph& graph,
               State& state) {
    if (!node["children"].items().empty()) {
        node["children"].refuse("this state has a stack of actions, as old files do",
                                "move them into its flow, in the editor");
    }
    const Canvas canvas(node["graph"]);
    std::vector<std::unique_ptr<const Action>> actions;
    for (const Canvas::Node& next : canvas.nodes) {
        actions.push_back(next.type == flow_entry ? nullptr : read_action(next, options, graph));
        next.expect_pins(actions.back() != nullptr ? actions.back()->pins : 1);
    }
    const Canvas::Node* entry = canvas.only(flow_entry);
    if (entry == nullptr && !canvas.nodes.empty())
        node["graph"].refuse("this flow has no `FsmActionEntry`");

    std::vector<std::size_t> numbers(canvas.nodes.size(), none);
    std::vector<const Canvas::Node*> reached;
    const auto follow = [&](const Canvas::Node& from, std::size_t pin) -> std::size_t {
        const auto to = from.next(pin);
        if (!to) return none;
        const Canvas::Node& target = canvas.nodes[*to];
        if (&target == entry) {
            from.links.at(static_cast<std::uint32_t>(pin))
                .first["to"]
                .refuse("a link cannot lead into the entry");
        }
        if (numbers[*to] == none) {
            numbers[*to] = reached.size();
            reached.push_back(&target);
            state.steps.push_back({target.id,
                                   wording_of(target),
                                   target.element.spot(),
                                   std::move(actions[*to]),
                                   {}});
        }
        return numbers[*to];
    };
    state.first_step = entry != nullptr ? follow(*entry, 0) : none;
    bool may_finish = state.first_step == none;
    for (std::size_t at = 0; at < reached.size(); ++at) {
        const Action& action = *state.steps[at].action;
        graph.needs_owner |= action.needs_owner;
        for (std::size_t pin = 0; pin < action.pins && action.may_take(pin); ++pin) {
            const std::size_t next = follow(*reached[at], pin);
            state.steps[at].next.push_back(next);
            may_finish |= next == none;
        }
    }
    return may_finish;
}

}  // namespace lw::machine
