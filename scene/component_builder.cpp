#include "component_builder.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "ports.hpp"
#include "property_reader.hpp"
#include "spawning.hpp"
#include "suggestion.hpp"

namespace lw::detail {

Report::Entry report_repeated_name(const ComponentPlan& plan, Report& report) {
    return report
        .add(code::repeated_name, plan.name_place,
             fmt::format("there is a component {} already", ticked(spell_name(plan.name))))
        .hint("give each its own name, so that scripts can tell them apart");
}

void Builder::for_each_alive(auto visit) {
    for (const Component component : components_) {
        if (ComponentRecord* record = scene_.registry.find(component)) visit(*record);
    }
}

bool Builder::check() {
    if (scene_.is_closed) return false;
    const Limits& limits = scene_.options.limits;
    const std::size_t room = limits.components - scene_.registry.size();
    if (expansion_.components.size() > room) {
        report_too_many_components(expansion_.components[room].plan->type_place, limits, report_);
        return false;
    }
    check_names();
    check_parts();
    return report_.errors() == 0;
}

void Builder::check_components() {
    for (const Placed& placed : expansion_.components) {
        check_sizes(*placed.plan);
        types_.push_back(find_type(placed));
        if (types_.back() != nullptr && making_.factory == nullptr)
            reader(types_.size() - 1).check_declared();
    }
}

void Builder::check_links() {
    if (!expansion_.scripts.empty()) check_ports(scene_, expansion_, report_);
}

bool Builder::build(LevelId level) {
    Registry& registry = scene_.registry;
    const std::uint64_t first_serial = registry.serial();
    for (const Placed& placed : expansion_.components) {
        ComponentRecord& record =
            registry.add(*types_[components_.size()], placed.plan->name, making_.has_id_of_name);
        record.details->is_being_built = true;
        record.details->level = level;
        record.details->home = making_.home;
        record.details->maker = making_.maker;
        record.details->fingerprint = expansion_.fingerprint_of(components_.size());
        if (placed.instance != Expansion::top)
            record.details->instance = registry.find(components_[placed.instance]);
        components_.push_back(record.self);
    }
    const std::uint64_t last_serial = registry.serial();
    for (std::size_t i = 0; i < components_.size() && !report_.has_enough_errors(); ++i)
        make_object(i, *registry.find(components_[i]));

    const bool has_failed = report_.errors() != 0;
    for_each_alive([&](ComponentRecord& record) {
        record.details->is_being_built = false;
        if (has_failed) return scene_.discard(record);
        if (record.details->has_object || record.type().ports) record.note_first_payloads();
        if (record.details->instance != nullptr)
            scene_.instances[record.details->instance].parts.push_back(record.self);
        if (record.type().ports) scene_.instances[&record].home = making_.home;
        scene_.router.loader().late_links().note_arrival(record.details->name);
    });
    // Not if a factory has spawned: that component keeps its number.
    if (has_failed && registry.serial() == last_serial)
        registry.count_from(registry.seed(), first_serial);
    if (has_failed) return false;
    for_each_alive([&](const ComponentRecord& record) { scene_.followers.note_arrival(record); });
    add_scripts(level);
    return true;
}

void Builder::trace(std::size_t index, const ComponentRecord& record) {
    Tracer* tracer = scene_.router.courier().tracer();
    if (tracer == nullptr) return;
    const Placed& placed = expansion_.components[index];
    tracer->note(
        {.kind = Trace::Kind::component,
         .cause = tracer->cause,
         .endpoint = &record,
         .detail = placed.scope != nullptr ? placed.scope->prefab->name : placed.plan->type,
         .where = placed.plan->type_place});
}

void Builder::announce() {
    for (std::size_t i = 0; scene_.router.courier().is_traced() && i < components_.size(); ++i) {
        if (const ComponentRecord* record = scene_.registry.find(components_[i])) trace(i, *record);
    }
    for_each_alive([&](ComponentRecord& record) { scene_.announce(record); });
}

void Builder::add_scripts(LevelId level) {
    const auto find = [&](std::string_view name) { return find_or_invent(scene_, name); };
    for (const auto& [compiled, instance] : expansion_.scripts) {
        const bool is_in_prefab = instance != Expansion::top;
        const ScriptKey key = scene_.router.loader().add_script(
            level, compiled, is_in_prefab ? expansion_.components[instance].scope : nullptr, find);
        if (!is_in_prefab) continue;
        if (const ComponentRecord* owner = scene_.registry.find(components_[instance])) {
            scene_.instances[owner].scripts.push_back(key);
        } else {
            scene_.router.loader().remove_script(key);
        }
    }
}

void Builder::check_names() {
    std::unordered_map<std::string_view, Where> names;
    // The parts of two instances with one name are not faults of their own.
    std::vector<bool> is_taken;
    for (const Placed& placed : expansion_.components) {
        const ComponentPlan& plan = *placed.plan;
        is_taken.push_back(placed.instance != Expansion::top && is_taken[placed.instance]);
        if (plan.name.empty() || is_taken.back()) continue;
        const auto [first, is_new] = names.emplace(plan.name, plan.name_place);
        if (is_new && scene_.registry.find_name(plan.name) == nullptr) continue;
        is_taken.back() = true;
        auto entry = report_repeated_name(plan, report_);
        if (!is_new) entry.note(first->second, "this is the first");
    }
}

/// Properties become payloads.
void Builder::check_sizes(const ComponentPlan& plan) {
    const std::size_t limit = scene_.options.limits.payload_bytes;
    for (const Property& property : plan.properties) {
        if (property.text.size() <= limit || property.form == Property::Form::implied) continue;
        report_.add(code::payload_too_large, property.text_place, too_long("this property", limit))
            .hint(limit_hint("shorten it", "payload_bytes"));
    }
}

TypeRecord* Builder::find_type(const Placed& placed) {
    if (making_.type != nullptr) return making_.type;
    if (placed.scope != nullptr) return &type_for_ports(scene_, placed.scope->prefab->ports);
    const ComponentPlan& plan = *placed.plan;
    TypeRecord* type = scene_.types.find(plan.type);
    if (type == nullptr) type = fall_back(plan.type, plan.type_place);
    if (type == nullptr) {
        auto entry = report_.add(code::unknown_type, plan.type_place,
                                 "there is no type " + ticked(plan.type));
        const std::string similar = entry ? scene_.types.similar_name(plan.type) : "";
        entry.hint(similar.empty() ? "the engine defines the types; mere data takes `type=\"meta\"`"
                                   : did_you_mean(similar));
        if (find_prefab(plan.type, {}, scene_.prefabs) != nullptr ||
            (making_.prefabs != nullptr && making_.prefabs->find(plan.type) != nullptr)) {
            entry.hint(
                "that is a prefab, which is placed with `<instance>`, or spawned by `find_prefab`");
        }
    } else if (type->destroy != nullptr && !type->factory) {
        report_.add(code::misuse, plan.type_place,
                    fmt::format("the engine gave the type {} no factory", ticked(type->type_name)));
    }
    return type;
}

TypeRecord* Builder::fall_back(const std::string& unknown, Where where) {
    TypeRecord* fallback = scene_.types.find(scene_.options.fallback_type);
    if (fallback != nullptr && scene_.types.find(lower_ascii(unknown)) != nullptr) {
        report_
            .add(code::miscased_type, where,
                 fmt::format("there is no type {}, so another stands in", ticked(unknown)))
            .hint(did_you_mean(lower_ascii(unknown)));
    }
    return fallback;
}

void Builder::make_object(std::size_t index, ComponentRecord& record) {
    const ComponentPlan& plan = *expansion_.components[index].plan;
    if (plan.type != record.type().type_name) record.extras().stands_in_for = plan.type;
    if (record.type().ports) {
        for (const Property& first : plan.properties) {
            Value& value = record.existing_output(first.name)->last;
            if (first.form != Property::Form::whole_name || first.text.empty()) {
                value = Value::constant(first.text, scene_.texts);
                continue;
            }
            const Component named = scene_.registry.follow(first.text);
            value = Value::share(tagged_of(scene_.registry.current(named).id()));
            scene_.followers.add_port(record, first.name, named);
        }
    }
    const Factory& factory = making_.factory != nullptr ? *making_.factory : record.type().factory;
    if (!factory) return;
    PropertyReader properties = reader(index, &record);
    try {
        factory(Properties(properties), record);
        record.details->has_object = true;
    } catch (...) {
        report_.add(
            code::engine_threw, plan.type_place,
            fmt::format("making {} failed: {}", record.spelling(), current_exception_text()));
    }
}

PropertyReader Builder::reader(std::size_t index, ComponentRecord* self) {
    const Placed& placed = expansion_.components[index];
    return {scene_,         *placed.plan,
            *types_[index], {expansion_.scope_of(placed.instance), making_.prefabs, making_.home},
            report_,        self};
}

}  // namespace lw::detail
