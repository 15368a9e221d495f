#pragma once

#include "search.hpp"

namespace lw::detail::explore {

/// Works out the verdict of a search that has run, with its routes.
Findings findings_of(const Game& game, Search& search, const Relevance& relevance);

}  // namespace lw::detail::explore
