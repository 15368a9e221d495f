#include "wiring.hpp"

namespace lw::cli {

void Wiring::note(const Trace& trace, const Scene& scene) {
    if (trace.kind == Trace::Kind::component) return add_box(trace, scene);
    if (trace.kind == Trace::Kind::node) return add_node(trace);
    const auto port = port_of(trace);
    if (port && trace.kind == Trace::Kind::link) nodes[node_of(trace)].links.insert(*port);
}

void Wiring::add_box(const Trace& trace, const Scene& scene) {
    const std::string key = trace.name.empty() ? '\0' + trace.component.id().text() : trace.name;
    const auto [known, is_new] = by_name_.try_emplace(key, boxes.size());
    by_component_[trace.component] = known->second;
    if (!is_new) return;
    const std::size_t instance = box_of(scene.instance_of(trace.component));
    boxes.push_back({trace.name, trace.detail, trace.place, instance});
    if (instance != none) boxes[instance].is_instance = true;
}

void Wiring::add_node(const Trace& trace) {
    const Trace::Node& node = *trace.node;
    const std::size_t instance = box_of(node.instance);
    const auto [known, is_new] = by_place_.try_emplace(
        {instance, trace.place.file, trace.place.line, trace.place.column, node.expression},
        nodes.size());
    by_id_[node.id] = known->second;
    if (!is_new) return;
    nodes.push_back({node.role, node.sign, node.expression, node.variable, trace.place, instance});
    for (const std::uint64_t input : node.inputs) nodes.back().inputs.push_back(by_id_.at(input));
    if (instance != none) boxes[instance].is_instance = true;
}

std::size_t Wiring::node_of(const Trace& trace) const {
    const auto found = trace.node ? by_id_.find(trace.node->id) : by_id_.end();
    return found == by_id_.end() ? none : found->second;
}

std::size_t Wiring::box_of(Component component) const {
    const auto found = by_component_.find(component);
    return found == by_component_.end() ? none : found->second;
}

std::optional<Wiring::Port> Wiring::port_of(const Trace& trace) {
    const std::size_t box = box_of(trace.component);
    if (box == none || trace.channel.empty()) return std::nullopt;
    const bool is_input = trace.kind == Trace::Kind::delivery ||
                          (trace.node && trace.node->role == Trace::Node::Role::pipe);
    std::vector<Channel>& channels = boxes[box].channels;
    const auto [known, is_new] =
        channel_numbers_.try_emplace({box, is_input, trace.channel}, channels.size());
    if (is_new) channels.push_back({trace.channel, is_input});
    return Port{box, known->second};
}

}  // namespace lw::cli
