#include "feeds.hpp"

#include <algorithm>

namespace lw::detail {
namespace {

/// A group keeps the inputs that it declares, and passes the others on to its members.
bool is_passed_on(const Components& components, ComponentIndex group, const std::string& input) {
    return components.type(group).declared_input(components.texts().find(input)) == nullptr;
}

/// The component, its groups, and theirs.
std::set<ComponentIndex> with_groups(const Components& components, ComponentIndex component) {
    const World& world = components.world();
    std::set<ComponentIndex> found{component};
    for (std::vector<ComponentIndex> unseen{component}; !unseen.empty();) {
        const std::uint32_t memberships = components.row(unseen.back()).groups;
        unseen.pop_back();
        GroupsOfMember::for_each(world.memberships, memberships, [&](std::uint32_t row) {
            const Membership& membership = world.memberships[row];
            if (!membership.has_left && found.insert(membership.group).second)
                unseen.push_back(membership.group);
        });
    }
    return found;
}

}  // namespace

std::vector<NodeRef> pipes_into(const Scripts& scripts, ComponentIndex component) {
    const Components& components = scripts.components();
    const World& world = components.world();
    std::vector<NodeRef> found;
    for (const ComponentIndex target : with_groups(components, component)) {
        const auto consider = [&](NodeRef node) {
            if (!node.plan().is_pipe() || node.target() != target) return;
            if (target == component || is_passed_on(components, target, channel_of(node)))
                found.push_back(node);
        };
        for (const Symbol key : {components.row(target).name, components.row(target).id_symbol}) {
            Links::for_each(world.links, world.names.or_none(key).links,
                            [&](LinkIndex link) { scripts.for_each_node_of(link, consider); });
        }
    }
    std::ranges::sort(found, {}, &NodeRef::order);
    return found;
}

std::vector<NodeRef> pipes_into(const Scripts& scripts, ComponentIndex component,
                                const std::string& channel) {
    std::vector<NodeRef> found = pipes_into(scripts, component);
    std::erase_if(found, [&](NodeRef pipe) { return channel_of(pipe) != channel; });
    return found;
}

std::vector<NodeRef> nodes_before(const Scripts& scripts, ComponentIndex component,
                                  const std::string& channel) {
    std::vector<NodeRef> found = pipes_into(scripts, component, channel);
    std::set<CellIndex> seen;
    for (std::size_t at = 0; at < found.size(); ++at) {
        const NodeRef node = found[at];
        for (std::size_t i = 0; i < node.plan().arity; ++i) {
            if (seen.insert(node.input(i).cell).second) found.push_back(node.input(i));
        }
    }
    return found;
}

OutputIndex output_read_by(NodeRef node) {
    const Node::Kind kind = node.plan().kind;
    const bool is_source = kind == Node::Kind::named_source || kind == Node::Kind::computed_source;
    return is_source ? node.output() : 0;
}

bool mirrors_input(const Components& components, ComponentIndex component,
                   const std::string& output) {
    const ChannelSet& type = components.type(component);
    return type.ports || (type.is_replayable && type.type_name == "entity" &&
                          type.declared_output(components.texts().find(output)) == nullptr);
}

std::set<std::string> inputs_behind(const History& history, const Scripts& scripts,
                                    ComponentIndex component, const std::string& output) {
    const Components& components = scripts.components();
    if (!components.type(component).is_replayable) return {};
    std::set<std::string> inputs;
    for (const NodeRef pipe : pipes_into(scripts, component)) inputs.insert(channel_of(pipe));
    for (std::string& input : history.channels_of(components.handle(component), Direction::input))
        inputs.insert(std::move(input));
    const bool is_mirror = mirrors_input(components, component, output);
    const bool is_group = components.type(component).is_group;
    std::erase_if(inputs, [&](const std::string& input) {
        return is_mirror ? input != output : is_group && is_passed_on(components, component, input);
    });
    return inputs;
}

}  // namespace lw::detail
