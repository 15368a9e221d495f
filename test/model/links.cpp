// The naive interpreter's links, and what becomes of them when a component comes back.

#include <algorithm>
#include <utility>

#include "interpreter.hpp"

namespace lw::test::model {

void Interpreter::link(Node& node) {
    const auto& [component, channel] = node.sides;
    node.link.reset();
    if (!component || !channel) return;
    if (component->empty() || channel->empty()) {
        ++met_[Rule::empty_side];
        return;
    }
    const auto named = names_.find(*component);
    if (named == names_.end() || !components_.at(named->second).is_alive) return;
    node.link = {named->second, *channel};
    node.life = components_.at(named->second).life;
}

void Interpreter::link_silently(Node& source) {
    link(source);
    source.value.reset();
    if (!source.link || !is_state(*source.link) || catch_up_is_waiting(*source.link)) return;
    const std::string& state = components_.at(source.link->first).states.at(source.link->second);
    queue_.push_back({Event::Kind::catch_up, {{*source.link, state}}, starting_level_});
}

bool Interpreter::is_linked(const Node& node) const {
    if (!node.link) return false;
    const Component& component = components_.at(node.link->first);
    return component.is_alive && component.life == node.life;
}

bool Interpreter::has_come_back(const Node& node) const {
    const auto named = names_.find(node.sides.first.value_or(""));
    return !is_linked(node) && named != names_.end() && components_.at(named->second).is_alive;
}

bool Interpreter::is_state(const Channel& output) const {
    return components_.at(output.first).states.contains(output.second);
}

bool Interpreter::catch_up_is_waiting(const Channel& output) const {
    return std::ranges::any_of(queue_, [&](const Event& queued) {
        return queued.kind == Event::Kind::catch_up && queued.emissions[0].first == output;
    });
}

bool Interpreter::stands(const Node& node, std::set<const Node*>& seen) const {
    if (!seen.insert(&node).second) return true;
    if (node.is_source) {
        if (!node.link || !is_state(*node.link)) return false;
        if (!is_linked(node)) return node.is_named;
        return node.value || !catch_up_is_waiting(*node.link);
    }
    static const std::set<std::string> pulses{"[", "on", "when", "rise", "delay"};
    return !pulses.contains(node.term.op) &&
           std::ranges::all_of(node.operands, [&](const Node* in) { return stands(*in, seen); });
}

bool Interpreter::tells_how_things_stand(const Node& pipe) const {
    std::set<const Node*> seen;
    return pipe.operands[2]->value && stands(*pipe.operands[2], seen) &&
           stands(*pipe.operands[0], seen);
}

std::vector<Interpreter::Node*> Interpreter::all_nodes() {
    std::vector<Node*> all;
    for (auto& nodes : scripts_) {
        for (Node& node : nodes) all.push_back(&node);
    }
    return all;
}

/// First come the sources that name a newcomer, then its other names, and last its ID in payloads.
void Interpreter::link_arrivals(int level) {
    std::vector<Node*> named;
    std::vector<Node*> returned;
    for (Node* node : all_nodes()) {
        const bool is_link = node->is_source || node->term.op == "<-";
        if (is_link && !node->is_named && has_come_back(*node)) returned.push_back(node);
        const Term& name = is_link && node->is_named ? node->operands[0]->term : node->term;
        if (node->level != level && is_link == node->is_named && name.op == "@" &&
            components_.at(name.text).level == level) {
            named.push_back(node);
        }
    }
    std::ranges::stable_partition(named, &Node::is_source);
    std::set<const Node*> caught_up;
    for (Node* node : named) link_name(*node, caught_up);
    for (Node* node : returned) {
        if (has_come_back(*node)) {
            node->is_source ? link_silently(*node) : link(*node);
            if (node->link) ++met_[Rule::id_returns];
        }
        if (!node->is_source) catch_up(*node, caught_up);
    }
}

void Interpreter::link_name(Node& node, std::set<const Node*>& caught_up) {
    ++met_[Rule::name_returns];
    Node& name = node.is_named ? *node.operands[0] : node;
    const std::string& id = ids_.at(name.term.text);
    if (node.is_source) {
        node.sides = {name.value = id, node.operands[1]->value};
        return link_silently(node);
    }
    std::vector<Node*> bound_before;
    for (Node* reader : name.readers) {
        if (reader->term.op == "<-" && reader->is_ready && reader->operands[0] == &name &&
            std::ranges::count(reader->operands, &name) == 1) {
            bound_before.push_back(reader);
        }
    }
    wave({.kind = Event::Kind::constant,
          .starting_level = starting_level_,
          .origin = &name,
          .payload = id});
    for (Node* pipe : bound_before) catch_up(*pipe, caught_up);
}

void Interpreter::catch_up(Node& pipe, std::set<const Node*>& caught_up) {
    if (!is_linked(pipe) || !caught_up.insert(&pipe).second || !tells_how_things_stand(pipe))
        return;
    begin_wave();
    deliver(pipe, *pipe.operands[2]->value);
}

}  // namespace lw::test::model
