#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <levelwire/saved_data.hpp>

#include "scene_core.hpp"

namespace lw {

void SavedData::put_payload(std::string_view name, Payload payload) {
    fields_->entries.emplace_back(name, scene_->runtime.texts.keep(tagged_of(payload)));
}

void SavedData::report_lost(std::string_view what) const { fields_->lost.emplace_back(what); }

double SavedData::seconds_away() const { return detail::to_seconds(fields_->time_away); }

std::optional<Payload> SavedData::payload(std::string_view name, std::size_t index) const {
    const auto named = std::ranges::equal_range(fields_->entries, name, std::less(),
                                                &std::pair<std::string, detail::Value>::first);
    if (index >= named.size()) return std::nullopt;
    return Payload(scene_->runtime.texts.payload(named[static_cast<std::ptrdiff_t>(index)].second));
}

std::optional<double> SavedData::non_finite(std::string_view name, std::size_t index) const {
    const auto saved = payload(name, index);
    if (!saved || saved->number()) return std::nullopt;
    using Double = std::numeric_limits<double>;
    for (const double number : {Double::infinity(), -Double::infinity(), Double::quiet_NaN()}) {
        if (*saved == Payload(number)) return number;
    }
    return std::nullopt;
}

}  // namespace lw
