#pragma once

#include "level_plan.hpp"
#include "lint/findings.hpp"
#include "run/scripts.hpp"

namespace lw::detail {

/// Of the running scripts, as far as the plan has written them.
void lint_loops(const Scripts& scripts, const LevelPlan& plan, Findings& findings);

}  // namespace lw::detail
