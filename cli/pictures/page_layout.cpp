#include "page_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dot.hpp"
#include "flow_order.hpp"
#include "outline.hpp"

namespace lw::cli {
namespace {

// In points.
constexpr std::size_t room_for_value = 56;
/// For the button that opens a card, at the end of its title.
constexpr std::size_t room_for_button = 36;
/// A machine's head also has its state, and a group's the number of its members.
constexpr std::size_t room_for_status = 76;

std::string blank_card(const Sheet::Card& card, const Wiring::Box& box) {
    const bool has_status = box.type == "machine" || box.type == "group";
    std::size_t width = std::max(
        width_of(card.label) + (box.is_instance || box.type == "machine" ? room_for_button : 0),
        width_of(label_of(box.type)) + (has_status ? room_for_status : 0));
    std::string rows;
    for (std::size_t at = 0; at < card.rows.size(); ++at) {
        width = std::max(width, width_of(card.rows[at].label) + room_for_value);
        rows += fmt::format(R"(<tr><td port="p{}" height="{}"></td></tr>)", at, row_height);
    }
    return fmt::format(
        R"([shape=plain label=<<table cellborder="0" cellspacing="0" cellpadding="0">)"
        R"(<tr><td port="head" width="{}" height="{}"></td></tr>{}</table>>])",
        width, title_height, rows);
}

std::string blank_box(std::size_t width, std::size_t height) {
    constexpr double points_an_inch = 72;
    return fmt::format("[width={:.2f} height={:.2f}]", static_cast<double>(width) / points_an_inch,
                       static_cast<double>(height) / points_an_inch);
}

std::string name_of_end(const Sheet::End& end, char side) {
    if (end.is_pill) return fmt::format("n{}", end.index);
    if (end.row == Wiring::none) return fmt::format("c{}:head:{}", end.index, side);
    return fmt::format("c{}:p{}:{}", end.index, end.row, side);
}

/// One for each wire. The cards are the first vertices, and the pills follow.
std::vector<Edge> edges_of(const Sheet& sheet) {
    const auto vertex_of = [&](const Sheet::End& end) {
        return end.index + (end.is_pill ? sheet.cards.size() : 0);
    };
    std::vector<Edge> edges;
    edges.reserve(sheet.wires.size());
    for (const Sheet::Wire& wire : sheet.wires)
        edges.emplace_back(vertex_of(wire.from), vertex_of(wire.to));
    return edges;
}

std::string arrangement_of(const Sheet& sheet, const std::vector<Edge>& edges) {
    const std::size_t cards = sheet.cards.size();
    Outline outline(cards + sheet.pills.size());
    std::vector<bool> has_wire(cards + sheet.pills.size());
    for (const auto& [from, to] : edges) {
        outline.connect(from, to);
        has_wire[from] = has_wire[to] = true;
    }
    Complexity complexity{sheet.wires.size(), 0, outline.columns_passed()};
    std::vector<std::string> alone;
    for (std::size_t vertex = 0; vertex < has_wire.size(); ++vertex) {
        if (vertex < cards && !has_wire[vertex]) {
            alone.push_back(fmt::format("c{}", vertex));
        } else if (outline.piece_of(vertex) == vertex) {
            ++complexity.pieces;
        }
    }
    return arrangement_for(complexity, alone);
}

nlohmann::json shapes_in(nlohmann::json graph) {
    using nlohmann::json;
    json shapes = json::object();
    for (const json& object : graph["objects"]) {
        if (object.contains("pos"))
            shapes[object.value("name", "")] = {object["pos"], object["width"], object["height"]};
    }
    for (const json& edge : graph["edges"]) {
        if (const std::string id = edge.value("id", ""); !id.empty())
            shapes[id] = json::array({edge.value("pos", ""), edge.value("lp", "")});
    }
    return shapes;
}

}  // namespace

std::size_t PageLayout::add(const Sheet& sheet, const Wiring& wiring, const Diagram& diagram) {
    // Wires between cards come in bundles, which need more room to turn than a chain of pills does.
    std::string dot = fmt::format("  graph [nodesep=0.3 ranksep={} pack=24];\n",
                                  sheet.pills.size() * 2 < sheet.cards.size() ? 0.8 : 0.36);
    for (std::size_t at = 0; at < sheet.cards.size(); ++at) {
        const Sheet::Card& card = sheet.cards[at];
        dot += fmt::format("  c{} {};\n", at, blank_card(card, wiring.boxes[card.box]));
    }
    for (std::size_t at = 0; at < sheet.pills.size(); ++at) {
        const Diagram::Pill& pill = diagram.pills[sheet.pills[at]];
        const std::string variable = label_of(wiring.nodes[pill.node].variable);
        const std::size_t width = std::max(width_of(label_of(pill.text)), width_of(variable));
        dot += fmt::format("  n{} {};\n", at,
                           blank_box(width, variable.empty() ? row_height + 4 : title_height));
    }
    std::vector<Edge> edges = edges_of(sheet);
    const std::vector<std::size_t> places =
        flow_order(sheet.cards.size() + sheet.pills.size(), edges);
    for (std::size_t at = 0; at < edges.size(); ++at) {
        const std::string from = name_of_end(sheet.wires[at].from, 'e');
        const std::string to = name_of_end(sheet.wires[at].to, 'w');
        if (places[edges[at].first] <= places[edges[at].second]) {
            dot += fmt::format("  {} -> {} [id=e{}];\n", from, to, at);
        } else {
            dot += fmt::format("  {} -> {} [id=e{} dir=back];\n", to, from, at);
            std::swap(edges[at].first, edges[at].second);
        }
    }
    return add_graph(dot + arrangement_of(sheet, edges));
}

std::size_t PageLayout::add(const stock::Chart& chart) {
    std::string dot = "  graph [nodesep=0.4 ranksep=0.3];\n";
    for (std::size_t at = 0; at < chart.boxes.size(); ++at) {
        const stock::Chart::Box& box = chart.boxes[at];
        std::size_t width = width_of(label_of(box.title));
        for (const std::string& line : box.lines) width = std::max(width, width_of(label_of(line)));
        dot += fmt::format("  c{} {};\n", at,
                           blank_box(width, (box.lines.size() + 1) * row_height + 10));
    }
    for (std::size_t at = 0; at < chart.arrows.size(); ++at) {
        const stock::Chart::Arrow& arrow = chart.arrows[at];
        dot += fmt::format(
            R"(  c{} -> c{} [id=e{} label=<<table border="0" cellspacing="0" cellpadding="0">)"
            R"(<tr><td width="{}" height="{}"></td></tr></table>>];{})",
            arrow.from, arrow.to, at, width_of(label_of(arrow.label)), row_height, '\n');
    }
    return add_graph(dot);
}

std::size_t PageLayout::add_graph(const std::string& statements) {
    return numbers_.try_emplace(statements, numbers_.size()).first->second;
}

std::optional<nlohmann::json> PageLayout::shapes(const LayOut& lay_out) const {
    nlohmann::json layouts = nlohmann::json::array();
    // Graphviz 2.43 can crash on a cluster in any graph but its first, so each has a run of its
    // own.
    for (const auto& [statements, number] : numbers_) {
        const auto laid_out = lay_out(
            "digraph {\n  graph [rankdir=LR];\n  node [shape=box label=\"\" margin=0];\n"
            "  edge [arrowsize=0.7];\n" +
            statements + "}\n");
        if (!laid_out) return std::nullopt;
        layouts[number] = shapes_in(nlohmann::json::parse(*laid_out));
    }
    return layouts;
}

}  // namespace lw::cli
