#pragma once

#include <optional>

#include "instance_scope.hpp"

// Where instances and their parts stand.

namespace lw::detail {

/// Nothing if neither it nor an instance around it says.
std::optional<Transform> place_instance(const ComponentPlan& instance, const InstanceScope* outer,
                                        Report& report);

/// The transform that a `position` stands for. Nothing if that property is no point.
std::optional<Transform> transform_at(const Property& position);

/// Whether `place_part` gives it a `transform`, for which it then needs a last property.
inline bool needs_implied_transform(const ComponentPlan& part, const InstanceScope& scope) {
    return scope.transform && find_named(part.properties, "transform") == nullptr;
}

/// Moves the part's `transform` and `position` from its instance's space into the scene's.
void place_part(ComponentPlan& part, const Transform& around, bool is_implied);

}  // namespace lw::detail
