#pragma once

#include "player.hpp"

namespace lw::detail::explore {

/// Before the search: loads the level, each of its slices, and all that moves load or spawn. It
/// reports the names and channels of the moves file that are in none of those, and tells
/// `relevance` what it has seen, which spares the search most of its fresh starts. False if there
/// are errors.
bool scout(const Game& game, std::unique_ptr<Stage> stage, Relevance& relevance,
           std::vector<Diagnostic>& diagnostics);

}  // namespace lw::detail::explore
