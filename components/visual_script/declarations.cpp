#include "declarations.hpp"

#include <algorithm>

namespace lw::vscript {
namespace {

const Parameters no_parameters;

std::optional<Kind> kind_among(const Parameters& parameters, std::string_view name) {
    const auto found = std::ranges::find(parameters, name, &VisualScript::Parameter::name);
    return found == parameters.end() ? std::nullopt : std::optional(found->kind);
}

}  // namespace

std::string_view property_of(const VisualScript::Node& node) {
    return node.properties.empty() ? std::string_view() : node.properties.begin()->second;
}

Declarations::Declarations(const VisualScript& script) {
    for (const auto& variable : script.variables) variables.emplace(variable.name, variable.kind);
    for (const auto& next : script.functions)
        functions.emplace(next.name, Callee{next.name, &next.parameters, next.result, false});
    for (const auto& next : script.custom_events) {
        events.emplace(next.name, Callee{next.name, &next.parameters, Kind::execution, true});
        for (const auto& [name, kind] : next.parameters) {
            event_parameters_.emplace(name, kind);
            event_parameter_kinds_.emplace(name, kind);
        }
    }
    for (const auto& node : script.nodes) {
        const std::string_view name = property_of(node);
        if (node.type == "DefineCustomEvent")
            events.emplace(name, Callee{name, &no_parameters, Kind::execution, true});
    }
}

std::optional<Kind> Declarations::kind_of(std::string_view name,
                                          const VisualScript::Function* function) const {
    if (function != nullptr) {
        if (const auto kind = kind_among(function->parameters, name)) return kind;
    }
    if (variables.contains(name)) return variables.at(name);
    if (!may_be_parameter(name, function)) return std::nullopt;
    return event_parameters_.at(name);
}

bool Declarations::may_be_parameter(std::string_view name,
                                    const VisualScript::Function* function) const {
    return function != nullptr ? kind_among(function->parameters, name).has_value()
                               : event_parameters_.contains(name);
}

bool Declarations::is_declared_as(std::string_view name, Kind kind) const {
    return (variables.contains(name) && variables.at(name) == kind) ||
           event_parameter_kinds_.contains({name, kind});
}

const Declarations::Callee* Declarations::event(std::string_view name) const {
    return events.contains(name) ? &events.at(name) : nullptr;
}

const Declarations::Callee* Declarations::callee(std::string_view name) const {
    if (functions.contains(name)) return &functions.at(name);
    const Callee* by_method = name.starts_with("On") ? event(name.substr(2)) : nullptr;
    return by_method != nullptr ? by_method : event(name);
}

std::optional<Signature> Declarations::pins_of(const NodeType& type, std::string_view property,
                                               const VisualScript::Function* function) const {
    Signature pins{kinds_in(type.inputs), kinds_in(type.outputs)};
    if (type.form == Form::get_variable || type.form == Form::set_variable) {
        const auto kind = kind_of(property, function);
        if (!kind) return std::nullopt;
        (type.is_value() ? pins.outputs : pins.inputs).push_back(*kind);
    } else if (type.form == Form::call || type.form == Form::custom_event) {
        const Callee* named = type.is_event() ? event(property) : callee(property);
        if (named == nullptr) return std::nullopt;
        for (const auto& parameter : *named->parameters)
            (type.is_event() ? pins.outputs : pins.inputs).push_back(parameter.kind);
        if (named->result != Kind::execution) pins.outputs.push_back(named->result);
    } else if (type.form == Form::exit && function != nullptr) {
        if (function->result != Kind::execution) pins.inputs.push_back(function->result);
    }
    return pins;
}

std::vector<std::string_view> Declarations::names_for(
    const NodeType& type, const VisualScript::Function* function) const {
    std::vector<std::string_view> names;
    const auto add_keys = [&](const auto& map) {
        for (const auto& entry : map) names.push_back(entry.first);
    };
    if (type.form == Form::call) add_keys(functions);
    if (type.form == Form::call || type.is_event()) {
        add_keys(events);
        return names;
    }
    add_keys(variables);
    for (const auto& parameter : function != nullptr ? function->parameters : no_parameters)
        names.emplace_back(parameter.name);
    return names;
}

}  // namespace lw::vscript

namespace lw::stock {

std::uint32_t VisualScript::add_node(std::string_view type, std::string_view property,
                                     const std::vector<Value>& values, Function* function) {
    std::vector<Node>& body = function != nullptr ? function->nodes : nodes;
    const auto highest = std::ranges::max_element(body, {}, &Node::id);
    // The arguments may be views into nodes that are about to move.
    const vscript::NodeType* known = vscript::find_node_type(type);
    const std::string named(property);
    Node& node = body.emplace_back(Node{body.empty() ? 1 : highest->id + 1, std::string(type)});
    if (known == nullptr) return node.id;
    if (!named.empty()) node.properties.emplace(known->property, named);

    const auto pins = vscript::Declarations(*this).pins_of(*known, named, function);
    if (!pins) return node.id;
    for (const Kind kind : pins->inputs) node.inputs.emplace_back().kind = kind;
    for (const Kind kind : pins->outputs) node.outputs.emplace_back().kind = kind;
    auto next = values.begin();
    for (Pin& pin : known->form == vscript::Form::constant ? node.outputs : node.inputs) {
        if (pin.kind != Kind::execution && next != values.end()) pin.value = *next++;
    }
    return node.id;
}

}  // namespace lw::stock
