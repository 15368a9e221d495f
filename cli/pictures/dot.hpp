#pragma once

#include "diagram.hpp"

namespace lw::cli {

// In points. The page draws cards by these too.
constexpr std::size_t title_height = 38;
constexpr std::size_t row_height = 20;

/// Cards are called `c0` after their boxes, with ports like `p0`, and pills `n0` after their nodes.
/// Lines have IDs like `e0`, and instances are `cluster_0`. `spare_width` is room for a value in
/// each row.
std::string as_dot(const Wiring& wiring, const Diagram& diagram, std::size_t spare_width);

/// A name or an expression, shortened and made printable.
std::string label_of(std::string_view text);
/// For Graphviz's HTML-like labels, where `\N` would be replaced too.
std::string markup(std::string_view label);
std::string title_of(const Wiring::Box& box, const Diagram& diagram);

}  // namespace lw::cli
