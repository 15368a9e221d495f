#include "dot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include <levelwire/spelling.hpp>

#include "console.hpp"

namespace lw::cli {
namespace {

constexpr std::size_t longest_label = 40;

std::string card_of(const Wiring::Box& box, const std::string& name, const Diagram::Card& card) {
    std::size_t width = std::max(width_of(name), width_of(label_of(box.type)));
    for (const std::size_t at : card.channels)
        width = std::max(width, width_of(label_of(box.channels[at].name)));
    std::string rows;
    for (const std::size_t at : card.channels) {
        rows += fmt::format(R"(<tr><td port="p{}" height="{}" align="{}"> {} </td></tr>)", at,
                            row_height, box.channels[at].is_input ? "left" : "right",
                            markup(label_of(box.channels[at].name)));
    }
    return fmt::format(
        R"(c{} [shape=plain style="" label=<<table cellborder="0" cellspacing="0" cellpadding="0" color="#8a94a8" bgcolor="white">)"
        R"(<tr><td width="{}" height="{}" bgcolor="{}"><b>{}</b><br/><font point-size="10" color="#566078">{}</font></td></tr>{}</table>>];)",
        card.box, width, title_height, box.is_instance ? "#e7defa" : "#dce8fb", markup(name),
        markup(label_of(box.type)), rows);
}

const char* look_of(const Wiring::Node& node) {
    if (node.role == Trace::Node::Role::constant) return R"( fillcolor="#f1f2f5" color="#c3c8d4")";
    return node.is_loose() ? R"( style="rounded,dashed" color="#c93c37")" : "";
}

std::string pill_of(const Wiring::Node& node, const Diagram::Pill& pill) {
    const std::string text = label_of(pill.text);
    const std::string variable = label_of(node.variable);
    return fmt::format("n{} [width={:.2f} height={} label=<{}{}>{}];", pill.node,
                       static_cast<double>(std::max(width_of(text), width_of(variable))) / 72,
                       variable.empty() ? 0.34 : 0.53,
                       variable.empty() ? "" : "<b>" + markup(variable) + "</b><br/>", markup(text),
                       look_of(node));
}

std::string name_of(const Diagram::End& end, char side) {
    if (end.node != Wiring::none) return fmt::format("n{}", end.node);
    return fmt::format("c{}:p{}:{}", end.port.first, end.port.second, side);
}

/// Such a graph would take minutes to lay out in columns, and be no clearer for it.
bool is_tangled(const Complexity& graph) { return graph.columns_passed > 10'000; }

/// Graphviz's full effort takes minutes on a big level.
const char* effort_for(const Complexity& graph) {
    if (is_tangled(graph)) {
        return R"(  graph [layout=sfdp overlap=prism sep="+16" outputorder=edgesfirst];)"
               "\n";
    }
    const bool is_big = graph.lines > 400 || graph.columns_passed > 1'500;
    return is_big ? "  graph [nslimit=2 nslimit1=2 mclimit=0.1];\n" : "";
}

/// Hidden edges make rows of the cards that are alone, which would else be strewn about.
std::string shelf_of(const std::vector<std::string>& names) {
    std::size_t columns = 6;
    while (columns * columns < names.size()) ++columns;
    std::string text = "  subgraph cluster_alone {\n    style=invis; label=\"\"; margin=0;\n";
    for (std::size_t at = 0; at < names.size(); at += columns) {
        const auto row = std::span(names).subspan(at, std::min(columns, names.size() - at));
        text += fmt::format("    {}{};\n", fmt::join(row, " -> "),
                            row.size() > 1 ? " [style=invis]" : "");
    }
    return text + "  }\n";
}

std::string title_of(const Wiring::Box& box, const Diagram& diagram) {
    // In an instance's frame, a part's own name is enough.
    return label_of(box.instance == Wiring::none || is_tangled(diagram.complexity)
                        ? box.name
                        : box.name.substr(box.name.rfind('/') + 1));
}

struct Frame {
    std::vector<std::string> statements;
    std::vector<std::size_t> inner;
};

void write_frame(const Wiring& wiring, std::map<std::size_t, Frame>& frames, std::size_t number,
                 const std::string& indent, std::string& text) {
    for (const std::string& statement : frames[number].statements)
        text += indent + statement + '\n';
    for (const std::size_t inner : frames[number].inner) {
        text += fmt::format(
            "{0}subgraph cluster_{1} {{\n{0}  label=<{2}>; labeljust=l; style=\"rounded,filled\"; "
            "color=\"#b9a6e6\"; fillcolor=\"#faf8ff\"; fontcolor=\"#6a4fb3\"; margin=16;\n",
            indent, inner, markup(label_of(wiring.boxes[inner].name)));
        write_frame(wiring, frames, inner, indent + "  ", text);
        text += indent + "}\n";
    }
}

}  // namespace

std::string markup(std::string_view label) {
    std::string text;
    for (const char byte : label) {
        if (byte == '\\') text += '\\';
        const bool is_special = std::string_view("<>&\"[]").find(byte) != std::string_view::npos;
        text += is_special ? fmt::format("&#{};", int{byte}) : std::string(1, byte);
    }
    return text.find_first_not_of(' ') == std::string::npos ? "&#160;" : text;
}

std::string label_of(std::string_view text) {
    return cut_to(longest_label, printable(text.substr(0, 8 * longest_label)), "…");
}

std::size_t width_of(std::string_view label) {
    const auto is_wide = [](char byte) { return static_cast<unsigned char>(byte) >= 0xE0; };
    const auto cells =
        std::ranges::count_if(label, starts_character) + std::ranges::count_if(label, is_wide);
    return static_cast<std::size_t>(cells) * 73 / 10 + 20;
}

std::string arrangement_for(const Complexity& graph, const std::vector<std::string>& alone) {
    // Pieces are wide, so a few look best one above the other. Graphviz packs them before it
    // turns the picture on its side: its row is our column, and its first piece our lowest.
    constexpr std::size_t few_pieces = 6;
    return fmt::format("  packmode=\"array_t{}\";\n{}{}", graph.pieces <= few_pieces ? "ci1" : "",
                       effort_for(graph),
                       alone.empty() || is_tangled(graph) ? "" : shelf_of(alone));
}

std::string as_dot(const Wiring& wiring, const Diagram& diagram) {
    std::map<std::size_t, Frame> frames;
    std::vector<std::string> alone;
    for (const Diagram::Card& card : diagram.cards) {
        if (card.is_alone) alone.push_back(fmt::format("c{}", card.box));
        const Wiring::Box& box = wiring.boxes[card.box];
        if (box.is_instance) frames[box.instance].inner.push_back(card.box);
        frames[box.is_instance ? card.box : box.instance].statements.push_back(
            card_of(box, title_of(box, diagram), card));
    }
    for (const Diagram::Pill& pill : diagram.pills) {
        frames[wiring.nodes[pill.node].instance].statements.push_back(
            pill_of(wiring.nodes[pill.node], pill));
    }

    std::string text = R"(digraph level {
  graph [rankdir=LR nodesep=0.3 ranksep=0.45 pad=0.2 pack=24 fontname="monospace" fontsize=12];
  node [shape=box style="rounded,filled" fillcolor="#fff4d9" color="#c9a64a" margin=0 fontname="monospace" fontsize=12];
  edge [color="#7a8499" arrowsize=0.7];
)";
    if (diagram.unwired != 0) {
        text += fmt::format("  label=\"{} with no wires left out\";\n",
                            counted(diagram.unwired, "component"));
    }
    text += arrangement_for(diagram.complexity, alone);
    write_frame(wiring, frames, Wiring::none, "  ", text);
    for (const Diagram::Line& line : diagram.lines) {
        text +=
            fmt::format("  {} -> {} [id=e{}{}];\n", name_of(line.from, 'e'), name_of(line.to, 'w'),
                        &line - diagram.lines.data(), line.is_computed ? " style=dashed" : "");
    }
    return text + "}\n";
}

}  // namespace lw::cli
