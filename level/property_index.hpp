#pragma once

#include <algorithm>
#include <span>

#include "level_plan.hpp"

namespace lw::detail {

/// Finds one component's properties by name, however many it has.
class PropertyIndex {
public:
    explicit PropertyIndex(std::span<const Property> all) : all_(all) {
        constexpr std::size_t most_searched_in_turn = 16;
        if (all.size() <= most_searched_in_turn) return;
        sorted_.reserve(all.size());
        for (const Property& property : all) sorted_.push_back(&property);
        std::ranges::stable_sort(sorted_, {}, name_of);
    }

    /// The first of that name, or null.
    [[nodiscard]] const Property* find(std::string_view name) const {
        return first_that(name, [](const Property& /*any*/) { return true; });
    }

    /// A later one with the same name and another value, or null.
    [[nodiscard]] const Property* twin_of(const Property& property) const {
        const auto is_twin = [&](const Property& other) {
            return &other > &property && other.text != property.text;
        };
        return first_that(property.name, is_twin, &property + 1 - all_.data());
    }

private:
    static std::string_view name_of(const Property* property) { return property->name; }

    [[nodiscard]] const Property* first_that(std::string_view name, const auto& fits,
                                             std::size_t from = 0) const {
        for (const Property& property : sorted_.empty() ? all_.subspan(from) : all_.first(0)) {
            if (property.name == name && fits(property)) return &property;
        }
        for (auto next = std::ranges::lower_bound(sorted_, name, {}, name_of);
             next != sorted_.end() && (*next)->name == name; ++next) {
            if (fits(**next)) return *next;
        }
        return nullptr;
    }

    std::span<const Property> all_;
    std::vector<const Property*> sorted_;  ///< Empty if they are few.
};

/// Reports a flaw, or a second property of that name in `all` with another value.
bool is_sound(const Property& property, const PropertyIndex& all, Report& report);

}  // namespace lw::detail
