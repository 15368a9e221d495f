#pragma once

#include "prefab_set.hpp"

namespace lw::detail {

/// Notes the parameters that it uses but lacks, and warns of those that will not be filled in.
/// Its `parameter_numbers` must be complete.
void check_parameters(PrefabDefinition& prefab, Report& report);

}  // namespace lw::detail
