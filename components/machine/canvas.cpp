#include "canvas.hpp"

#include <fmt/format.h>

namespace lw::machine {

using kit::Element;

std::optional<std::size_t> Canvas::Node::next(std::size_t pin) const {
    const auto found = links.find(static_cast<std::uint32_t>(pin));
    return found != links.end() ? std::optional(found->second.second) : std::nullopt;
}

void Canvas::Node::expect_pins(std::size_t count) const {
    if (links.empty() || links.rbegin()->first < count) return;
    links.rbegin()->second.first["fromPin"].refuse(fmt::format(
        "the node {} has no pin {}: it has {}, counted from 0", id, links.rbegin()->first, count));
}

Canvas::Canvas(const Element& graph) {
    std::map<std::uint32_t, std::size_t> places;
    for (const Element& node : graph["nodes"].items()) {
        const std::uint32_t id = node["id"].required().whole();
        if (!places.emplace(id, nodes.size()).second)
            node["id"].refuse(fmt::format("there is a node {} already", id));
        nodes.push_back({node, id, node["type"].required().text()});
    }
    const auto place_of = [&](const Element& id) {
        const auto found = places.find(id.required().whole());
        if (found == places.end())
            id.refuse(fmt::format("there is no node {} on this canvas", id.whole()));
        return found->second;
    };
    for (const Element& link : graph["links"].items()) {
        Node& from = nodes[place_of(link["from"])];
        if (link["toPin"].whole() != 0) link["toPin"].refuse("a node has only the input pin 0");
        if (!from.links.try_emplace(link["fromPin"].whole(), link, place_of(link["to"])).second)
            link.refuse(fmt::format("another link starts from this pin of the node {}", from.id));
    }
}

const Canvas::Node* Canvas::only(std::string_view type) const {
    const Node* found = nullptr;
    for (const Node& node : nodes) {
        if (node.type != type) continue;
        if (found != nullptr)
            node.element.refuse(fmt::format("there is an `{}` here already", type));
        found = &node;
    }
    return found;
}

}  // namespace lw::machine
