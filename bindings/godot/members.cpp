#include "members.hpp"

#include <algorithm>

#include "payloads.hpp"

namespace lw::godot {
namespace {

enum class Author { engine, script };

/// Their members run other code, rebuild the tree, or reach the network, the disk or the browser.
/// They give no inputs, though the classes that they extend or are extended by do.
constexpr auto closed_classes = std::to_array<std::string_view>(
    {"Node", "HTTPRequest", "FileDialog", "LinkButton", "InstancePlaceholder", "MultiplayerSpawner",
     "MultiplayerSynchronizer", "ResourcePreloader"});

bool is_private(std::string_view name) {
    return name.empty() || name.starts_with('_') || name.starts_with('@');
}

Parameter parameter_of(const Variant& info) {
    return {static_cast<Type>(info.at("type").integer()), info.at("class_name").text()};
}

bool is_node(const Parameter& parameter, Author author) {
    if (parameter.type != GDEXTENSION_VARIANT_TYPE_OBJECT) return false;
    const Variant classes = Variant::singleton("ClassDB");
    // A script's own class is known only to the script, which checks it in the call.
    if (!classes.ask("class_exists", parameter.class_name).truth()) return author == Author::script;
    return classes.ask("is_parent_class", parameter.class_name, "Node").truth();
}

bool is_text(const Parameter& parameter) {
    return parameter.type == GDEXTENSION_VARIANT_TYPE_STRING ||
           parameter.type == GDEXTENSION_VARIANT_TYPE_STRING_NAME;
}

std::optional<Input> input_for_property(const Variant& info, Author author) {
    // These are the inspector's headings, and what is read-only.
    constexpr std::int64_t unwanted_usage = 64 | 128 | 256 | 1 << 28;
    const Parameter parameter = parameter_of(info);
    if ((info.at("usage").integer() & unwanted_usage) != 0) return std::nullopt;
    if (form_of(parameter.type).empty() && !is_node(parameter, author)) return std::nullopt;
    return Input{.is_property = true, .parameters = {parameter}, .required = 1};
}

std::optional<Input> input_for_method(const Variant& info, Author author) {
    // These are constant, virtual, variadic and static.
    constexpr std::int64_t unwanted_flags = 4 | 8 | 16 | 32;
    if ((info.at("flags").integer() & unwanted_flags) != 0) return std::nullopt;
    // Godot allows these only while it draws the node.
    if (author == Author::engine && info.at("name").text().starts_with("draw_"))
        return std::nullopt;
    const std::vector<Variant> arguments = info.at("args").items();
    Input input{.required = arguments.size() - info.at("default_args").items().size()};
    for (const Variant& argument : arguments) {
        const Parameter parameter = parameter_of(argument);
        const bool is_first_node = input.parameters.empty() && is_node(parameter, author);
        if (is_first_node || !form_of(parameter.type).empty())
            input.parameters.push_back(parameter);
        if (form_of(parameter.type).empty()) break;
    }
    if (input.parameters.size() < input.required) return std::nullopt;
    // An event's payload is 1, and must not make `play` start a sound one second in.
    if (author == Author::engine && input.required == 0 && !input.parameters.empty() &&
        !is_text(input.parameters.front())) {
        input.parameters.clear();
    }
    return input;
}

/// What is there already stays, so a script's members and a subclass's come first.
void add_inputs(Members& members, const Variant& properties, const Variant& methods,
                Author author) {
    const auto add = [&](const Variant& list, auto input_for) {
        for (const Variant& info : list.items()) {
            const std::string name = info.at("name").text();
            if (is_private(name)) continue;
            if (const auto input = input_for(info, author)) members.inputs.emplace(name, *input);
        }
    };
    add(properties, input_for_property);
    add(methods, input_for_method);
}

void add_signals(Members& members, const Variant& list) {
    for (const Variant& info : list.items()) {
        Signal signal;
        for (const Variant& argument : info.at("args").items())
            signal.arguments.push_back(argument.at("name").text());
        if (const std::string name = info.at("name").text(); !is_private(name))
            members.signals.emplace(name, std::move(signal));
    }
}

}  // namespace

Members members_of(const Variant& node) {
    Members members;
    const Variant script = node.ask("get_script");
    add_inputs(members, script.ask("get_script_property_list"),
               script.ask("get_script_method_list"), Author::script);
    add_signals(members, script.ask("get_script_signal_list"));

    const Variant classes = Variant::singleton("ClassDB");
    for (std::string name = node.ask("get_class").text(); name != "Object";
         name = classes.ask("get_parent_class", name).text()) {
        if (name != "Node") add_signals(members, classes.ask("class_get_signal_list", name, true));
        if (std::ranges::count(closed_classes, name) != 0) continue;
        add_inputs(members, classes.ask("class_get_property_list", name, true),
                   classes.ask("class_get_method_list", name, true), Author::engine);
    }

    // This is all that a level needs of `Node` itself.
    members.signals.emplace("tree_exiting", Signal());
    members.inputs.emplace("queue_free", Input());
    members.inputs.emplace("process_mode", Input{true, {{GDEXTENSION_VARIANT_TYPE_INT}}, 1});
    return members;
}

}  // namespace lw::godot
