#include "named_entities.hpp"

#include "kit/lookup.hpp"

namespace lw::rules {

NamedEntities::NamedEntities(const Scene& scene, Departures& departures, const Properties& given)
    : scene_(scene), departures_(departures), self_(given.self()) {
    constexpr std::string_view prefix = "entity_";
    for (const std::string_view property : given.names()) {
        if (!property.starts_with(prefix)) continue;
        const std::string_view number = property.substr(prefix.size());
        const std::string name = given.component_name(property);
        numbered_.emplace(number, Numbered{given.get<Component>(property), name});
        numbers_by_name_.emplace(name, number);
    }
}

Component NamedEntities::find_even_if_gone(const std::string& entity) {
    Known& found = known(entity);
    remember(found, resolve(found));
    return found.last;
}

NamedEntities::Known& NamedEntities::known(const std::string& entity) {
    const auto [entry, is_new] = known_.try_emplace(entity);
    Known& found = entry->second;
    if (!is_new) return found;
    found.entity = &entry->first;
    found.as_of = departures_.latest();
    if (const auto numbered = numbered_.find(entity); numbered != numbered_.end()) {
        found.watches.push_back(departures_.watch(numbered->second.name));
        return found;
    }
    for (Component instance = scene_.instance_of(self_); instance;
         instance = scene_.instance_of(instance)) {
        found.watches.push_back(
            departures_.watch(std::string(scene_.name(instance)) + '/' + entity));
    }
    found.watches.push_back(departures_.watch(entity));
    return found;
}

/// The event that tells of a component's end comes when it has gone, and has its ID.
Component NamedEntities::resolve(const Known& known) const {
    const auto numbered = numbered_.find(*known.entity);
    const bool is_numbered = numbered != numbered_.end();
    const Component present = is_numbered ? scene_.current(numbered->second.handle)
                                          : kit::find_near(scene_, self_, *known.entity);
    if (is_numbered ? scene_.is_alive(present) : bool(present)) return present;
    Departures::Departure latest{known.last, known.as_of};
    for (const Departures::Watch& watch : known.watches) {
        if (watch->number > latest.number) latest = *watch;
    }
    return latest.gone ? latest.gone : present;
}

void NamedEntities::remember(Known& known, Component last) {
    if (last != known.last) {
        by_last_.erase({known.last, *known.entity});
        if (last) by_last_.emplace(last, *known.entity);
    }
    known.last = last;
    known.as_of = departures_.latest();
}

std::set<std::string_view> NamedEntities::candidates_for(Component component) const {
    std::set<std::string_view> found;
    if (!component) return found;
    for (auto next = by_last_.lower_bound({component, {}});
         next != by_last_.end() && next->first == component; ++next) {
        found.insert(next->second);
    }
    // It may have come, or come and gone, since the last look.
    std::string_view name = scene_.name(component);
    if (name.empty()) name = departures_.name_of(component);
    const auto [first, end] = numbers_by_name_.equal_range(name);
    for (auto next = first; next != end; ++next) found.insert(next->second);
    for (; !name.empty(); name.remove_prefix(std::min(name.find('/'), name.size() - 1) + 1))
        found.insert(name);
    return found;
}

/// It saves what a look would find, so that the bytes do not depend on when the last look was.
void NamedEntities::save(SavedData& data) const {
    for (const auto& [entity, known] : known_) {
        data.put("name", entity);
        data.put("named", resolve(known));
    }
}

void NamedEntities::restore(const SavedData& data) {
    for (auto& [entity, known] : known_) remember(known, {});
    std::size_t at = 0;
    for (const std::string& entity : data.list<std::string>("name"))
        remember(known(entity), data.get<Component>("named", at++).value_or(Component()));
}

}  // namespace lw::rules
