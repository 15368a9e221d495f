#include "expansion.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "id.hpp"
#include "placement.hpp"
#include "property_index.hpp"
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

bool is_about_placing(std::string_view name) {
    return name == "prefab" || name == "position" || name == "transform";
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

Expansion::Likeness Expansion::likeness_of(std::size_t component) const {
    const Placed& placed = components[component];
    if (!placed.written->name.empty()) return {};
    std::uint64_t kind =
        derive_id(placed.scope != nullptr ? placed.scope->prefab->name : placed.plan->type, 0);
    if (placed.instance != top) kind = derive_id(scope_of(placed.instance)->path, kind);
    Likeness likeness{kind, kind};
    for (const Property& property : placed.written->properties) {
        constexpr std::array<std::string_view, 5> placing{"transform", "position", "x", "y", "z"};
        std::uint64_t& hash = std::ranges::count(placing, property.name) != 0
                                  ? likeness.place
                                  : likeness.but_for_place;
        hash = derive_id(property.text, derive_id(property.name, hash));
    }
    return likeness;
}

void Expander::add_contents(const Contents& contents, std::size_t instance,
                            const auto& add_component) {
    auto script = contents.scripts.begin();
    for (std::uint32_t at = 0; !is_past_limit_ && !report_.has_enough_errors(); ++at) {
        for (; script != contents.scripts.end() && script->position == at; ++script)
            out_.scripts.push_back({&script->compiled, instance});
        if (at == contents.components.size()) return;
        add_component(at);
    }
}

void Expander::add_level(const Contents& contents, const PrefabSet& prefabs,
                         const Lenders& lenders) {
    const std::array sets{&prefabs};
    add_contents(contents, Expansion::top, [&](std::uint32_t at) {
        const ComponentPlan& plan = contents.components[at];
        if (plan.type != ComponentPlan::instance)
            return out_.components.push_back({&plan, &plan, Expansion::top, at});
        const Property* name = prefab_of(plan, report_);
        const auto* prefab =
            name == nullptr ? nullptr : require_prefab(*name, sets, lenders, report_);
        if (prefab != nullptr) add_instance(plan, *prefab, at);
    });
}

void Expander::add_instance(const ComponentPlan& instance, const PrefabDefinition& prefab,
                            std::uint32_t position) {
    is_past_limit_ = is_past_limit_ || !has_room_for(instance, prefab);
    if (!is_past_limit_) open(instance, prefab, Expansion::top, position);
}

std::size_t Expander::add_again(const ComponentPlan& plan, const PrefabDefinition* prefab,
                                std::string_view name) {
    if (prefab != nullptr) return add_scope(plan, *prefab, Expansion::top, 0, name);
    out_.components.push_back({&plan, &plan});
    return out_.components.size() - 1;
}

std::size_t Expander::add_part_again(std::size_t instance, std::uint32_t position,
                                     std::string_view name) {
    const InstanceScope& scope = *out_.scope_of(instance);
    const ComponentPlan& bound = bind_part(scope, position);
    if (const PrefabDefinition* nested = scope.prefab->nested[position])
        return add_scope(bound, *nested, instance, position, name);
    out_.components.push_back({&bound, &bound, instance, position});
    return out_.components.size() - 1;
}

bool Expander::has_room_for(const ComponentPlan& instance, const PrefabDefinition& prefab) {
    const Where where = instance.type_place;
    if (prefab.size.depth > limits_.nesting) {
        note_largest(report_too_deep(where, limits_, report_), prefab, &Size::depth);
    } else if (around_.components + out_.components.size() + prefab.size.components >
               limits_.components) {
        note_largest(report_too_many_components(where, limits_, report_), prefab,
                     &Size::components);
    } else if (bytes_ + prefab.size.bytes > limits_.file_bytes) {
        note_largest(report_too_much_text(where, limits_, report_), prefab, &Size::bytes);
    } else {
        return true;
    }
    return false;
}

void Expander::open(const ComponentPlan& instance, const PrefabDefinition& prefab,
                    std::size_t outer, std::uint32_t position) {
    add_parts(add_scope(instance, prefab, outer, position, {}));
}

void Expander::add_parts(std::size_t instance) {
    const InstanceScope& scope = *out_.scope_of(instance);
    const PrefabDefinition& prefab = *scope.prefab;
    for (const Property& use : prefab.unknown_parameters) {
        report_unknown_parameter(prefab, use.text,
                                 {use.text_place.file, use.text_place.span, &scope}, report_);
    }
    for (const Contents::Script& script : prefab.contents.scripts)
        bytes_ += script.compiled->text.size();
    bytes_ += prefab.fixed_bytes();
    add_contents(prefab.contents, instance, [&](std::uint32_t at) {
        const ComponentPlan& bound = bind_part(scope, at);
        if (prefab.nested[at] != nullptr) return open(bound, *prefab.nested[at], instance, at);
        out_.components.push_back({&bound, &bound, instance, at});
    });
}

std::size_t Expander::add_scope(const ComponentPlan& instance, const PrefabDefinition& prefab,
                                std::size_t outer, std::uint32_t position, std::string_view name) {
    InstanceScope& scope = out_.scopes.next();
    scope.outer = out_.scope_of(outer);
    scope.prefab = &prefab;
    scope.prefab_name = prefab.name;
    scope.placed = instance.name.empty() ? instance.type_place : instance.name_place;
    const std::uint64_t hash = fingerprint(instance, prefab.name, scope.outer);
    if (!instance.name.empty()) name = instance.name;
    name.empty() ? invent_name(scope, hash) : void(scope.path = name);
    bind_arguments(scope, instance);
    scope.transform = place_instance(instance, scope.outer, report_);

    ComponentPlan& self = out_.plans.next();
    self.type = instance.type;
    self.name = scope.path;
    self.type_place = instance.type_place;
    self.name_place = instance.name_place;
    self.properties.resize(std::ranges::count_if(
        prefab.ports, [](const Port& port) { return port.first_payload.has_value(); }));
    auto first = self.properties.begin();
    for (const Port& port : prefab.ports) {
        if (!port.first_payload) continue;
        scope.bind(*port.first_payload, *first);
        (first++)->name = port.name;
    }
    out_.components.push_back({&self, &instance, outer, position, &scope, hash,
                               static_cast<std::uint32_t>(out_.scripts.size())});
    return out_.components.size() - 1;
}

void Expander::find_arguments(const ComponentPlan& instance, const PrefabDefinition& prefab) {
    out_.given.assign(prefab.parameters.size(), nullptr);
    const PropertyIndex by_name(instance.properties);
    for (const Property& property : instance.properties) {
        const auto known = prefab.parameter_number(property.name);
        if (!known && property.name == "param") {
            report_
                .add(code::bad_prefab_element, property.name_place,
                     "`<param>` belongs in the prefab")
                .hint("an instance gives it as an attribute: `SPEED=\"2\"`");
            continue;
        }
        if (!is_sound(property, by_name, report_) || is_about_placing(property.name)) continue;
        if (!known) {
            report_unknown_parameter(prefab, property.name, property.name_place, report_);
        } else {
            out_.given[*known] = &property;
        }
    }
}

void Expander::bind_arguments(InstanceScope& scope, const ComponentPlan& instance) {
    const PrefabDefinition& prefab = *scope.prefab;
    find_arguments(instance, prefab);
    scope.arguments.resize(prefab.parameters.size());
    for (std::size_t at = 0; at < prefab.parameters.size(); ++at) {
        const Parameter& parameter = prefab.parameters[at];
        Property& argument = scope.arguments[at];
        if (out_.given[at] != nullptr) {
            make_argument(argument = *out_.given[at], parameter, scope.outer, report_);
        } else if (parameter.value) {
            bind_default(scope, at, argument);
            make_argument(argument, parameter, &scope, report_);
        } else {
            argument = {};
            report_
                .add(code::bad_argument, instance.type_place,
                     fmt::format("an instance of {} needs the parameter {}", ticked(prefab.name),
                                 ticked(parameter.name)))
                .hint(fmt::format("add `{}=\"...\"`", parameter.name))
                .note(parameter.place, "it is declared here, with no value");
        }
        bytes_ += argument.text.size();
    }
}

void Expander::bind_default(const InstanceScope& scope, std::size_t parameter, Property& bound) {
    const Property& written = *scope.prefab->parameters[parameter].value;
    const auto& numbers = scope.prefab->parameter_numbers;
    const auto used =
        is_parameter(written.text) ? numbers.find(parameter_name(written.text)) : numbers.end();
    if (used == numbers.end() || used->second < parameter) return scope.bind(written, bound);
    report_.add(code::bad_argument, written.text_place,
                "a default can only use a parameter above it");
    bound = written;
}

void Expander::invent_name(InstanceScope& scope, std::uint64_t fingerprint) {
    std::string& name = scope.path;
    name.clear();
    if (scope.outer != nullptr) name.append(scope.outer->path) += '/';
    name.append(scope.prefab->name) += '#';
    if (Former* former = around_.former) {
        const auto known = former->names.lower_bound(fingerprint);
        if (known != former->names.end() && known->first == fingerprint)
            return void(name = std::move(former->names.extract(known).mapped()));
        // What will not be made takes no number.
        for (const InstanceScope* around = scope.outer; around != nullptr; around = around->outer) {
            if (former->destroyed.contains(around->path)) return;
        }
    }
    const std::size_t stem = name.size();
    do {
        const fmt::format_int number(++around_.nameless_instances);
        name.resize(stem);
        name.append(number.data(), number.size());
    } while (around_.is_name_taken != nullptr && (*around_.is_name_taken)(name));
}

const ComponentPlan& Expander::bind_part(const InstanceScope& scope, std::uint32_t position) {
    const ComponentPlan& part = scope.prefab->contents.components[position];
    ComponentPlan& bound = out_.plans.next();
    bound.type = part.type;
    part.name.empty() ? bound.name.clear()
                      : void(bound.name.assign(scope.path).append("/").append(part.name));
    bound.type_place = {part.type_place.file, part.type_place.span, &scope};
    bound.name_place = {part.name_place.file, part.name_place.span, &scope};
    bytes_ += bound.name.size();

    const bool is_placed = scope.transform && scope.prefab->nested[position] == nullptr;
    const bool is_implied = is_placed && needs_implied_transform(part, scope);
    bound.properties.resize(part.properties.size() + (is_implied ? 1 : 0));
    for (std::size_t at = 0; at < part.properties.size(); ++at) {
        scope.bind(part.properties[at], bound.properties[at]);
        bytes_ += bound.properties[at].text.size();
    }
    if (is_placed) place_part(bound, *scope.transform, is_implied);
    // Long paths and arguments are repeated, which a prefab's size does not show.
    if (bytes_ > limits_.file_bytes && !std::exchange(is_past_limit_, true))
        report_too_much_text(bound.type_place, limits_, report_);
    return bound;
}

}  // namespace lw::detail
