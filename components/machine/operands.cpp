#include "operands.hpp"

#include <fmt/format.h>

namespace lw::machine {

using kit::Element;
using kit::Quantity;
using kit::ticked;

Duration::Duration(const ActionSource& source, std::string_view key, std::string_view variable_key,
                   double fallback)
    : seconds_(source.values[key].number(fallback)),
      variable_(variable_key.empty() ? none
                                     : source.numeric_variable(source.values[variable_key])) {
    summary =
        (variable_ != none ? source.graph.variables[variable_].name : Payload(seconds_).text()) +
        " s";
}

double Duration::read(Machine& machine) const {
    if (variable_ == none) return seconds_;
    return machine.variable(variable_).get().value_or(Payload()).number().value_or(0);
}

Target::Target(const ActionSource& source) {
    const Element target = source.values["target"].required();
    summary = field_ = target["field"].text();
    if (field_.empty()) target["field"].refuse("a target needs a field");
    if (target["component"].text() == "Variable") {
        variable_ = source.variable(target["field"]);
        type_ = source.graph.variables[variable_].type;
    } else {
        object_ = source.mention(kit::Mention::Kind::component, target["object"], field_);
        summary = (object_.empty() ? "owner" : object_) + '.' + field_;
    }
}

void Target::begin(Machine& machine, Run& run) const {
    if (variable_ == none) run.object = machine.find_object(object_);
}

Field& Target::field(Machine& machine, Run& run) const {
    if (variable_ != none) return machine.variable(variable_);
    Scene& scene = machine.scene();
    Field& known = machine.target_field();
    if (scene.is_alive(known.component())) return known;
    // Its slice may have come back since the action began, or another may have taken its name.
    if (!scene.is_alive(run.object)) run.object = scene.find_id(run.object.id());
    if (!scene.is_alive(run.object)) begin(machine, run);
    return known = Field(scene, run.object, field_);
}

void Target::miss(const Machine& machine, const Run& run, std::string_view channel) const {
    const Component object = run.object;
    if (!machine.scene().is_alive(object)) throw Fault{"its target has been destroyed"};
    throw Fault{fmt::format("{} has no {} {}", kit::called(machine.scene(), object), channel,
                            ticked(field_)),
                "an `entity` has both an input and a state for each property that it is given"};
}

Payload Target::read(Machine& machine, Run& run) const {
    const auto found = field(machine, run).get();
    if (!found) miss(machine, run, "state");
    return *found;
}

Quantity Target::read_quantity(Machine& machine, Run& run) const {
    const Payload found = read(machine, run);
    if (const auto quantity = Quantity::read(found)) return *quantity;
    throw Fault{fmt::format("{} is {}, which is no number", ticked(summary), ticked(found.text()))};
}

void Target::write(Machine& machine, Run& run, Payload payload) const {
    if (!field(machine, run).set(payload)) miss(machine, run, "input");
}

void Target::write(Machine& machine, Run& run, const Quantity& quantity) const {
    if (!quantity.is_finite()) throw Fault{"the result is too large"};
    if (quantity.size == 1 && type_ == Variable::Type::truth)
        return write(machine, run, quantity.parts[0] != 0);
    Field& target = field(machine, run);
    const auto now = quantity.size > 1 ? target.get() : std::nullopt;
    Quantity whole = (now ? Quantity::read(*now) : std::nullopt).value_or(quantity);
    whole.size = std::max(whole.size, quantity.size);
    std::copy_n(quantity.parts.begin(), quantity.size, whole.parts.begin());
    if (!whole.write_to(target)) miss(machine, run, "input");
}

bool Target::is_vector(Machine& machine, Run& run) const {
    const auto found = field(machine, run).get();
    if (!found) return field(machine, run).input_type() == Convert<Vector>::name;
    return Quantity::read(*found).value_or(Quantity()).size > 1;
}

bool Target::is_text(Machine& machine, Run& run) const {
    return type_ ? type_ == Variable::Type::text
                 : field(machine, run).input_type() == Convert<std::string>::name;
}

Payload Target::meaning_of(Machine& machine, Run& run, Payload literal) const {
    if (is_text(machine, run)) return literal;
    const bool is_truth =
        type_ ? type_ == Variable::Type::truth
              : field_ == "active" || field(machine, run).input_type() == Convert<bool>::name;
    if (literal == "false" || (is_truth && literal == "0")) return "";
    return literal == "true" ? Payload("1") : literal;
}

Operand::Operand(const ActionSource& source, std::string_view key, std::string_view variable_key,
                 bool is_numeric)
    : literal_(source.values[key].payload()), quantity_(Quantity::read(literal_)) {
    const Element name = source.values[variable_key];
    if (!variable_key.empty() && !name.text().empty()) {
        variable_ = is_numeric ? source.numeric_variable(name) : source.variable(name);
        summary = name.text();
        return;
    }
    summary = literal_;
    if (is_numeric && !quantity_) {
        source.values[key].refuse("expected a number, or numbers like `1, 2.5`, but found " +
                                  ticked(literal_));
    }
}

void Operand::begin(Machine& machine, Run& run) const {
    if (variable_ == none) {
        run.to = quantity_.value_or(Quantity());
        return;
    }
    const Payload value = machine.variable(variable_).get().value_or(Payload());
    run.memory = machine.scene().store(value);
    run.to = Quantity::read(value).value_or(Quantity());
}

}  // namespace lw::machine
