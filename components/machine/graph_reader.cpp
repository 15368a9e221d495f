// From deki-fsm's JSON to a graph.

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <deque>

#include "canvas.hpp"
#include "flow_reader.hpp"

namespace lw::machine {
namespace {

using kit::Element;
using kit::ticked;

constexpr std::size_t most_group_hops = 32;

std::vector<std::string> names_in(const Element& list, std::string_view only_default) {
    if (!list) return {std::string(only_default)};
    std::vector<std::string> names;
    for (const Element& name : list.items()) names.push_back(name.required().text());
    return names;
}

std::string first_value(Variable::Type type, const Element& value) {
    if (type == Variable::Type::text) return value.text();
    if (type == Variable::Type::number) return Payload(value.number()).text();
    // To deki a truth is a float.
    return Payload(value.is<double>() ? value.number() != 0 : value.truth()).text();
}

class GraphReader {
public:
    explicit GraphReader(const stock::MachineOptions& options) : options_(options) {}

    Graph read(const Element& root) {
        if (root["type"].text() != "FsmGraph")
            root["type"].refuse("this is not a state machine: expected `FsmGraph`");
        graph_.file = root.file();
        graph_.digest = XXH64(root.file().text().data(), root.file().text().size(), 0);
        const Level& top = levels_.emplace_back(Level{Canvas(root)});
        for (const Canvas::Node& node : top.canvas.nodes) {
            if (node.type == "FsmVariables") add_variables(node.element);
        }
        // Groups add to it meanwhile.
        for (std::size_t done = 0; done != levels_.size();) add_nodes(levels_[done++]);
        for (const Level& level : levels_) add_transitions(level);

        for (const auto& [type, name] :
             {std::pair("FsmAwake", "awake"), {"FsmStart", "start"}, {"FsmUpdate", "update"}}) {
            const Canvas::Node* entry = top.canvas.only(type);
            if (entry != nullptr && entry->next(0))
                graph_.tracks.push_back({name, state_behind(top, *entry, 0)});
        }
        if (graph_.tracks.empty()) {
            root["nodes"].refuse("there is nothing to run",
                                 "wire Awake, Start or Update to a state");
        }
        number_places_and_spawns();
        return std::move(graph_);
    }

private:
    /// The root, or the inside of a group.
    struct Level {
        Canvas canvas;
        const Level* outer = nullptr;
        const Canvas::Node* group_node = nullptr;
        std::optional<std::size_t> group = {};
        std::vector<std::string> exits = {};
        // By the place of the node.
        std::map<std::size_t, std::size_t> states = {};
        std::map<std::size_t, const Level*> insides = {};
    };

    void number_places_and_spawns() {
        graph_.places = graph_.states.size();
        for (State& state : graph_.states) {
            for (Step& step : state.steps) {
                step.place = std::exchange(graph_.places, graph_.places + 2);
                const std::string& name = step.action->spawned_name;
                if (!name.empty())
                    graph_.spawned_numbers.try_emplace(name, graph_.spawned_numbers.size());
            }
        }
    }

    void add_variables(const Element& node) {
        for (const Element& child : node["children"].items()) {
            if (!child["enabled"].truth(true)) continue;
            const auto type = static_cast<Variable::Type>(
                child["type"].choice(variable_types, "a kind of variable"));
            const Element name = child["values"]["name"];
            const Element value = child["values"]["value"];
            if (name.text().empty()) name.refuse("a variable needs a name");
            if (!graph_.variable_numbers.emplace(name.text(), graph_.variables.size()).second)
                name.refuse(fmt::format("there is a variable {} already", ticked(name.text())));
            const std::string first = first_value(type, value);
            const bool is_taken = std::ranges::count(own_channels, name.text()) != 0;
            graph_.variables.push_back(
                {name.text(), (is_taken ? "variable:" : "") + name.text(), type, first});
        }
    }

    void add_nodes(Level& level) {
        for (std::size_t at = 0; at < level.canvas.nodes.size(); ++at) {
            const Canvas::Node& node = level.canvas.nodes[at];
            const auto type = static_cast<NodeType>(
                node.element["type"].choice(node_types, "a node of a machine's flow"));
            const bool is_in_group = level.outer != nullptr;
            if (is_in_group ? type < NodeType::state : type > NodeType::group) {
                node.element["type"].refuse(is_in_group ? "this belongs on the root canvas"
                                                        : "this belongs inside a group");
            }
            if (type == NodeType::state) {
                level.states[at] = graph_.states.size();
                add_state(node, level);
            } else if (type == NodeType::group) {
                level.insides[at] = &add_group(node, level);
            } else {
                node.expect_pins(type == NodeType::variables || type == NodeType::group_exit ? 0
                                                                                             : 1);
            }
        }
    }

    void add_state(const Canvas::Node& node, const Level& level) {
        State state{.name = node.element["values"]["name"].text(),
                    .id = node.id,
                    .spot = node.element.spot(),
                    .group = level.group};
        may_finish_.push_back(read_flow(node.element, options_, graph_, state));
        graph_.states.push_back(std::move(state));
    }

    const Level& add_group(const Canvas::Node& node, const Level& outer) {
        const Element values = node.element["values"];
        graph_.groups.push_back({values["name"].text(), outer.group});
        const Level& inside =
            levels_.emplace_back(Level{Canvas(node.element["graph"]), &outer, &node,
                                       graph_.groups.size() - 1, names_in(values["exits"], "out")});
        node.expect_pins(inside.exits.size());
        return inside;
    }

    void add_transitions(const Level& level) {
        for (const auto& [at, number] : level.states) {
            const Canvas::Node& node = level.canvas.nodes[at];
            State& state = graph_.states[number];
            const std::vector<std::string> events =
                names_in(node.element["values"]["transitions"], finished);
            node.expect_pins(events.size());
            for (std::size_t pin = 0; pin < events.size(); ++pin) {
                // Every new state has this one, and one that never finishes has no use for it.
                if (!node.next(pin) && events[pin] == finished && !may_finish_[number]) continue;
                if (!node.next(pin)) {
                    node.element["values"]["transitions"].refuse(
                        fmt::format("the transition {} of {} is not wired", ticked(events[pin]),
                                    ticked(state.name)),
                        "a state that is not to be left has an empty list of transitions");
                }
                state.transitions.push_back({events[pin], state_behind(level, node, pin)});
            }
            state.has_work = state.first_step != none || graph_.follow(number, finished) != none;
        }
    }

    /// Into and out of groups, from a pin that is wired.
    static std::size_t state_behind(const Level& start, const Canvas::Node& first,
                                    std::size_t pin) {
        const Level* level = &start;
        const Canvas::Node* from = &first;
        for (std::size_t hops = 0; hops <= most_group_hops; ++hops) {
            const auto& [link, to] = from->links.at(static_cast<std::uint32_t>(pin));
            const Canvas::Node& node = level->canvas.nodes[to];
            if (level->states.contains(to)) return level->states.at(to);
            if (level->insides.contains(to)) {
                level = level->insides.at(to);
                from = level->canvas.only("FsmGroupIn");
                pin = 0;
                if (from == nullptr || !from->next(0))
                    node.element.refuse("this group has nothing wired to its `FsmGroupIn`");
            } else if (node.type == "FsmGroupExit") {
                const Element name = node.element["values"]["name"];
                pin = std::ranges::find(level->exits, name.text("out")) - level->exits.begin();
                from = level->group_node;
                if (pin == level->exits.size())
                    name.refuse("its group has no exit " + ticked(name.text("out")));
                if (!from->next(pin)) {
                    from->element["values"]["exits"].refuse(
                        fmt::format("the exit {} is not wired", ticked(name.text("out"))));
                }
                level = level->outer;
            } else {
                link["to"].refuse("this must be a state, a group or a group's exit, but is " +
                                  ticked(node.type));
            }
        }
        first.element.refuse(fmt::format(
            "from here a link passes more than {} borders of groups, and reaches no state",
            most_group_hops));
    }

    const stock::MachineOptions& options_;
    Graph graph_;
    std::deque<Level> levels_;
    std::vector<bool> may_finish_;  ///< For each state.
};

}  // namespace

std::shared_ptr<const Graph> read_graph(const DataFile& file, const stock::MachineOptions& options,
                                        std::vector<Diagnostic>& diagnostics) {
    auto graph = Element::read_file(
        file, diagnostics, [&](const Element& root) { return GraphReader(options).read(root); });
    return graph ? std::make_shared<const Graph>(*std::move(graph)) : nullptr;
}

}  // namespace lw::machine
