#include "diagram.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "outline.hpp"

namespace lw::cli {
namespace {

using Role = Trace::Node::Role;
constexpr std::size_t none = Wiring::none;

bool is_within(const Wiring& wiring, std::size_t box, std::size_t outer) {
    while (box != none && box != outer) box = wiring.boxes[box].instance;
    return box != none;
}

std::vector<bool> nodes_around(const Wiring& wiring, std::size_t centre) {
    std::vector<bool> is_near(wiring.nodes.size());
    for (std::size_t at = 0; at < is_near.size(); ++at) {
        const Wiring::Node& node = wiring.nodes[at];
        is_near[at] = is_within(wiring, node.instance, centre) ||
                      std::ranges::any_of(
                          node.inputs, [&](std::size_t input) -> bool { return is_near[input]; }) ||
                      std::ranges::any_of(node.links, [&](Wiring::Port port) {
                          return is_within(wiring, port.first, centre);
                      });
    }
    for (std::size_t at = is_near.size(); at-- > 0;) {
        for (const std::size_t input : wiring.nodes[at].inputs)
            is_near[input] = is_near[input] || is_near[at];
    }
    return is_near;
}

bool is_literal(const Wiring::Node& node) {
    return node.role == Role::constant && node.variable.empty();
}

/// Such as `on(·, "low")`.
std::string text_of(const Wiring& wiring, const Wiring::Node& node) {
    if (node.inputs.empty() || (node.role == Role::pipe && node.inputs.size() == 1))
        return node.sign;
    std::vector<std::string> parts;
    parts.reserve(node.inputs.size());
    for (const std::size_t input : node.inputs)
        parts.push_back(is_literal(wiring.nodes[input]) ? wiring.nodes[input].sign : "·");
    if (node.role == Role::pipe) return fmt::format("{}::{} <- {}", parts[0], parts[1], parts[2]);
    if (node.sign == "?") return fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]);
    if (node.sign == "[") return '[' + parts[0] + ']';
    if (parts.size() == 1 && (node.sign == "{" || node.sign == "<")) return '{' + parts[0] + '}';
    if (std::ranges::count(parts, "·") == std::ssize(parts) && node.sign != ".") return node.sign;
    if (node.expression.starts_with(node.sign + '('))
        return fmt::format("{}({})", node.sign, fmt::join(parts, ", "));
    if (parts.size() == 1) return node.sign + ' ' + parts[0];
    return fmt::format(fmt::runtime(node.sign == "." ? "({}){}{}" : "{} {} {}"), parts[0],
                       node.sign, parts[1]);
}

class Drafter {
public:
    explicit Drafter(const Wiring& wiring)
        : wiring_(wiring), used_(wiring.boxes.size()), is_shown_(wiring.boxes.size()) {}

    void add_node(std::size_t number) {
        const Wiring::Node& node = wiring_.nodes[number];
        const bool is_pipe = node.role == Role::pipe;
        out_.pipes += is_pipe ? 1 : 0;
        if (is_pipe && node.inputs.size() == 1) {
            const Wiring::Node& payload = wiring_.nodes[node.inputs[0]];
            if (is_literal(payload)) out_.pills.push_back({node.inputs[0], payload.sign});
            if (!node.is_plain_link()) out_.pills.push_back({number, node.sign});
            out_.lines.push_back({end_of(node.inputs[0]), end_of(number), number});
        } else if (!is_literal(node) && !node.is_plain_link()) {
            out_.pills.push_back({number, text_of(wiring_, node)});
            for (const std::size_t input : node.inputs) {
                if (!is_literal(wiring_.nodes[input]))
                    out_.lines.push_back({end_of(input), {number}, input});
            }
        }
        show(node.instance);
        if (node.is_plain_link()) return;
        for (const Wiring::Port& port : node.links) {
            const Diagram::End pill{number};
            out_.lines.push_back(
                {is_pipe ? pill : use(port), is_pipe ? use(port) : pill, number, true});
        }
    }

    /// With all the channels that have been used, by the engine too.
    void add_box(std::size_t box) {
        show(box);
        for (std::size_t at = 0; at < wiring_.boxes[box].channels.size(); ++at) use({box, at});
    }

    Diagram finish(bool may_show_unwired) {
        // A few tell of a missing wire. Many are scenery.
        constexpr std::size_t few = 24;
        const auto unwired = static_cast<std::size_t>(std::ranges::count(is_shown_, false));
        out_.unwired = may_show_unwired && unwired > few ? unwired : 0;
        for (std::size_t box = 0; box < used_.size(); ++box) {
            if (!is_shown_[box] && (!may_show_unwired || unwired > few)) continue;
            Diagram::Card card{box, {used_[box].begin(), used_[box].end()}};
            std::ranges::stable_partition(card.channels, [&](std::size_t at) {
                return wiring_.boxes[box].channels[at].is_input;
            });
            out_.cards.push_back(std::move(card));
        }
        return std::move(out_);
    }

private:
    void show(std::size_t box) {
        for (; box != none && !is_shown_[box]; box = wiring_.boxes[box].instance)
            is_shown_[box] = true;
    }

    Diagram::End use(Wiring::Port port) {
        show(port.first);
        used_[port.first].insert(port.second);
        return {none, port};
    }

    Diagram::End end_of(std::size_t number) {
        const Wiring::Node& node = wiring_.nodes[number];
        return node.is_plain_link() ? use(*node.links.begin()) : Diagram::End{number};
    }

    const Wiring& wiring_;
    Diagram out_;
    std::vector<std::set<std::size_t>> used_;
    std::vector<bool> is_shown_;
};

void measure(const Wiring& wiring, Diagram& diagram) {
    const std::size_t boxes = wiring.boxes.size();
    Outline outline(boxes + wiring.nodes.size());
    std::vector<bool> has_line(boxes + wiring.nodes.size());
    const auto vertex_of = [&](const Diagram::End& end) {
        return end.node == none ? end.port.first : boxes + end.node;
    };
    for (const Diagram::Line& line : diagram.lines) {
        outline.connect(vertex_of(line.from), vertex_of(line.to));
        has_line[vertex_of(line.from)] = has_line[vertex_of(line.to)] = true;
    }
    std::vector<std::size_t> vertices;
    const auto add = [&](std::size_t vertex, std::size_t instance) {
        vertices.push_back(vertex);
        if (instance != none) outline.group(vertex, instance);
    };
    for (const Diagram::Pill& pill : diagram.pills)
        add(boxes + pill.node, wiring.nodes[pill.node].instance);
    for (Diagram::Card& card : diagram.cards) {
        const Wiring::Box& box = wiring.boxes[card.box];
        card.is_alone = !has_line[card.box] && !box.is_instance && box.instance == none;
        if (!card.is_alone) add(card.box, box.instance);
    }
    diagram.complexity.lines = diagram.lines.size();
    diagram.complexity.pieces = std::ranges::count_if(
        vertices, [&](std::size_t vertex) { return outline.piece_of(vertex) == vertex; });
    diagram.complexity.columns_passed = outline.columns_passed();
}

}  // namespace

Diagram diagram_of(const Wiring& wiring, std::size_t around) {
    Drafter drafter(wiring);
    const std::vector<bool> is_drawn =
        around == none ? std::vector(wiring.nodes.size(), true) : nodes_around(wiring, around);
    for (std::size_t node = 0; node < is_drawn.size(); ++node) {
        if (is_drawn[node]) drafter.add_node(node);
    }
    for (std::size_t box = 0; box < wiring.boxes.size(); ++box) {
        if (around == none ? !wiring.boxes[box].channels.empty() : is_within(wiring, box, around))
            drafter.add_box(box);
    }
    Diagram diagram = drafter.finish(around == none);
    measure(wiring, diagram);
    return diagram;
}

}  // namespace lw::cli
