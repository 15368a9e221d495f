#pragma once

#include "history.hpp"

namespace lw::detail {

/// Lines that explain the last payload at a channel, or what keeps one from coming. `endpoint` is
/// null if the component is gone.
std::string explain(const History& history, const Scripts& scripts, Component component,
                    const Endpoint* endpoint, Direction direction, const std::string& channel);

}  // namespace lw::detail
