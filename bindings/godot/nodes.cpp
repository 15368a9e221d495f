#include "nodes.hpp"

#include <thread>
#include <utility>

#include "inputs.hpp"
#include "log.hpp"
#include "node_names.hpp"
#include "payloads.hpp"
#include "saved_properties.hpp"

namespace lw::godot {
namespace {

std::int64_t physics_frame() {
    return Variant::singleton("Engine").ask("get_physics_frames").integer();
}

}  // namespace

Nodes::Nodes(lw_scene scene, std::weak_ptr<void> owner)
    : scene_(scene),
      owner_(std::move(owner)),
      types_(scene, {deliver, save_properties, read_saved_properties, this}),
      freed_(scene) {
    // Payloads that have waited for a node reach it before `lw_attach` returns, and it may answer.
    const auto note_component = [](lw_call* call) {
        Nodes& self = *static_cast<Nodes*>(call->user);
        if (Wired* wired = std::exchange(self.attaching_, nullptr)) {
            wired->component = call->self;
            self.by_component_[call->self.id] = wired->node.id();
        }
    };
    lw_on_spawn(scene, note_component, this);
}

void Nodes::follow(const Variant& root) {
    root_ = root;
    begun_physics_frame_ = physics_frame();
    const auto on = [&, tree = root.ask("get_tree")](const char* signal, auto handler) {
        tree_signals_.emplace_back(tree, signal, held(handler));
    };
    on("node_added", [this](Arguments given) { welcome(given[0]); });
    on("node_removed", [this](Arguments given) { detach(given[0].id()); });
    on("node_renamed", [this](Arguments given) { visit(given[0]); });
    on("physics_frame", [this](Arguments /*none*/) { play_waiting(); });
    visit(root);
}

void Nodes::let_go() {
    root_ = {};
    tree_signals_.clear();
    unready_.clear();
    waiting_.clear();
    while (!wired_.empty()) detach(wired_.begin()->first);
}

lw_component Nodes::component_of(const Variant& node) {
    if (!wired_.contains(node.id())) {
        if (const std::string name = name_in_level(node, root_); !name.empty()) attach(node, name);
    }
    const auto found = wired_.find(node.id());
    return found != wired_.end() ? found->second->component : lw_component();
}

Variant Nodes::node_of(lw_component component) const {
    const auto found = by_component_.find(component.id);
    return found != by_component_.end() ? Variant::of_object(found->second) : Variant();
}

Variant Nodes::node_named(const std::string& name) const {
    return node_of(lw_find(scene_, name.c_str()));
}

std::string Nodes::name_of(const Variant& node) const {
    const auto found = wired_.find(node.id());
    return found != wired_.end() ? found->second->name : "";
}

Payload Nodes::payload_of(const Variant& value) {
    if (value.type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return {to_payload(value).value_or("1")};
    return value.id() != 0 ? Payload{"1", component_of(value)} : Payload();
}

bool Nodes::restore(const std::string& save) {
    std::vector<std::shared_ptr<Wired>> all;
    all.reserve(wired_.size());
    for (const auto& entry : wired_) all.emplace_back(entry.second)->saved.clear();
    if (!lw_restore(scene_, save.c_str())) return false;
    waiting_.clear();
    is_restoring_ = true;
    for (const auto& wired : all) restore_properties(*wired, *this);
    is_restoring_ = false;
    free_again();
    return true;
}

// They are detached at once, since the level has heard of their going before.
void Nodes::free_again() {
    for (const std::string& name : freed_.names()) {
        const Variant node = node_named(name);
        detach(node.id());
        for (const Variant& inner : node.ask("find_children", "*", "", true, false).items())
            detach(inner.id());
        node.call("queue_free");
    }
}

Connection::Handler Nodes::held(Connection::Handler handler) {
    return [owner = owner_, thread = std::this_thread::get_id(),
            handler = std::move(handler)](Arguments arguments) {
        if (std::this_thread::get_id() != thread) {
            log_error("", "a level cannot hear a signal from another thread; defer the emission");
        } else if (const auto holding = owner.lock()) {
            handler(arguments);
        }
    };
}

void Nodes::visit(const Variant& node) {
    welcome(node);
    for (const Variant& child : node.ask("get_children", true).items()) visit(child);
}

void Nodes::welcome(const Variant& node) {
    const ObjectId id = node.id();
    const std::string name = name_in_level(node, root_);
    if (const auto known = wired_.find(id); known != wired_.end()) {
        if (known->second->name == name) return;
        detach(id);
    }
    // Bullets and their like cost nothing, until one is a payload.
    if (name.empty() || is_made_up(name)) return;
    if (node.ask("is_node_ready").truth()) return attach(node, name);
    // Its script cannot take a payload before its `_ready` has run.
    unready_.try_emplace(id, node, "ready", held([this, node](Arguments /*none*/) {
                             unready_.erase(node.id());
                             welcome(node);
                         }));
}

void Nodes::attach(const Variant& node, const std::string& name) {
    const ObjectId id = node.id();
    const auto wired = std::make_shared<Wired>();
    wired->node = node;
    wired->name = name;
    wired->type = &types_.of(node);
    for (const auto& [signal, outputs] : wired->type->outputs) {
        wired->signals.emplace_back(
            node, signal,
            held([this, id, &carried = outputs](Arguments given) { hear(id, carried, given); }));
    }
    wired_[id] = wired;
    freed_.forget(name);
    attaching_ = wired.get();
    lw_attach(scene_, wired->type->handle, name.c_str(), wired.get());
    attaching_ = nullptr;
    // Another component has the name, and the scene has said so.
    if (wired->component.id == 0) wired_.erase(id);
}

void Nodes::detach(ObjectId node) {
    unready_.erase(node);
    const auto entry = wired_.extract(node);
    if (entry.empty()) return;
    by_component_.erase(entry.mapped()->component.id);
    lw_destroy(scene_, entry.mapped()->component);
}

void Nodes::hear(ObjectId node, const std::vector<NodeType::Output>& outputs, Arguments arguments) {
    const auto found = wired_.find(node);
    if (found == wired_.end() || is_restoring_) return;
    const lw_component component = found->second->component;
    Wave wave;
    for (const auto& [output, argument] : outputs) {
        wave.push_back(
            {component, output,
             argument < arguments.size() ? payload_of(arguments[argument]) : Payload{"1"}});
    }
    // Physics reports its contacts just before a frame begins, and refuses changes meanwhile.
    if (physics_frame() != begun_physics_frame_ &&
        Variant::singleton("Engine").ask("is_in_physics_frame").truth()) {
        waiting_.push_back(std::move(wave));
    } else {
        play(wave);
    }
}

void Nodes::play(const Wave& wave) {
    const auto emit = [](lw_call* call) {
        for (const auto& [component, output, payload] : *static_cast<const Wave*>(call->user))
            lw_emit(call->scene, component, output, payload.value());
    };
    lw_emit_together(scene_, emit, const_cast<Wave*>(&wave));
}

void Nodes::play_waiting() {
    begun_physics_frame_ = physics_frame();
    for (const Wave& wave : std::exchange(waiting_, {})) play(wave);
}

}  // namespace lw::godot
