#pragma once

#include "prefab_set.hpp"

namespace lw::detail {

/// Lays `own` over `prefab`, which is a copy of its base, or empty if it has none.
void inherit(PrefabDefinition& prefab, const PrefabPlan& own, Report& report);

/// Whether it was the base that named the prefab of this part.
/// What a base has chosen stays chosen, even if this level has another prefab of that name.
bool is_inherited(const Property& name, const Contents& base, std::size_t part);

}  // namespace lw::detail
