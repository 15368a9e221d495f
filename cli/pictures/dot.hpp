#pragma once

#include "diagram.hpp"

namespace lw::cli {

// In points. The page draws cards by these too.
constexpr std::size_t title_height = 38;
constexpr std::size_t row_height = 20;

std::string as_dot(const Wiring& wiring, const Diagram& diagram);

/// The statements that say how to lay such a graph out. `alone` names the cards that have no lines.
std::string arrangement_for(const Complexity& graph, const std::vector<std::string>& alone);

/// In points, with a margin, for a monospaced font of 12 points. A character of three bytes or more
/// is taken to be twice as wide.
std::size_t width_of(std::string_view label);

/// A name or an expression, shortened and made printable.
std::string label_of(std::string_view text);
/// For Graphviz's HTML-like labels, where `\N` would be replaced too.
std::string markup(std::string_view label);

}  // namespace lw::cli
