#include "inheritance.hpp"

#include "characters.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// Replaces the entries of `list` that `own` has too, through `merge`, and appends the others.
template <class Entry>
void overlay(std::vector<Entry>& list, const std::vector<Entry>& own, auto merge) {
    std::map<std::string, std::size_t> inherited;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (!list[i].name.empty()) inherited.emplace(list[i].name, i);
    }
    for (const Entry& entry : own) {
        // Each only once, so that a name which is given twice is still found out.
        const auto found = inherited.extract(entry.name);
        found ? merge(list[found.mapped()], entry) : list.push_back(entry);
    }
}

constexpr auto replace = [](auto& inherited, const auto& own) { inherited = own; };

void warn_of_slips(const PrefabDefinition& prefab, const PrefabPlan& own, Report& report) {
    for (const Parameter& added : own.parameters) {
        if (prefab.parameter_numbers.contains(added.name)) continue;
        const auto twin =
            std::ranges::find(prefab.parameters, lower_ascii(added.name),
                              [](const Parameter& known) { return lower_ascii(known.name); });
        if (twin == prefab.parameters.end()) continue;
        report
            .add(code::misspelt_property, added.place, "this adds a parameter, and overrides none")
            .suggest(twin->name);
    }
}

}  // namespace

void inherit(PrefabDefinition& prefab, const PrefabPlan& own, Report& report) {
    warn_of_slips(prefab, own, report);
    overlay(prefab.parameters, own.parameters, [](Parameter& inherited, const Parameter& given) {
        inherited = {given.name, given.place, given.type ? given.type : inherited.type,
                     given.value};
    });
    overlay(prefab.ports, own.ports, replace);

    const std::size_t inherited_parts = prefab.contents.components.size();
    std::set<std::string_view> overridable(prefab.part_names.begin(), prefab.part_names.end());
    std::vector<std::size_t> positions{inherited_parts};
    for (const ComponentPlan& part : own.contents.components)
        positions.push_back(positions.back() + 1 - overridable.erase(part.name));
    for (const auto& [compiled, position] : own.contents.scripts)
        prefab.contents.scripts.push_back({compiled, positions[position]});
    std::ranges::copy(own.contents.broken_scripts,
                      std::back_inserter(prefab.contents.broken_scripts));
    overlay(prefab.contents.components, own.contents.components,
            [](ComponentPlan& inherited, const ComponentPlan& given) {
                inherited.type == given.type
                    ? overlay(inherited.properties, given.properties, replace)
                    : replace(inherited, given);
            });
}

bool is_inherited(const Property& name, const Contents& base, std::size_t part) {
    const Property* chosen = part < base.components.size()
                                 ? find_named(base.components[part].properties, "prefab")
                                 : nullptr;
    return chosen != nullptr && chosen->text_place.file == name.text_place.file &&
           chosen->text_place.span.begin == name.text_place.span.begin;
}

}  // namespace lw::detail
