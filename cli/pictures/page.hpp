#pragma once

#include "diagram.hpp"
#include "timeline.hpp"

namespace lw::cli {

/// One HTML file. `layout` is what Graphviz made of the diagram, as `json0`.
std::string page_of(std::string_view title, const Wiring& wiring, const Diagram& diagram,
                    const std::string& layout, const Timeline& timeline);

}  // namespace lw::cli
