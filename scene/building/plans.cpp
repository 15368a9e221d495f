#include "plans.hpp"

namespace lw::detail {

std::size_t Plans::write_out(ComponentIndex component, Expansion& out) const {
    const ComponentRow& row = components_.row(component);
    const std::string_view name = components_.name(component);
    // It has had its diagnostics, and has passed the limits.
    Report unheard;
    const Limits any{.file_bytes = SIZE_MAX};
    Expander expander(out, any, {}, unheard);
    if (row.instance != 0)
        return expander.add_part_again(write_out(row.instance, out), row.plan, name);

    const UnitRow& unit = components_.world().units[row.unit];
    const Source& source = library_.source(unit.source);
    if (unit.kind == UnitRow::Kind::level)
        return expander.add_again(source.plans[row.plan].plan, source.plans[row.plan].prefab, name);
    ComponentPlan& plan = out.plans.next();
    write_arguments(row.unit, plan);
    return expander.add_again(plan, source.definition.get(), name);
}

bool Plans::has_plan(ComponentIndex component) const {
    const ComponentRow& row = components_.row(component);
    return row.instance != 0 || row.plan != 0 ||
           components_.world().units[row.unit].kind != UnitRow::Kind::level;
}

void Plans::write_arguments(UnitIndex unit, ComponentPlan& plan) const {
    const World& world = components_.world();
    const UnitRow& row = world.units[unit];
    const Where place{library_.source(row.source).placed_in, row.placed};
    plan.type = components_.written_type(row.components);
    plan.name = components_.name(row.components);
    plan.type_place = plan.name_place = place;
    plan.properties.resize(row.argument_count);
    for (std::uint32_t at = 0; at < row.argument_count; ++at) {
        const Argument& argument = world.arguments[row.arguments + at];
        Property& property = plan.properties[at];
        property.name = components_.texts().text(argument.name);
        property.text = components_.texts().text(argument.text);
        property.name_place = property.text_place = argument.is_placed != 0 ? place : Where();
        property.flaw = Property::Flaw::none;
        property.form = static_cast<Property::Form>(argument.form);
    }
}

}  // namespace lw::detail
