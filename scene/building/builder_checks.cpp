#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "builder.hpp"
#include "characters.hpp"
#include "property_reader.hpp"
#include "tokens.hpp"
#include "types/ports.hpp"

// The part of the builder that finds types, names and programs, and reports what will not do.

namespace lw::detail {

bool Builder::check() {
    if (in_.lifecycle.is_closed()) return false;
    const Limits& limits = in_.options.limits;
    const std::size_t room = limits.components - in_.runtime.world.counters.components;
    if (expansion_.components.size() > room) {
        report_too_many_components(expansion_.components[room].plan->type_place, limits, report_);
        return false;
    }
    check_components();
    check_names();
    check_links();
    if (making_.source.definition != nullptr && blueprint() == nullptr && report_.empty())
        note_blueprint();
    return report_.errors() == 0;
}

void Builder::note_blueprint() {
    Blueprint noted{in_.types.version(), {}, {}};
    for (const Placed& placed : expansion_.components) {
        const auto may_vary = [](const Property& property) {
            return property.text.find('$') != std::string::npos;
        };
        const TypeRecord& made_as = type(noted.is_fixed.size());
        const bool may_be_placed = std::ranges::any_of(
            std::array{"transform", "position", "x", "y", "z"},
            [&](std::string_view name) { return made_as.declared_property(name) != nullptr; });
        noted.is_fixed.push_back(
            placed.scope == nullptr && !may_be_placed &&
            std::ranges::none_of(expansion_.scope_of(placed.instance)
                                     ->prefab->contents.components[placed.position]
                                     .properties,
                                 may_vary));
    }
    for (const auto [script, instance] : expansion_.scripts) {
        for (const Span token : (*script)->link_tokens) {
            const Symbol key = work_.meanings[noted.subjects.size()].key;
            noted.subjects.push_back(token.end != 0
                                         ? subject_of(token.in((*script)->text), instance, key)
                                         : Blueprint::Subject());
        }
    }
    work_.blueprint = std::move(noted);
}

Blueprint::Subject Builder::subject_of(std::string_view token, std::size_t instance, Symbol key) {
    using Kind = Blueprint::Subject::Kind;
    const InstanceScope& scope = *expansion_.scope_of(instance);
    if (token == "$THIS$") return {Kind::part, static_cast<std::uint32_t>(instance)};
    if (const auto parameter = token.starts_with('$')
                                   ? scope.prefab->parameter_number(parameter_name(token))
                                   : std::nullopt)
        return {Kind::parameter, static_cast<std::uint32_t>(*parameter)};
    // A name from outside the prefab, or an invented one, may match a part by chance.
    const std::size_t planned = token.starts_with('@') && token.find('#') == std::string_view::npos
                                    ? find_planned(key)
                                    : Expansion::top;
    if (planned == Expansion::top || components_.texts().text(key) == token_text(token, work_.text))
        return {};
    return {Kind::part, static_cast<std::uint32_t>(planned)};
}

void Builder::check_components() {
    const Blueprint* const known = blueprint();
    if (known == nullptr) work_.types.clear();
    work_.names.clear();
    for (const Placed& placed : expansion_.components) {
        const Symbol name = components_.texts().intern(placed.plan->name);
        if (name >= in_.claimed_names.size() && expansion_.components.size() > 1)
            in_.claimed_names.resize(name + 1);
        if (name < in_.claimed_names.size() && find_planned(name) == Expansion::top)
            in_.claimed_names[name] = static_cast<std::uint32_t>(work_.names.size());
        const std::size_t at = work_.names.size();
        work_.names.push_back(name);
        if (known != nullptr && known->is_fixed[at]) continue;
        check_sizes(*placed.plan);
        const TypeRecord* found =
            known != nullptr ? work_.types[at] : work_.types.emplace_back(find_type(placed));
        if (found == nullptr || making_.factory != nullptr || found->properties.empty()) continue;
        PropertyReader(in_, *placed.plan, *found, {&making_, expansion_.scope_of(placed.instance)},
                       report_)
            .check_declared();
    }
}

std::size_t Builder::find_planned(Symbol name) const {
    // The table is never cleared, so an entry counts only if it leads to that name.
    const std::size_t at = name < in_.claimed_names.size() ? in_.claimed_names[name] : 0;
    return name != 0 && at < work_.names.size() && work_.names[at] == name ? at : Expansion::top;
}

void Builder::check_names() {
    // The parts of two instances with one name are not faults of their own.
    std::set<std::size_t> taken;
    for (std::size_t at = 0; at < work_.names.size(); ++at) {
        const Placed& placed = expansion_.components[at];
        const std::size_t first = find_planned(work_.names[at]);
        const bool is_in_taken = !taken.empty() && taken.contains(placed.instance);
        if (!is_in_taken && first >= at && components_.find_symbol(work_.names[at]) == 0) continue;
        taken.insert(at);
        if (is_in_taken) continue;
        auto entry = report_repeated_name(*placed.plan, report_);
        if (first < at)
            entry.note(expansion_.components[first].plan->name_place, "this is the first");
    }
}

/// Properties become payloads.
void Builder::check_sizes(const ComponentPlan& plan) {
    const std::size_t limit = in_.options.limits.payload_bytes;
    for (const Property& property : plan.properties) {
        if (property.text.size() <= limit || property.form == Property::Form::implied) continue;
        report_.add(code::payload_too_large, property.text_place, too_long("this property", limit))
            .hint(limit_hint("shorten it", "payload_bytes"));
    }
}

TypeRecord* Builder::find_type(const Placed& placed) {
    if (making_.type != nullptr) return making_.type;
    if (placed.scope != nullptr) {
        in_.has_had_instances = true;
        TypeRecord*& type = work_.port_types[placed.scope->prefab];
        if (type == nullptr)
            type = &type_for_ports(in_.types, in_.runtime.dispatcher, placed.scope->prefab->ports);
        return type;
    }
    const ComponentPlan& plan = *placed.plan;
    TypeRecord* type = in_.types.find(plan.type);
    if (type == nullptr) type = fall_back(plan);
    if (type == nullptr) {
        const PrefabSet* own = making_.source.prefabs.get();
        const bool is_prefab = find_prefab(plan.type, std::span(&own, own != nullptr ? 1 : 0),
                                           {in_.library.prefabs()}) != nullptr;
        report_unknown_type(
            plan, [&] { return in_.types.similar_name(plan.type); }, is_prefab, report_);
    } else if (type->has_objects() && !type->factory) {
        report_.add(code::misuse, plan.type_place,
                    fmt::format("the engine gave the type {} no factory", ticked(type->type_name)));
    }
    return type;
}

TypeRecord* Builder::fall_back(const ComponentPlan& plan) {
    TypeRecord* fallback = in_.types.find(in_.options.fallback_type);
    if (fallback != nullptr && in_.types.find(lower_ascii(plan.type)) != nullptr)
        report_miscased_type(plan, report_);
    return fallback;
}

void Builder::resolve_scripts() {
    work_.meanings.clear();
    if (const Blueprint* known = blueprint()) return resolve_by(*known);
    work_.programs.clear();
    for (const auto [script, instance] : expansion_.scripts) {
        const CompiledScript& compiled = **script;
        Programs::Use& use = making_.source.programs[compiled.program.get()];
        if (use == nullptr) use = in_.runtime.programs.load(compiled, instance != Expansion::top);
        work_.programs.push_back(*use);

        const std::vector<Span>& tokens = compiled.link_tokens;
        const InstanceScope* scope = expansion_.scope_of(instance);
        for (std::size_t link = 0; link < tokens.size(); ++link) {
            constexpr std::size_t ahead = 8;
            if (scope == nullptr && link + ahead < tokens.size() && tokens[link + ahead].end != 0)
                components_.texts().prefetch(tokens[link + ahead].in(compiled.text).substr(1));
            work_.meanings.push_back(tokens[link].end != 0
                                         ? meaning_of(tokens[link].in(compiled.text), scope)
                                         : Meaning());
        }
    }
}

void Builder::resolve_by(const Blueprint& known) {
    for (const auto [script, instance] : expansion_.scripts) {
        const InstanceScope* scope = expansion_.scope_of(instance);
        for (const Span token : (*script)->link_tokens) {
            const auto [kind, number] = known.subjects[work_.meanings.size()];
            Meaning& meaning = work_.meanings.emplace_back();
            if (kind == Blueprint::Subject::Kind::part) {
                meaning.key = work_.names[number];
            } else if (kind == Blueprint::Subject::Kind::parameter) {
                meaning = meaning_of(InstanceScope::meaning_of(scope->arguments[number]));
            } else if (token.end != 0) {
                meaning = meaning_of(token.in((*script)->text), scope);
            }
        }
    }
}

Meaning Builder::meaning_of(std::string_view token, const InstanceScope* scope) {
    using Kind = InstanceScope::TokenMeaning::Kind;
    const bool is_name = token.starts_with('@');
    return meaning_of(scope != nullptr && (is_name || token.starts_with('$'))
                          ? scope->meaning_of(token, work_.text)
                          : InstanceScope::TokenMeaning{is_name ? Kind::name : Kind::text,
                                                        token_text(token, work_.text)});
}

Meaning Builder::meaning_of(InstanceScope::TokenMeaning meant) {
    using Kind = InstanceScope::TokenMeaning::Kind;
    const auto [kind, text] = meant;
    if (kind == Kind::name) return {components_.key_for(text)};
    return {0, kind == Kind::text ? components_.texts().keep(text) : Value()};
}

void Builder::check_links() {
    resolve_scripts();
    if (!in_.has_had_instances) return;
    const Blueprint* const known = blueprint();
    const Meaning* meanings = work_.meanings.data();
    for (std::size_t number = 0; number < expansion_.scripts.size(); ++number) {
        const CompiledScript& compiled = **expansion_.scripts[number].compiled;
        const LoadedProgram& loaded = in_.runtime.programs[work_.programs[number]];
        for (const StartStep& step : compiled.start_up) {
            if (!step.has_channel() || meanings[step.link].key == 0) continue;
            if (known != nullptr &&
                known->subjects[meanings + step.link - work_.meanings.data()].kind ==
                    Blueprint::Subject::Kind::part)
                continue;
            check_port(expansion_.scripts[number], step, meanings[step.link].key,
                       loaded.channels[compiled.program->nodes[step.node].second]);
        }
        meanings += compiled.link_tokens.size();
    }
}

void Builder::check_port(const Expansion::Script& script, const StartStep& step, Symbol name,
                         Symbol port) {
    const std::size_t planned = find_planned(name);
    const ComponentIndex present = planned == Expansion::top ? components_.find_symbol(name) : 0;
    const TypeRecord* type = planned != Expansion::top ? work_.types[planned] : nullptr;
    if (present != 0 && components_.row(present).name == name) type = &in_.types.of(present);
    if (type == nullptr || !type->ports) return;

    std::size_t around = script.instance;
    while (around != Expansion::top && around != planned)
        around = expansion_.components[around].instance;
    const bool is_inside = around != Expansion::top;
    const auto side =
        step.kind == StartStep::Kind::bind_pipe ? Direction::input : Direction::output;
    const OutputChannel* channel = type->declared_output(port);
    if (channel == nullptr && side == Direction::input && type->declared_input(port) != nullptr)
        return;
    if (channel != nullptr && (is_inside || (*type->ports)[channel->index] == side)) return;
    Where where = (*script.compiled)->program->map.where(step.channel);
    where.origin = expansion_.scope_of(script.instance);
    std::vector<Port> ports;
    ports.reserve(type->outputs.size());
    for (const OutputChannel& known : type->outputs)
        ports.push_back({known.name, {}, (*type->ports)[known.index], known.is_state, {}});
    report_port(ports, components_.texts().text(name), components_.texts().text(port),
                is_inside ? std::nullopt : std::optional(side), code::unknown_port, where, report_);
}

}  // namespace lw::detail
