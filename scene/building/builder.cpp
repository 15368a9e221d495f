#include "builder.hpp"

#include <fmt/format.h>

#include "property_reader.hpp"
#include "spawner.hpp"

namespace lw::detail {

void Builder::for_each_made(auto visit) {
    for (std::size_t at = 0; at < work_.made.size(); ++at) {
        if (components_.row(work_.made[at]).exists()) visit(at, work_.made[at]);
    }
}

bool Builder::build(UnitIndex unit, bool has_id_of_name) {
    Counters& counters = in_.runtime.world.counters;
    const std::uint64_t first_serial = counters.serial;
    add_components(unit, has_id_of_name);
    const std::uint64_t last_serial = counters.serial;
    for_each_made([&](std::size_t at, ComponentIndex component) {
        if (report_.has_enough_errors()) return;
        set_ports(at, component);
        make_object(at, component, type(at));
    });
    // Not if a factory has spawned: that component keeps its number.
    if (report_.errors() != 0 && counters.serial == last_serial) counters.serial = first_serial;
    if (report_.errors() != 0 || in_.runtime.world.units[unit].is_removed) return false;

    for_each_made([&](std::size_t /*at*/, ComponentIndex component) {
        components_.set_stage(component, ComponentRow::Stage::alive);
    });
    for_each_made([&](std::size_t /*at*/, ComponentIndex component) {
        in_.runtime.loader.note_arrival(component);
        in_.lifecycle.note_arrival(component);
    });
    std::size_t first_meaning = 0;
    for (std::size_t number = 0; number < expansion_.scripts.size(); ++number) {
        const auto [compiled, instance] = expansion_.scripts[number];
        const ComponentIndex owner = instance != Expansion::top ? work_.made[instance] : 0;
        const bool is_wanted = owner != 0 ? components_.row(owner).exists()
                                          : !in_.runtime.world.units[unit].is_removed;
        if (is_wanted) add_script(number, first_meaning, {unit, owner, 0}, true);
        first_meaning += (*compiled)->link_tokens.size();
    }
    return true;
}

void Builder::add_components(UnitIndex unit, bool has_id_of_name) {
    const std::uint64_t salt = salt_of(unit, has_id_of_name);
    work_.made.clear();
    work_.made.reserve(expansion_.components.size());
    for (const Placed& placed : expansion_.components) {
        const std::size_t at = work_.made.size();
        const std::uint64_t fingerprint = expansion_.fingerprint_of(at);
        // The same ID for something else, after a rollback, is another component.
        const ComponentIndex component = in_.lifecycle.add_component(
            type(at), work_.names[at], components_.next_id(placed.plan->name, has_id_of_name),
            salt + fingerprint);
        in_.lifecycle.enrol(component, unit, at != 0 ? work_.made.back() : 0);
        work_.made.push_back(component);
        components_.edit(component).fingerprint = fingerprint;
        components_.edit(component).is_attached = making_.factory != nullptr;
        describe(at, component,
                 placed.instance != Expansion::top ? work_.made[placed.instance] : 0);
    }
}

/// Handles of an ID that has gone stay dead when the ID comes back.
std::uint64_t Builder::salt_of(UnitIndex unit, bool has_id_of_name) const {
    World& world = in_.runtime.world;
    // No rollback takes back what is attached.
    if (world.units[unit].kind == UnitRow::Kind::attached) return world.unique() << 32;
    return has_id_of_name ? ++world.counters.incarnation : world.counters.incarnation;
}

void Builder::describe(std::size_t index, ComponentIndex component, ComponentIndex instance) {
    const Placed& placed = expansion_.components[index];
    TypeRecord& made_as = type(index);
    made_as.is_in_use = true;
    ComponentRow& row = components_.edit(component);
    row.instance = instance;
    row.plan = instance != 0 ? placed.position : 0;
    row.first_script = making_.first_script + placed.first_script;
    if (placed.plan->type != made_as.type_name)
        row.written_type = components_.texts().intern(placed.plan->type);

    const bool is_of_level =
        instance == 0 && in_.runtime.world.units[row.unit].kind == UnitRow::Kind::level;
    if (!is_of_level || (placed.scope == nullptr && !made_as.factory)) return;
    std::vector<Source::KeptPlan>& plans = making_.source.plans;
    if (plans.empty()) plans.emplace_back();
    plans.push_back({*placed.written, placed.scope != nullptr ? placed.scope->prefab : nullptr});
    row.plan = static_cast<std::uint32_t>(plans.size() - 1);
}

void Builder::clear(ComponentIndex component) {
    World& world = in_.runtime.world;
    const ChannelSet& type = components_.type(component);
    components_.edit(component).object_stamp = world.unique();
    components_.set_stage(component, ComponentRow::Stage::being_built);
    components_.forget_added_inputs(component);
    components_.for_each_output(component, [&](OutputIndex output) {
        world.outputs[output].last =
            world.output_details[output].is_added
                ? type.any_first
                : type.output_list[output - components_.row(component).slot]->first;
        world.output_details.edit(output).is_left_over = world.output_details[output].is_added;
        world.outputs[output].set_played(!world.outputs[output].is_state());
        in_.runtime.subscriptions.stop_following(output);
    });
}

void Builder::set_ports(std::size_t index, ComponentIndex component) {
    if (expansion_.components[index].scope == nullptr) return;
    Texts& texts = components_.texts();
    for (const Property& first : expansion_.components[index].plan->properties) {
        const OutputIndex port = components_.existing_output(component, texts.find(first.name));
        if (first.form != Property::Form::whole_name || first.text.empty()) {
            in_.runtime.world.outputs[port].last = texts.keep(std::string_view(first.text));
            continue;
        }
        const Component named = components_.follow(first.text);
        in_.runtime.world.outputs[port].last =
            texts.keep(tagged_of(components_.current(named).id()));
        in_.runtime.subscriptions.follow_with_port(port, named);
    }
}

void Builder::make_object(std::size_t index, ComponentIndex component, const TypeRecord& type) {
    in_.objects.begin(component);
    const Factory& factory = making_.factory != nullptr ? *making_.factory : type.factory;
    if (!factory) return;
    const Placed& placed = expansion_.components[index];
    PropertyReader reader(in_, *placed.plan, type, {&making_, expansion_.scope_of(placed.instance)},
                          report_, component);
    try {
        in_.objects.make(component, factory, Properties(reader));
    } catch (...) {
        report_.add(code::engine_threw, placed.plan->type_place,
                    fmt::format("making {} failed: {}", components_.spelling(component),
                                current_exception_text()));
    }
}

ScriptIndex Builder::add_script(std::size_t number, std::size_t first_meaning, Scripts::Home home,
                                bool may_invent) {
    home.place = making_.first_script + static_cast<std::uint32_t>(number);
    const std::shared_ptr<const CompiledScript>& compiled = *expansion_.scripts[number].compiled;
    const auto meanings =
        std::span(work_.meanings).subspan(first_meaning, compiled->link_tokens.size());
    for (Meaning& meaning : meanings) {
        if (meaning.key == 0) continue;
        if (may_invent && in_.options.invent_components &&
            components_.find_symbol(meaning.key) == 0)
            in_.spawner.invent(components_.texts().text(meaning.key));
        if (const ComponentIndex named = components_.find_symbol(meaning.key))
            meaning.value = components_.id(named);
    }
    return in_.runtime.loader.add_script(work_.programs[number], compiled, home, meanings);
}

void Builder::trace(std::size_t index, ComponentIndex component, bool has_returned) {
    Tracer* tracer = in_.runtime.dispatcher.deliverer().tracer();
    if (tracer == nullptr) return;
    const Placed& placed = expansion_.components[index];
    tracer->note(
        {.kind = Trace::Kind::component,
         .cause = tracer->cause,
         .component = component,
         .detail = placed.scope != nullptr ? placed.scope->prefab->name : placed.plan->type,
         .where = placed.plan->type_place,
         .has_returned = has_returned});
}

void Builder::announce() {
    if (in_.runtime.dispatcher.deliverer().is_traced())
        for_each_made([&](std::size_t at, ComponentIndex component) { trace(at, component); });
    for_each_made(
        [&](std::size_t /*at*/, ComponentIndex component) { in_.lifecycle.announce(component); });
}

}  // namespace lw::detail
