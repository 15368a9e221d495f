#pragma once

#include <list>
#include <memory>

#include "connection.hpp"
#include "freed_nodes.hpp"
#include "node_types.hpp"

namespace lw::godot {

/// A node that is a component. It is that component's object.
struct Wired : std::enable_shared_from_this<Wired> {
    Variant node;
    std::string name;
    const NodeType* type = nullptr;
    lw_component component = {};
    std::list<Connection> signals;
    /// The properties that the level has set, as they were before it did.
    std::map<std::string, Variant> originals;
    /// The properties in the save that is being restored.
    std::map<std::string, std::string> saved;
};

/// A value on its way into the scene.
struct Payload {
    std::string text = {};
    lw_component component = {};

    [[nodiscard]] lw_value value() const {
        return component.id != 0 ? lw_id(component) : lw_text(text.c_str());
    }
};

/// Keeps a component for each node under a root, and plays the nodes' signals.
class Nodes {
public:
    /// `owner` is held while a signal is played, since a handler may free the level's node.
    Nodes(lw_scene scene, std::weak_ptr<void> owner);

    /// Takes the nodes that are there, and from then on those that come.
    void follow(const Variant& root);
    void let_go();

    /// It names nothing if the node is out of the level's reach.
    lw_component component_of(const Variant& node);
    /// Null if the component is no node.
    [[nodiscard]] Variant node_of(lw_component component) const;
    [[nodiscard]] Variant node_named(const std::string& name) const;
    /// It is "" if the node is no component.
    [[nodiscard]] std::string name_of(const Variant& node) const;
    Payload payload_of(const Variant& value);

    [[nodiscard]] FreedNodes& freed() { return freed_; }
    /// Restores the scene, and then the nodes. The level hears nothing of what they do meanwhile.
    bool restore(const std::string& save);

private:
    struct Emission {
        lw_component component;
        lw_output output;
        Payload payload;
    };
    using Wave = std::vector<Emission>;

    Connection::Handler held(Connection::Handler handler);
    void free_again();
    void visit(const Variant& node);
    void welcome(const Variant& node);
    void attach(const Variant& node, const std::string& name);
    void detach(ObjectId node);
    void hear(ObjectId node, const std::vector<NodeType::Output>& outputs, Arguments arguments);
    void play(const Wave& wave);
    void play_waiting();

    lw_scene scene_;
    std::weak_ptr<void> owner_;
    NodeTypes types_;
    FreedNodes freed_;
    Variant root_;
    std::list<Connection> tree_signals_;
    std::map<ObjectId, Connection> unready_;
    std::map<ObjectId, std::shared_ptr<Wired>> wired_;
    std::map<std::uint64_t, ObjectId> by_component_;
    Wired* attaching_ = nullptr;
    bool is_restoring_ = false;
    std::vector<Wave> waiting_;
    std::int64_t begun_physics_frame_ = 0;
};

}  // namespace lw::godot
