#include "pairing.hpp"

#include <map>

namespace lw::detail {

std::vector<std::size_t> pair_edited(std::span<const Edited> olds, std::span<const Edited> news) {
    std::vector<std::size_t> pairs(news.size(), no_counterpart);
    std::vector<bool> is_taken(olds.size());
    const auto pair_by = [&](std::size_t key, bool minds_place) {
        const auto key_of = [&](const Edited& edited) {
            return std::pair(edited.keys.at(key), minds_place ? edited.after : 0);
        };
        std::multimap<std::pair<std::uint64_t, std::uint64_t>, std::size_t> free;
        for (std::size_t at = 0; at < olds.size(); ++at) {
            if (!is_taken[at] && olds[at].keys.at(key) != 0) free.emplace(key_of(olds[at]), at);
        }
        for (std::size_t at = 0; at < news.size(); ++at) {
            const auto found = free.lower_bound(key_of(news[at]));
            if (pairs[at] != no_counterpart || found == free.end() ||
                found->first != key_of(news[at]))
                continue;
            pairs[at] = free.extract(found).mapped();
            is_taken[pairs[at]] = true;
        }
    };
    for (std::size_t key = 0; key < Edited().keys.size() && !olds.empty() && !news.empty(); ++key) {
        pair_by(key, true);
        pair_by(key, false);
    }
    return pairs;
}

}  // namespace lw::detail
