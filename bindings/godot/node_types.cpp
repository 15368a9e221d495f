#include "node_types.hpp"

#include <set>

namespace lw::godot {
namespace {

void refuse_to_make(lw_call* call) {
    lw_fail(call->scene, "a level cannot make a node; add it to the scene in Godot");
}

}  // namespace

const NodeType& NodeTypes::of(const Variant& node) {
    const std::pair key(node.ask("get_class").text(), node.ask("get_script").id());
    const auto found = types_.find(key);
    return (found != types_.end() ? found : types_.emplace(key, define(node)).first)->second;
}

NodeType NodeTypes::define(const Variant& node) {
    // Saves hold this name, so it has to be the same in the next run.
    std::string name = node.ask("get_class").text();
    if (const Variant script = node.ask("get_script"); script.id() != 0) {
        name += " " + script.get("resource_path").text();
        scripts_.push_back(script);
    }
    if (const int uses = ++uses_of_name_[name]; uses > 1) name += " " + std::to_string(uses);

    NodeType type{lw_define_type(scene_, name.c_str(), nullptr), members_of(node)};
    lw_set_hook(scene_, type.handle, LW_MAKE, refuse_to_make, nullptr);
    lw_set_hook(scene_, type.handle, LW_SAVE, handlers_.save, handlers_.user);
    lw_set_hook(scene_, type.handle, LW_RESTORE, handlers_.restore, handlers_.user);
    declare_inputs(type);
    declare_outputs(type);
    return type;
}

void NodeTypes::declare_inputs(const NodeType& type) const {
    for (const auto& [name, input] : type.members.inputs) {
        lw_declare_input(scene_, type.handle, name.c_str(),
                         input.takes_node() ? LW_COMPONENT : LW_ANY, handlers_.input,
                         handlers_.user, nullptr);
        // A reload must not call `add_gold` again because its amount has been tuned.
        if (!input.is_property && !name.starts_with("set_"))
            lw_declare_cumulative(scene_, type.handle, name.c_str());
    }
}

void NodeTypes::declare_outputs(NodeType& type) const {
    std::set<std::string> taken;
    const auto declare = [&](const std::string& signal, const std::string& name,
                             std::size_t argument) {
        if (!taken.insert(name).second) return;
        type.outputs[signal].push_back(
            {lw_declare_event(scene_, type.handle, name.c_str(), LW_ANY, nullptr), argument});
    };
    for (const auto& entry : type.members.signals) declare(entry.first, entry.first, 0);
    for (const auto& [name, signal] : type.members.signals) {
        if (signal.arguments.size() < 2) continue;
        for (std::size_t at = 0; at < signal.arguments.size(); ++at)
            declare(name, name + '_' + signal.arguments[at], at);
    }
}

}  // namespace lw::godot
