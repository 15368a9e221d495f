#include "page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <levelwire/spelling.hpp>

#include "console.hpp"
#include "dot.hpp"
#include "page_text.hpp"

namespace lw::cli {
namespace {

using nlohmann::json;

/// Graphviz is slow to place labels, and a larger chart could not be read anyway.
constexpr std::size_t most_chart_arrows = 300;

json number_or_null(std::size_t number) { return number == Wiring::none ? json() : json(number); }

json source_of(const Place& place) {
    return {printable(file_and_line(place)), printable(place.before), printable(place.marked),
            printable(place.after)};
}

/// By their numbers. A group's members are there even if no card shows them.
json boxes_of(const PageContents& contents) {
    std::set<std::size_t> numbers = contents.insides.members;
    for (const Diagram::Card& card : contents.diagram.cards) numbers.insert(card.box);
    json boxes = json::object();
    for (const std::size_t number : numbers) {
        const Wiring::Box& box = contents.wiring.boxes[number];
        json channels = json::array();
        for (const Wiring::Channel& channel : box.channels)
            channels.push_back({{"name", printable(channel.name)}, {"isInput", channel.is_input}});
        const auto chart = contents.insides.chart_of_box.find(number);
        boxes[std::to_string(number)] = {
            {"name", printable(box.name)},
            {"type", printable(box.type)},
            {"scope", number_or_null(box.instance)},
            {"isSlice", box.is_slice},
            {"chart", chart != contents.insides.chart_of_box.end() ? json(chart->second) : json()},
            {"channels", std::move(channels)},
            {"source", source_of(box.place)}};
    }
    return boxes;
}

json pills_of(const Wiring& wiring, const Diagram& diagram) {
    json pills = json::array();
    for (const Diagram::Pill& pill : diagram.pills) {
        const Wiring::Node& node = wiring.nodes[pill.node];
        pills.push_back({{"node", pill.node},
                         {"scope", number_or_null(node.instance)},
                         {"label", label_of(pill.text)},
                         {"sign", node.role == Trace::Node::Role::operation ? node.sign : ""},
                         {"variable", printable(node.variable)},
                         {"expression", printable(node.expression)},
                         {"isConstant", node.role == Trace::Node::Role::constant},
                         {"isLoose", node.is_loose()},
                         {"source", source_of(node.place)}});
    }
    return pills;
}

json lines_of(const Wiring& wiring, const Diagram& diagram) {
    const auto end_of = [](const Diagram::End& end) {
        return end.node != Wiring::none ? json{{"node", end.node}} : json{{"port", end.port}};
    };
    json lines = json::array();
    for (const Diagram::Line& line : diagram.lines) {
        const Wiring::Node& node = wiring.nodes[line.node];
        lines.push_back({{"node", line.node},
                         {"scope", number_or_null(node.instance)},
                         {"from", end_of(line.from)},
                         {"to", end_of(line.to)},
                         {"isComputed", line.is_computed},
                         {"expression", printable(node.expression)},
                         {"source", source_of(node.place)}});
    }
    return lines;
}

json data_of(const Sheet& sheet, std::size_t layout) {
    json cards = json::array();
    for (const Sheet::Card& card : sheet.cards) {
        json rows = json::array();
        for (const Sheet::Row& row : card.rows)
            rows.push_back({{"port", row.port}, {"label", row.label}, {"isInput", row.is_input}});
        cards.push_back({{"box", card.box},
                         {"label", card.label},
                         {"isOutside", card.is_outside},
                         {"rows", std::move(rows)}});
    }
    const auto end_of = [](const Sheet::End& end) {
        return end.is_pill ? json{{"pill", end.index}}
                           : json{{"card", end.index}, {"row", number_or_null(end.row)}};
    };
    json wires = json::array();
    for (const Sheet::Wire& wire : sheet.wires) {
        wires.push_back(
            {{"from", end_of(wire.from)}, {"to", end_of(wire.to)}, {"lines", wire.lines}});
    }
    return {{"scope", number_or_null(sheet.scope)},
            {"layout", layout},
            {"cards", std::move(cards)},
            {"pills", sheet.pills},
            {"wires", std::move(wires)}};
}

json data_of(const stock::Chart& chart, std::size_t layout) {
    json boxes = json::array();
    for (const stock::Chart::Box& box : chart.boxes) {
        json lines = json::array();
        for (const std::string& line : box.lines) lines.push_back(printable(line));
        boxes.push_back({{"title", printable(box.title)},
                         {"isState", box.role == stock::Chart::Box::Role::step},
                         {"lines", std::move(lines)}});
    }
    json labels = json::array();
    for (const stock::Chart::Arrow& arrow : chart.arrows) labels.push_back(printable(arrow.label));
    return {{"layout", layout}, {"boxes", std::move(boxes)}, {"arrows", std::move(labels)}};
}

void fill(std::string& page, std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
}

std::string page_with(const json& data) {
    // With no `<`, nothing in it can end the element.
    std::string inert;
    for (const char byte : data.dump(-1, ' ', true, json::error_handler_t::replace))
        byte == '<' ? inert += "\\u003c" : inert += byte;

    std::string page = page_html[0];
    fill(page, "/* styles */", fmt::to_string(fmt::join(page_css, "")));
    fill(page, "/* scripts */", fmt::to_string(fmt::join(page_js, "")));
    fill(page, "\"data\"</script>", inert + "</script>");
    return page;
}

}  // namespace

std::optional<std::string> page_of(const PageContents& contents, const LayOut& lay_out) {
    const auto& [title, wiring, diagram, centre, insides, timeline] = contents;
    PageLayout layout;
    json sheets = json::array();
    for (const Sheet& sheet : sheets_of(wiring, diagram))
        sheets.push_back(data_of(sheet, layout.add(sheet, wiring, diagram)));
    json charts = json::array();
    for (const stock::Chart& chart : insides.charts) {
        const bool is_drawn = !chart.boxes.empty() && chart.arrows.size() <= most_chart_arrows;
        charts.push_back(is_drawn ? data_of(chart, layout.add(chart)) : json());
    }
    const auto shapes = layout.shapes(lay_out);
    if (!shapes) return std::nullopt;

    return page_with({{"title", printable(title)},
                      {"titleHeight", title_height},
                      {"rowHeight", row_height},
                      {"unwired", diagram.unwired},
                      {"pipes", diagram.pipes},
                      {"centre", number_or_null(centre)},
                      {"boxes", boxes_of(contents)},
                      {"pills", pills_of(wiring, diagram)},
                      {"lines", lines_of(wiring, diagram)},
                      {"sheets", std::move(sheets)},
                      {"charts", std::move(charts)},
                      {"layouts", *shapes},
                      {"steps", timeline.steps},
                      {"waves", timeline.waves},
                      {"values", timeline.values},
                      {"isCutShort", timeline.is_cut_short}});
}

}  // namespace lw::cli
