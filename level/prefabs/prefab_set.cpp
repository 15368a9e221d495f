#include "prefab_set.hpp"

#include <fmt/format.h>

#include "suggestion.hpp"
#include "tokens.hpp"

namespace lw::detail {

std::shared_ptr<const PrefabDefinition> PrefabDefinition::shared() const {
    return {set->shared_from_this(), this};
}

const PrefabDefinition* PrefabSet::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const PrefabDefinition* find_prefab(std::string_view name, std::span<const PrefabSet* const> sets,
                                    const Lenders& lenders) {
    for (const PrefabSet* set : sets) {
        if (const PrefabDefinition* found = set->find(name)) return found;
    }
    const PrefabDefinition* found = nullptr;
    if (lenders.former != nullptr && lenders.former->contains(name))
        found = lenders.former->find(name)->second.get();
    for (auto level = lenders.catalog.rbegin(); found == nullptr && level != lenders.catalog.rend();
         ++level)
        found = level->second->find(name);
    if (found != nullptr && lenders.taken != nullptr)
        lenders.taken->insert_or_assign(std::string(name), found->shared());
    return found;
}

const PrefabDefinition* require_prefab(const Property& name, std::span<const PrefabSet* const> sets,
                                       const Lenders& lenders, Report& report) {
    if (const PrefabDefinition* found = find_prefab(name.text, sets, lenders)) return found;
    auto entry = report.add(code::unknown_prefab, name.text_place,
                            "there is no prefab " + ticked(name.text));
    if (!entry) return nullptr;
    Suggestion suggestion(name.text);
    const auto consider = [&](const PrefabSet& set) {
        for (const auto& known : set.by_name()) suggestion.consider(known.first);
    };
    for (const PrefabSet* set : sets) consider(*set);
    for (const auto& level : lenders.catalog) consider(*level.second);
    if (is_parameter(name.text)) {
        entry.hint("a parameter cannot choose an instance's prefab, though it can a spawner's");
    } else if (suggestion) {
        entry.suggest(suggestion.best());
    } else {
        entry.hint("define it with `<prefab>`, or load the slice that has it first");
    }
    return nullptr;
}

const Property* prefab_of(const ComponentPlan& instance, Report& report) {
    const Property* name = find_named(instance.properties, "prefab");
    if (name == nullptr) {
        report
            .add(code::bad_prefab_element, instance.type_place,
                 "this instance does not say of what")
            .hint("add `prefab=\"...\"`");
    }
    return name;
}

Report::Entry report_too_deep(Where where, const Limits& limits, Report& report) {
    return report
        .add(code::nested_too_deep, where,
             fmt::format("prefabs are nested deeper than the limit of {}", limits.nesting))
        .hint(limit_hint("merge some of them", "nesting"));
}

Report::Entry report_too_much_text(Where where, const Limits& limits, Report& report) {
    return report
        .add(code::file_too_large, where,
             fmt::format(
                 "with its prefabs written out, this level would be larger than the limit of {}",
                 byte_size(limits.file_bytes)))
        .hint(limit_hint("split it", "file_bytes"));
}

void report_unknown_parameters(const PrefabSet& prefabs, Report& report) {
    for (const auto& [name, prefab] : prefabs.by_name()) {
        for (const Property& use : prefab->unknown_parameters)
            report_unknown_parameter(*prefab, use.text, use.text_place, report);
    }
}

void report_unknown_parameter(const PrefabDefinition& prefab, std::string_view name, Where where,
                              Report& report) {
    auto entry = report.add(
        code::unknown_parameter, where,
        fmt::format("the prefab {} has no parameter {}", ticked(prefab.name), ticked(name)));
    if (!entry) return;
    Suggestion suggestion(name);
    for (const Parameter& known : prefab.parameters) suggestion.consider(known.name);
    if (!suggestion) {
        entry.hint(
            fmt::format("declare it in the prefab, with `<param name=\"{}\"/>`", shortened(name)));
        return;
    }
    entry.hint(did_you_mean(suggestion.best()));
    const std::string_view written = where.file != nullptr ? where.span.in(where.file->text()) : "";
    if (written == name) entry.fix(suggestion.best());
    if (written.starts_with('$')) entry.fix('$' + suggestion.best() + '$');
}

}  // namespace lw::detail
