#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace lw::cli {

using Edge = std::pair<std::size_t, std::size_t>;

/// Gives each vertex a place in a row, such that few edges lead backwards. Graphviz breaks a loop
/// wherever its search happens to close it, which can send a whole bundle of wires the wrong way.
std::vector<std::size_t> flow_order(std::size_t vertices, const std::vector<Edge>& edges);

}  // namespace lw::cli
