// What a part's type, or its prefab, says of it.

#include <levelwire/convert.hpp>
#include <levelwire/geometry.hpp>

#include "analysis.hpp"
#include "characters.hpp"
#include "component_faults.hpp"
#include "property_index.hpp"
#include "suggestion.hpp"

namespace lw::detail::analysis {
namespace {

bool is_of_type(const Property& property, std::string_view type) {
    const Payload text = std::string_view(property.text);
    if (type == Convert<bool>::name)
        return property.form == Property::Form::truth || read_truth_property(property.text);
    if (type == Convert<std::int64_t>::name) return Convert<std::int64_t>::read(text).has_value();
    if (type == Convert<double>::name) return Convert<double>::read(text).has_value();
    if (type == Convert<Vector>::name) return Convert<Vector>::read(text).has_value();
    return type != Convert<Transform>::name || Convert<Transform>::read(text);
}

void check_properties(Part& part, Analysis& all) {
    const ComponentPlan& plan = *part.placed->plan;
    const std::vector<MemberSchema>& declared = part.type->properties;
    const PropertyIndex given(plan.properties);
    const auto is_declared = [&](std::string_view name) {
        return find_named(declared, name) != nullptr;
    };
    for (const MemberSchema& member : declared) {
        const Property* property = given.find(member.name);
        if (property == nullptr) {
            // Each that is missing is compared with each that is given.
            if (declared.size() * plan.properties.size() <= 10'000) {
                warn_if_misspelt(plan, member.name, part.type->adds_channels && part.type->is_stock,
                                 is_declared, all.faults);
            }
            if (!member.value) report_missing_property(plan, member.name, all.faults);
        } else if (part.is_sample && part.property(member.name) == nullptr) {
            continue;
        } else if (is_sound(*property, given, all.faults) && !is_of_type(*property, member.type)) {
            report_wrong_type(member.name, member.type, property->text, property->text_place,
                              all.faults);
        } else if (member.type == Convert<Component>::name && !property->text.empty()) {
            part.mentions.push_back(
                {Mention::Kind::component, property->text, property->text_place});
            part.mentions.back().is_whole = property->form == Property::Form::whole_name;
        }
    }
}

void add_ports(Part& instance, Analysis& all) {
    const InstanceScope& scope = *instance.own_scope();
    auto first = instance.placed->plan->properties.begin();
    for (const Port& port : scope.prefab->ports) {
        Channel& input = instance.add(Direction::input, port.name);
        Channel& output = instance.add(Direction::output, port.name);
        input.port = output.port = &port;
        input.keeps_last = port.is_state;
        output.sort.timing = port.is_state ? Sort::Timing::state : Sort::Timing::event;
        output.fed_by = {&input};
        if (!port.is_state) output.echoes = {&input};
        if (!port.first_payload) continue;
        const Property& given = *first++;
        const bool is_known = given.form != Property::Form::whole_name &&
                              !(instance.is_sample && is_parameter(port.first_payload->text));
        output.first =
            is_known ? all.sorts.of_literal({given.text, given.text_place, false}) : Sort();
    }
    if (find_named(scope.prefab->ports, "reset") == nullptr)
        instance.add(Direction::input, "reset").type = "none";
}

const TypeSchema* type_of(const ComponentPlan& plan, Analysis& all) {
    if (const TypeSchema* type = all.find_type(plan.type)) return type;
    const TypeSchema* fallback = all.find_type(all.in.schema.fallback_type);
    if (fallback == nullptr) {
        const auto similar = [&] {
            Suggestion suggestion(plan.type);
            for (const TypeSchema& known : all.in.schema.types) suggestion.consider(known.name);
            return suggestion.best();
        };
        report_unknown_type(plan, similar, find_prefab(plan.type, {}, {all.prefabs}) != nullptr,
                            all.faults);
    } else if (all.find_type(lower_ascii(plan.type)) != nullptr) {
        report_miscased_type(plan, all.faults);
    }
    return fallback;
}

}  // namespace

void describe(Part& part, Analysis& all) {
    if (part.own_scope() != nullptr) return add_ports(part, all);
    const ComponentPlan& plan = *part.placed->plan;
    if (plan.type != ComponentPlan::instance) part.type = type_of(plan, all);
    const TypeSchema* type = part.type;
    part.has_any_input = type == nullptr || type->any_input || type->adds_channels;
    part.has_any_output = type == nullptr || type->any_event || type->adds_channels;
    if (type == nullptr) return;
    check_properties(part, all);
    if (type->is_stock) describe_stock(part, all);
}

}  // namespace lw::detail::analysis
