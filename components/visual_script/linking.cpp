// Holds each node's pins to its type, and each wire to its pins.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "graph.hpp"
#include "literals.hpp"

namespace lw::vscript {
namespace {

using kit::Element;
using Pins = std::vector<VisualScript::Pin>;

std::string listed(const std::vector<Kind>& kinds) {
    std::vector<std::string_view> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), name_of);
    return kinds.empty() ? "none" : fmt::to_string(fmt::join(names, ", "));
}

bool is_data(Kind kind) { return kind != Kind::execution && kind != Kind::any; }

/// Where a type leaves a choice, takes the one that the file has made.
void follow_choices(Node& node, const Declarations& declarations, bool may_be_event_parameter) {
    const Pins& written_inputs = node.written->inputs;
    const Pins& written_outputs = node.written->outputs;
    auto& [inputs, outputs] = node.pins;
    const Form form = node.type->form;
    if (form == Form::sequence) outputs.resize(written_outputs.size(), Kind::execution);
    if ((form == Form::call || form == Form::custom_event) && written_outputs.size() == 1)
        outputs.resize(1);
    if (node.type->name == "Select" && !written_outputs.empty() && is_data(written_outputs[0].kind))
        inputs[1] = inputs[2] = outputs[0] = written_outputs[0].kind;
    // Which event it is of, if any, shows only when it is compiled.
    const Pins& written = node.type->is_value() ? written_outputs : written_inputs;
    if (may_be_event_parameter && !written.empty() &&
        declarations.is_declared_as(node.property(), written.back().kind))
        (node.type->is_value() ? outputs : inputs).back() = written.back().kind;
}

/// SparkEngine's editor gives each call and each return a Float pin, needed or not.
bool has_spare_pin(const Node& node, const Pins& written, std::size_t needed) {
    const Form form = node.type->form;
    return (form == Form::call || form == Form::exit) && needed == 1 && written.size() == 2 &&
           written[1].kind == Kind::number && is_zero(written[1].value);
}

void check_pins(const Element& list, const Pins& written, std::vector<Kind>& kinds,
                std::size_t fixed, const Node& node) {
    const std::string hint = fmt::format("it needs {}", listed(kinds));
    if (written.size() != kinds.size() && !has_spare_pin(node, written, kinds.size())) {
        list.refuse(
            fmt::format("{} needs {} of these, not {}", node.title(), kinds.size(), written.size()),
            hint);
    }
    for (std::size_t at = 0; at < kinds.size(); ++at) {
        const Kind kind = written[at].kind;
        if (kinds[at] == Kind::any && is_data(kind)) kinds[at] = kind;
        const bool is_chosen = node.type->name == "Select" && kinds.size() == 3 && at != 0;
        const bool is_declared = at >= fixed && kinds[at] != Kind::execution;
        const bool is_open = is_chosen || (is_declared && kind == Kind::any);
        if (kind == kinds[at] || (is_open && can_join(kind, kinds[at]))) continue;
        // The editor also writes Float for whatever kind a declaration has.
        if (is_declared && kind == Kind::number) {
            if (value_as(written[at].value, kinds[at])) continue;
            list.items()[at]["default"].refuse(fmt::format(
                "this pin of {} is `{}`, which cannot be that", node.title(), name_of(kinds[at])));
        }
        list.items()[at]["kind"].refuse(
            fmt::format("this pin of {} is `{}`, not `{}`", node.title(), name_of(kinds[at]),
                        name_of(kind)),
            hint);
    }
}

Node link_node(const Element& element, const VisualScript::Node& written,
               const Declarations& declarations, const VisualScript::Function* function) {
    const NodeType& type = *find_node_type(written.type);
    Node node{&written, &type, element.spot()};
    node.property_spot.offset = element["properties"]["name"].spot().offset;
    if (type.is_event() && function != nullptr)
        element["type"].refuse("a function has no events", "it starts at its first statement");
    const Element property = element["properties"][type.property];
    if (!type.property.empty() && type.form != Form::comment && node.property().empty())
        property.refuse(node.title() + " needs this");
    if (type.form == Form::custom_event) check_name(property, true);

    const auto pins = declarations.pins_of(type, node.property(), function);
    if (!pins) {
        if (property_of(written).empty()) property.refuse(node.title() + " needs this");
        property.refuse(kit::ticked(node.property()) + " is not declared",
                        kit::hint_among(node.property(), declarations.names_for(type, function)));
    }
    node.pins = *pins;
    const bool is_variable = type.form == Form::get_variable || type.form == Form::set_variable;
    follow_choices(node, declarations,
                   is_variable && function == nullptr &&
                       declarations.may_be_parameter(node.property(), nullptr));
    check_pins(element["inputs"], written.inputs, node.pins.inputs, type.inputs.size(), node);
    check_pins(element["outputs"], written.outputs, node.pins.outputs, type.outputs.size(), node);
    node.sources.resize(node.pins.inputs.size());
    node.next.resize(node.pins.outputs.size());
    return node;
}

void link_wire(const Element& element, const VisualScript::Wire& wire,
               const std::map<std::uint32_t, Node*>& by_id) {
    const auto end_at = [&](std::string_view end, std::uint32_t id, std::uint32_t pin) -> Node& {
        if (!by_id.contains(id)) element[end].refuse(fmt::format("there is no node {}", id));
        Node& node = *by_id.at(id);
        const auto& kinds = end == "from" ? node.pins.outputs : node.pins.inputs;
        if (pin >= kinds.size()) {
            element[end].refuse(fmt::format("{} has no {} {}", node.title(),
                                            end == "from" ? "output" : "input", pin),
                                fmt::format("they count from 0, and it has {}", listed(kinds)));
        }
        return node;
    };
    Node& from = end_at("from", wire.from_node, wire.from_pin);
    Node& to = end_at("to", wire.to_node, wire.to_pin);
    const Kind given = from.pins.outputs[wire.from_pin];
    const Kind taken = to.pins.inputs[wire.to_pin];
    if (&from == &to) element["to"].refuse(to.title() + " is wired to itself");
    if (!can_join(given, taken)) {
        element["to"].refuse(fmt::format("this input of {} takes `{}`, but {} gives `{}`",
                                         to.title(), name_of(taken), from.title(), name_of(given)));
    }
    if (const Node* other = to.sources[wire.to_pin].node) {
        element["to"].refuse(
            fmt::format("this input of {} has a wire from {} already", to.title(), other->title()));
    }
    if (const Node* other = from.next[wire.from_pin]) {
        element["from"].refuse(
            fmt::format("this output of {} leads to {} already", from.title(), other->title()),
            "a Sequence leads to several");
    }
    to.sources[wire.to_pin] = {&from, wire.from_pin};
    if (given == Kind::execution) from.next[wire.from_pin] = &to;
}

/// A comparison has Float pins, but a Float cannot tell large Ints apart. So two Ints are compared
/// as Ints, and so are an Int and a whole number that is written out.
void choose_kind_to_compare(Node& node) {
    if (node.type->inputs != "FF" || node.type->outputs != "B") return;
    bool has_wired_int = false;
    for (std::size_t pin = 0; pin < node.sources.size(); ++pin) {
        const auto [source, source_pin] = node.sources[pin];
        if (source != nullptr && source->pins.outputs[source_pin] == Kind::integer) {
            has_wired_int = true;
            continue;
        }
        if (source != nullptr && source->type->form != Form::constant) return;
        const auto& written =
            source != nullptr ? source->written->outputs[0] : node.written->inputs[pin];
        if (!value_as(written.value, Kind::integer)) return;
    }
    if (has_wired_int) node.pins.inputs = {Kind::integer, Kind::integer};
}

}  // namespace

std::string_view Node::property() const {
    const std::string_view value = property_of(*written);
    return value.empty() ? type->fallback_property() : value;
}

std::string Node::title() const { return fmt::format("`{}` {}", type->name, written->id); }

Body link_body(const Element& owner, const Graph& graph, const VisualScript::Function* function) {
    const auto& nodes = function != nullptr ? function->nodes : graph.script.nodes;
    const auto& wires = function != nullptr ? function->wires : graph.script.wires;
    Body body{function};
    body.nodes.reserve(nodes.size());
    std::map<std::uint32_t, Node*> by_id;
    for (const Element& element : owner["nodes"].items()) {
        const VisualScript::Node& written = nodes[body.nodes.size()];
        Node& node =
            body.nodes.emplace_back(link_node(element, written, *graph.declarations, function));
        if (const auto [first, is_new] = by_id.emplace(written.id, &node); !is_new)
            element["id"].refuse(first->second->spot.path + " has this id already");
    }
    auto wire = wires.begin();
    for (const Element& element : owner["connections"].items()) link_wire(element, *wire++, by_id);
    for (Node& node : body.nodes) choose_kind_to_compare(node);
    return body;
}

}  // namespace lw::vscript
