#include "nameless.hpp"

#include <map>

#include "pairing.hpp"

namespace lw::detail {

void pair_nameless(std::span<SavedComponent> saved, const Expansion& expansion, bool of_instances,
                   const std::function<void(std::size_t, SavedComponent&)>& pair) {
    // An instance that has been paired has its former name. Another component has only its
    // fingerprint.
    using Key = std::pair<std::string_view, std::uint64_t>;
    const auto key_of = [&](std::string_view name, std::uint64_t fingerprint) {
        return Key(name, of_instances ? 0 : fingerprint);
    };
    const auto counts = [&](const SavedComponent& former) {
        return former.likeness.place != 0 &&
               (former.type == ComponentPlan::instance) == of_instances;
    };
    std::multimap<Key, const SavedComponent*> unmatched;
    for (const SavedComponent& former : saved) {
        if (counts(former)) unmatched.emplace(key_of(former.name, former.fingerprint), &former);
    }
    if (unmatched.empty()) return;

    std::vector<std::size_t> places;
    std::vector<Edited> news;
    std::vector<bool> is_matched(saved.size());
    std::uint64_t after = 0;
    for (std::size_t at = 0; at < expansion.components.size(); ++at) {
        const Expansion::Placed& placed = expansion.components[at];
        if (!placed.written->name.empty() || (placed.scope != nullptr) != of_instances) continue;
        const Key key = key_of(placed.plan->name, expansion.fingerprint_of(at));
        if (const auto same = unmatched.lower_bound(key);
            same != unmatched.end() && same->first == key) {
            after = 1 + (unmatched.extract(same).mapped() - saved.data());
            is_matched[static_cast<std::size_t>(after - 1)] = true;
            continue;
        }
        const Expansion::Likeness likeness = expansion.likeness_of(at);
        places.push_back(at);
        news.push_back({{likeness.but_for_place, likeness.place, 0}, after});
    }

    std::vector<SavedComponent*> formers;
    std::vector<Edited> olds;
    after = 0;
    for (std::size_t at = 0; at < saved.size(); ++at) {
        if (is_matched[at]) after = at + 1;
        if (is_matched[at] || !counts(saved[at])) continue;
        formers.push_back(&saved[at]);
        olds.push_back({{saved[at].likeness.but_for_place, saved[at].likeness.place, 0}, after});
    }
    const std::vector<std::size_t> pairs = pair_edited(olds, news);
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        if (pairs[at] != no_counterpart) pair(places[at], *formers[pairs[at]]);
    }
}

}  // namespace lw::detail
