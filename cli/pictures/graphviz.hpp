#pragma once

#include <optional>

#include "console.hpp"

namespace lw::cli {

/// What Graphviz's `dot` makes of the graph, in one of its formats. Nothing, with an error printed,
/// if it cannot be run. `if_too_large` is the hint for a graph that Graphviz cannot cope with.
std::optional<std::string> lay_out(const std::string& graph, std::string_view format,
                                   const std::string& if_too_large, const Console& console);

}  // namespace lw::cli
