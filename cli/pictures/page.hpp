#pragma once

#include "diagram.hpp"
#include "insides.hpp"
#include "page_layout.hpp"
#include "timeline.hpp"

namespace lw::cli {

struct PageContents {
    std::string title;
    const Wiring& wiring;
    const Diagram& diagram;
    std::size_t centre;  ///< The box that the page opens at, or `none`.
    const Insides& insides;
    const Timeline& timeline;
};

/// One HTML file. Nothing if the layout fails.
std::optional<std::string> page_of(const PageContents& contents, const LayOut& lay_out);

}  // namespace lw::cli
