#include "saved_properties.hpp"

#include <set>

#include "payloads.hpp"

namespace lw::godot {
namespace {

const Input* property_of(const Wired& wired, std::string_view name) {
    const auto found = wired.type->members.inputs.find(name);
    const bool is_there = found != wired.type->members.inputs.end() && found->second.is_property;
    return is_there ? &found->second : nullptr;
}

/// A node is saved by its name.
std::optional<std::string> saved_text(const Nodes& nodes, const Variant& value) {
    if (value.type() == GDEXTENSION_VARIANT_TYPE_OBJECT) return nodes.name_of(value);
    return to_payload(value);
}

/// Only payloads are read, so no save can make an object or reach what a level cannot.
std::optional<Variant> restored_value(const Nodes& nodes, const Input& property,
                                      const Variant& current, const std::string& text) {
    if (property.takes_node()) return nodes.node_named(text);
    const Type declared = property.parameters.front().type;
    const auto value =
        from_payload(text, declared != GDEXTENSION_VARIANT_TYPE_NIL ? declared : current.type());
    return value ? value : from_payload(text, declared);
}

}  // namespace

void save_properties(lw_call* call) {
    const Wired& wired = *static_cast<Wired*>(call->object);
    const Nodes& nodes = *static_cast<Nodes*>(call->user);
    std::set<std::string> names;
    for (const auto& entry : wired.originals) names.insert(entry.first);
    for (const Variant& name : wired.node.get("LEVELWIRE_SAVED").items()) names.insert(name.text());
    for (const std::string& name : names) {
        if (property_of(wired, name) == nullptr) {
            const std::string fault = "`LEVELWIRE_SAVED` of `" + wired.name + "` has `" + name +
                                      "`, which is no property that a level can set";
            lw_fail(call->scene, fault.c_str());
        } else if (const auto text = saved_text(nodes, wired.node.get(name))) {
            lw_put(call->scene, "property", lw_text(name.c_str()));
            lw_put(call->scene, "value", lw_text(text->c_str()));
        }
    }
}

void read_saved_properties(lw_call* call) {
    Wired& wired = *static_cast<Wired*>(call->object);
    lw_value read{};
    for (std::size_t at = 0; lw_get(call->scene, "property", at, LW_TEXT, &read); ++at) {
        const std::string name = read.text;
        if (lw_get(call->scene, "value", at, LW_TEXT, &read)) wired.saved[name] = read.text;
    }
}

void restore_properties(Wired& wired, const Nodes& nodes) {
    std::map<std::string, Variant> changes;
    for (const auto& [name, original] : wired.originals) {
        // The level had not touched it yet when this was saved.
        if (!wired.saved.contains(name) && saved_text(nodes, wired.node.get(name)))
            changes.emplace(name, original);
    }
    for (const auto& [name, text] : wired.saved) {
        const Input* property = property_of(wired, name);
        if (property == nullptr) continue;
        const Variant current = wired.node.get(name);
        wired.originals.try_emplace(name, current);
        if (const auto value = restored_value(nodes, *property, current, text))
            changes.emplace(name, *value);
    }
    for (const auto& [name, value] : changes) {
        if (saved_text(nodes, wired.node.get(name)) != saved_text(nodes, value))
            static_cast<void>(wired.node.set(name, value));
    }
}

}  // namespace lw::godot
