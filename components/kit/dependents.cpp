#include "dependents.hpp"

#include <algorithm>

namespace lw::kit {

Dependents::Entry::Entry(Dependents& all, const std::string& name, Component dependent) {
    if (name.empty()) return;
    list_ = &all.list_;
    place_ = list_->emplace(name, dependent);
}

Dependents::Entry& Dependents::Entry::operator=(Entry&& other) noexcept {
    std::swap(list_, other.list_);
    std::swap(place_, other.place_);
    return *this;
}

Dependents::Entry::~Entry() {
    if (list_ != nullptr) list_->erase(place_);
}

std::vector<Component> Dependents::of(Component component) const {
    std::vector<Component> found;
    if (list_.empty()) return found;
    for (const Payload name : {Payload(scene_.name(component)), component.id()}) {
        wanted_.first.clear();
        name.append_to(wanted_.first);
        for (auto next = list_.lower_bound(wanted_);
             next != list_.end() && next->first == wanted_.first; ++next) {
            if (scene_.is_alive(next->second)) found.push_back(next->second);
        }
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace lw::kit
