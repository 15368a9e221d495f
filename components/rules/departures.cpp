#include "departures.hpp"

namespace lw::rules {

Departures::Departures(Scene& scene)
    : removals_(scene.on_destroy([this, &scene](Component gone) {
          if (!by_name_.empty()) note(gone, scene.name(gone));
      })) {}

Departures::Watch Departures::watch(const std::string& name) {
    const auto entry = by_name_.try_emplace(name).first;
    if (auto known = entry->second.lock()) return known;
    const auto forget = [this, entry](const Departure* unwatched) {
        const std::unique_ptr<const Departure> owned(unwatched);
        forget_name_of(owned->gone, entry->first);
        by_name_.erase(entry);
    };
    const std::shared_ptr<Departure> made(new Departure, forget);
    entry->second = made;
    return made;
}

std::string_view Departures::name_of(Component gone) const {
    const auto found = names_.find(gone);
    return found != names_.end() ? found->second : std::string_view();
}

void Departures::note(Component gone, std::string_view name) {
    const auto entry = by_name_.find(name);
    const auto last = entry != by_name_.end() ? entry->second.lock() : nullptr;
    if (last == nullptr) return;
    forget_name_of(last->gone, name);
    *last = {gone, ++latest_};
    names_[gone] = entry->first;
}

/// After a rollback, a component of another name may have had the same ID.
void Departures::forget_name_of(Component gone, std::string_view name) {
    if (name_of(gone) == name) names_.erase(gone);
}

}  // namespace lw::rules
