#pragma once

#include <functional>

#include <nlohmann/json.hpp>

#include <levelwire/chart.hpp>

#include "sheets.hpp"

namespace lw::cli {

/// Gives what Graphviz makes of a graph as `json0`, or nothing if that fails.
using LayOut = std::function<std::optional<std::string>(const std::string& graph)>;

/// Gathers the graphs of a page. A graph has sizes and no text, so the instances of a prefab mostly
/// give the same one, and share its layout.
class PageLayout {
public:
    // Each returns the number of its layout. In that, a sheet's cards are called like `c0`, its
    // pills like `n0` and its wires like `e0`. A chart's boxes are cards, and its arrows wires.
    std::size_t add(const Sheet& sheet, const Wiring& wiring, const Diagram& diagram);
    std::size_t add(const stock::Chart& chart);

    /// For each layout, its shapes by their names. Nothing if Graphviz fails.
    [[nodiscard]] std::optional<nlohmann::json> shapes(const LayOut& lay_out) const;

private:
    std::size_t add_graph(const std::string& statements);

    std::map<std::string, std::size_t> numbers_;
};

}  // namespace lw::cli
