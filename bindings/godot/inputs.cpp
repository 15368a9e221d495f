#include "inputs.hpp"

#include "nodes.hpp"
#include "payloads.hpp"

namespace lw::godot {
namespace {

using Values = std::optional<std::vector<Variant>>;

Values refuse(const lw_call& call, const std::string& reason) {
    lw_warn(call.scene, ('`' + std::string(call.channel) + "` " + reason).c_str());
    return std::nullopt;
}

std::string quoted(std::string_view payload) {
    constexpr std::size_t longest = 60;
    return payload.size() <= longest ? '"' + std::string(payload) + '"' : "a long text";
}

Values node_argument(const lw_call& call, const Parameter& parameter) {
    if (call.value.component.id == 0) return std::vector<Variant>(1);
    const Variant node = static_cast<Nodes*>(call.user)->node_of(call.value.component);
    const bool is_engines =
        Variant::singleton("ClassDB").ask("class_exists", parameter.class_name).truth();
    if (node.id() != 0 && (!is_engines || node.ask("is_class", parameter.class_name).truth()))
        return std::vector{node};
    return refuse(call, "needs a node of the class " + parameter.class_name);
}

Values text_arguments(const lw_call& call, const Input& input) {
    std::vector<Variant> values;
    if (input.parameters.empty()) return values;
    const std::string_view payload(call.value.text, call.value.size);
    // Where one value will do, a `;` may be a part of it.
    const auto parts = input.required > 1 ? split(payload, ';') : std::vector{payload};
    if (parts.size() < input.required || parts.size() > input.parameters.size()) {
        return refuse(call, "needs " + std::to_string(input.required) +
                                " values with `;` between them, but got " + quoted(payload));
    }
    for (const std::string_view part : parts) {
        const Type type = input.parameters[values.size()].type;
        const auto value = from_payload(part, type);
        if (!value) {
            return refuse(call,
                          "needs " + std::string(form_of(type)) + ", but got " + quoted(part));
        }
        values.push_back(*value);
    }
    return values;
}

}  // namespace

void deliver(lw_call* call) {
    // The method may take its own node out of the tree.
    const auto wired = static_cast<Wired*>(call->object)->shared_from_this();
    const std::string_view name = call->channel;
    const Input& input = wired->type->members.inputs.find(name)->second;
    const Values values = input.takes_node() ? node_argument(*call, input.parameters.front())
                                             : text_arguments(*call, input);
    if (!values) return;

    if (name == "queue_free") static_cast<Nodes*>(call->user)->freed().note(wired->name);
    if (input.is_property && !wired->originals.contains(call->channel))
        wired->originals.emplace(name, wired->node.get(name));
    const bool is_taken = input.is_property ? wired->node.set(name, values->front())
                                            : wired->node.try_call(name, *values).has_value();
    if (!is_taken) refuse(*call, "does not take this payload, says Godot");
}

}  // namespace lw::godot
