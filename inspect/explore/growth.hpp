#pragma once

#include "worker.hpp"

namespace lw::detail::explore {

/// The values that keep taking new payloads on the ways to the states from `first_deep` on.
std::vector<Growth> find_growth(const Game& game, const Graph& graph, StateIndex first_deep,
                                Worker& worker);

}  // namespace lw::detail::explore
