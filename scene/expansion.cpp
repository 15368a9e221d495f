#include "expansion.hpp"

#include <fmt/format.h>

#include "id.hpp"
#include "property_reader.hpp"
#include "scene_core.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

using Size = PrefabDefinition::Size;

/// Leads from an instance that is too big down to what makes it so.
void note_largest(Report::Entry entry, const PrefabDefinition& prefab, std::size_t Size::*measure) {
    for (const PrefabDefinition* outer = &prefab; entry;) {
        const auto size_of = [&](const PrefabDefinition* inner) {
            return inner == nullptr ? 0 : inner->size.*measure;
        };
        const auto largest = std::ranges::max_element(outer->nested, {}, size_of);
        if (largest == outer->nested.end() || *largest == nullptr) return;
        entry.note(outer->contents.components[largest - outer->nested.begin()].type_place,
                   fmt::format("{} holds {} of {}", ticked(outer->name),
                               grouped(std::ranges::count(outer->nested, *largest)),
                               ticked((*largest)->name)));
        outer = *largest;
    }
}

bool is_about_placing(const Property& property) {
    return property.name == "prefab" || property.name == "position" || property.name == "transform";
}

/// A prefab that extends another may give an `x`, `y` or `z` in place of one of `position`.
void move_position(ComponentPlan& part, Property& position, Vector point, const Transform& around) {
    std::vector<std::pair<Property*, double Vector::*>> coordinates;
    for (const auto& [name, axis] :
         {std::pair("x", &Vector::x), {"y", &Vector::y}, {"z", &Vector::z}}) {
        Property* given = find_named(part.properties, name);
        const auto number = given != nullptr ? Payload(given->text).number() : std::nullopt;
        if (!number || given->text.empty()) continue;
        point.*axis = *number;
        coordinates.emplace_back(given, axis);
    }
    point = around * point;
    position.text = Convert<Vector>::write(point);
    for (const auto& [given, axis] : coordinates) given->text = Payload(point.*axis).text();
}

/// Saves hold these, so this must stay as docs/saves.md has it.
std::uint64_t fingerprint(const ComponentPlan& plan, std::string_view kind,
                          const InstanceScope* around) {
    std::uint64_t hash = derive_id(plan.name, derive_id(kind, 0));
    if (around != nullptr) hash = derive_id(around->path, hash);
    for (const Property& property : plan.properties)
        hash = derive_id(property.text, derive_id(property.name, hash));
    return hash;
}

}  // namespace

std::uint64_t Expansion::fingerprint_of(std::size_t component) const {
    const Placed& placed = components[component];
    return placed.scope != nullptr
               ? placed.instance_fingerprint
               : fingerprint(*placed.plan, placed.plan->type, scope_of(placed.instance));
}

Expander::Expander(SceneCore& scene, std::shared_ptr<const void> placer, Report& report)
    : scene_(scene),
      placer_(std::move(placer)),
      report_(report),
      components_beside_(scene.registry.size()),
      nameless_(scene.nameless_instances) {}

void Expander::add_contents(const Contents& contents, std::size_t instance,
                            const auto& add_component) {
    auto script = contents.scripts.begin();
    for (std::size_t at = 0; !is_past_limit_ && !report_.has_enough_errors(); ++at) {
        for (; script != contents.scripts.end() && script->position == at; ++script)
            out_.scripts.push_back({script->compiled, instance});
        if (at == contents.components.size()) return;
        add_component(contents.components[at], at);
    }
}

void Expander::add_level(const Contents& contents, const PrefabSet& prefabs) {
    const std::array sets{&prefabs};
    add_contents(contents, Expansion::top, [&](const ComponentPlan& plan, std::size_t /*number*/) {
        if (plan.type != ComponentPlan::instance) return out_.components.push_back({&plan});
        const Property* name = prefab_of(plan, report_);
        const auto* prefab =
            name == nullptr ? nullptr : require_prefab(*name, sets, scene_.prefabs, report_);
        if (prefab != nullptr) add_instance(plan, *prefab);
    });
}

void Expander::add_instance(const ComponentPlan& instance, const PrefabDefinition& prefab) {
    is_past_limit_ = is_past_limit_ || !has_room_for(instance, prefab);
    if (!is_past_limit_) open(instance, prefab, Expansion::top);
}

bool Expander::has_room_for(const ComponentPlan& instance, const PrefabDefinition& prefab) {
    const Limits& limits = scene_.options.limits;
    const Where where = instance.type_place;
    if (prefab.size.depth > limits.nesting) {
        note_largest(report_too_deep(where, limits, report_), prefab, &Size::depth);
    } else if (components_beside_ + out_.components.size() + prefab.size.components >
               limits.components) {
        note_largest(report_too_many_components(where, limits, report_), prefab, &Size::components);
    } else if (bytes_ + prefab.size.bytes > limits.file_bytes) {
        note_largest(report_too_much_text(where, limits, report_), prefab, &Size::bytes);
    } else {
        return true;
    }
    return false;
}

void Expander::open(const ComponentPlan& instance, const PrefabDefinition& prefab,
                    std::size_t outer) {
    const auto scope = std::make_shared<InstanceScope>();
    if (outer != Expansion::top) scope->outer = out_.components[outer].scope;
    scope->placer = placer_;
    scope->prefab = prefab.shared();
    scope->prefab_name = prefab.name;
    const std::uint64_t hash = fingerprint(instance, prefab.name, scope->outer.get());
    scope->path =
        instance.name.empty() ? invent_name(scope->outer.get(), prefab, hash) : instance.name;
    scope->placed = instance.name.empty() ? instance.type_place : instance.name_place;
    bind_arguments(*scope, instance);
    ComponentPlan& self = out_.bound_plans.emplace_back(instance);
    scope->transform = place(self, scope->outer.get());

    self.name = scope->path;
    self.properties.clear();
    for (const Port& port : prefab.ports) {
        if (!port.first_payload) continue;
        self.properties.emplace_back(scope->bind(*port.first_payload)).name = port.name;
    }
    for (const Property& use : prefab.unknown_parameters)
        report_unknown_parameter(prefab, use.text, scope->bind(use).text_place, report_);
    for (const Contents::Script& script : prefab.contents.scripts)
        bytes_ += script.compiled->text.size();

    bytes_ += prefab.fixed_bytes();

    const std::size_t number = out_.components.size();
    out_.components.push_back({&self, outer, scope, hash});
    add_contents(prefab.contents, number, [&](const ComponentPlan& part, std::size_t at) {
        ComponentPlan bound = bind_part(part, *scope);
        if (prefab.nested[at] != nullptr) return open(bound, *prefab.nested[at], number);
        place(bound, scope.get());
        out_.components.push_back({&out_.bound_plans.emplace_back(std::move(bound)), number});
    });
}

void Expander::bind_arguments(InstanceScope& scope, const ComponentPlan& instance) {
    const PrefabDefinition& prefab = *scope.prefab;
    std::vector<const Property*> given(prefab.parameters.size());
    const PropertyIndex by_name(instance.properties);
    for (const Property& property : instance.properties) {
        if (property.name == "param" && !prefab.parameter_numbers.contains("param")) {
            report_
                .add(code::bad_prefab_element, property.name_place,
                     "`<param>` belongs in the prefab")
                .hint("an instance gives it as an attribute: `SPEED=\"2\"`");
            continue;
        }
        if (!is_sound(property, by_name, report_) || is_about_placing(property)) continue;
        const auto known = prefab.parameter_numbers.find(property.name);
        if (known == prefab.parameter_numbers.end()) {
            report_unknown_parameter(prefab, property.name, property.name_place, report_);
        } else {
            given[known->second] = &property;
        }
    }
    for (const Parameter& parameter : prefab.parameters) {
        if (const Property* argument = given[scope.arguments.size()]) {
            scope.arguments.push_back(
                as_argument(*argument, parameter, scope.outer.get(), report_));
        } else if (parameter.value) {
            scope.arguments.push_back(
                as_argument(default_of(parameter, scope), parameter, &scope, report_));
        } else {
            scope.arguments.emplace_back();
            report_
                .add(code::bad_argument, instance.type_place,
                     fmt::format("an instance of {} needs the parameter {}", ticked(prefab.name),
                                 ticked(parameter.name)))
                .hint(fmt::format("add `{}=\"...\"`", parameter.name))
                .note(parameter.place, "it is declared here, with no value");
        }
        bytes_ += scope.arguments.back().text.size();
    }
}

Property Expander::default_of(const Parameter& parameter, const InstanceScope& scope) {
    const std::string& text = parameter.value->text;
    const auto& numbers = scope.prefab->parameter_numbers;
    const auto used = is_parameter(text) ? numbers.find(parameter_name(text)) : numbers.end();
    if (used == numbers.end() || used->second < scope.arguments.size())
        return scope.bind(*parameter.value);
    report_.add(code::bad_argument, parameter.value->text_place,
                "a default can only use a parameter above it");
    return *parameter.value;
}

std::string Expander::invent_name(const InstanceScope* outer, const PrefabDefinition& prefab,
                                  std::uint64_t fingerprint) {
    const auto former = former_.names.lower_bound(fingerprint);
    if (former != former_.names.end() && former->first == fingerprint)
        return std::move(former_.names.extract(former).mapped());
    // What will not be made takes no number.
    for (const InstanceScope* around = outer; around != nullptr; around = around->outer.get()) {
        if (former_.destroyed.contains(around->path)) return outer->path + '/' + prefab.name + '#';
    }
    while (true) {
        std::string name = fmt::format("{}{}#{}", outer != nullptr ? outer->path + '/' : "",
                                       prefab.name, ++nameless_);
        if (scene_.registry.find_name(name) == nullptr) return name;
    }
}

ComponentPlan Expander::bind_part(const ComponentPlan& part, const InstanceScope& scope) {
    ComponentPlan bound{part.type, part.name.empty() ? "" : scope.path + '/' + part.name,
                        part.type_place, part.name_place};
    bound.type_place.origin = bound.name_place.origin = &scope;
    bytes_ += bound.name.size();
    for (const Property& property : part.properties)
        bytes_ += bound.properties.emplace_back(scope.bind(property)).text.size();
    // Long paths and arguments are repeated, which a prefab's size does not show.
    if (bytes_ > scene_.options.limits.file_bytes && !std::exchange(is_past_limit_, true))
        report_too_much_text(bound.type_place, scene_.options.limits, report_);
    return bound;
}

/// Moves the part's `transform` and `position` from its instance's space into the scene's, and
/// gives where it is. Nothing if neither it nor an instance around it says.
std::optional<Transform> Expander::place(ComponentPlan& part, const InstanceScope* outer) {
    const bool is_instance = part.type == ComponentPlan::instance;
    const auto around = outer != nullptr ? outer->transform : std::nullopt;
    if (!around && !is_instance) return std::nullopt;
    Property* const transform = find_named(part.properties, "transform");
    Property* const position = find_named(part.properties, "position");
    auto own = transform != nullptr ? Convert<Transform>::read(transform->text) : std::nullopt;
    auto point = position != nullptr ? Convert<Vector>::read(position->text) : std::nullopt;
    // `1,5,2,5` has decimal commas.
    if (point && point->w != 0 && point->w != 1) point.reset();
    // A component's type may mean something else by these, and reports what it cannot read.
    if (is_instance && transform != nullptr && !own && transform->flaw == Property::Flaw::none)
        refuse_place(*transform, "sixteen numbers");
    if (is_instance && position != nullptr && !point)
        refuse_place(*position, "three numbers, with a point for decimals: `1,0.5,0`");

    const bool has_transform = own.has_value();
    if (!own && point) own = Transform{.position = {point->x, point->y, point->z, 1}};
    if (!around) return own;
    const Transform placed = own ? *around * *own : *around;
    if (is_instance) return placed;
    if (point) move_position(part, *position, *point, *around);
    if (has_transform) transform->text = Convert<Transform>::write(placed);
    if (transform == nullptr) {
        part.properties.push_back({"transform", Convert<Transform>::write(placed), part.type_place,
                                   part.type_place, Property::Flaw::none, Property::Form::implied});
    }
    return placed;
}

void Expander::refuse_place(const Property& property, std::string_view form) {
    report_
        .add(code::bad_property, property.text_place,
             fmt::format("{} cannot be {}", ticked(property.name), in_quotes(property.text)))
        .hint(fmt::format("write it as {}", form));
}

}  // namespace lw::detail
