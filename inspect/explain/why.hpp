#pragma once

#include "history.hpp"

namespace lw::detail {

/// Lines that explain the last payload at a channel, what keeps it false, or what keeps one from
/// coming. `present` is 0 if the component is gone.
std::string explain(const History& history, const Scripts& scripts, Component component,
                    ComponentIndex present, Direction direction, const std::string& channel);

}  // namespace lw::detail
