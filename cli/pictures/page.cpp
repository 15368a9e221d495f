#include "page.hpp"

#include <levelwire/spelling.hpp>

#include "console.hpp"
#include "dot.hpp"
#include "page_text.hpp"

namespace lw::cli {
namespace {

using nlohmann::json;

json source_of(const Place& place) {
    return {printable(file_and_line(place)), printable(place.before), printable(place.marked),
            printable(place.after)};
}

/// Graphviz's positions and sizes, by the names and IDs in the DOT.
std::map<std::string, json> geometry_of(const json& layout) {
    std::map<std::string, json> geometry;
    for (const json& object : layout.value("objects", json::array())) {
        json& shape = geometry[object.value("name", "")];
        for (const char* key : {"pos", "width", "height", "bb"}) {
            if (object.contains(key)) shape[key] = object[key];
        }
    }
    for (const json& edge : layout.value("edges", json::array()))
        geometry[edge.value("id", "")] = {{"pos", edge.value("pos", "")}};
    return geometry;
}

json end_of(const Diagram::End& end) {
    return end.node != Wiring::none ? json{{"node", end.node}} : json{{"port", end.port}};
}

json data_of(const Wiring& wiring, const Diagram& diagram, const json& layout) {
    std::map<std::string, json> geometry = geometry_of(layout);
    json data{{"titleHeight", title_height}, {"rowHeight", row_height},
              {"unwired", diagram.unwired},  {"pipes", diagram.pipes},
              {"cards", json::array()},      {"pills", json::array()},
              {"lines", json::array()}};
    for (const Diagram::Card& card : diagram.cards) {
        const Wiring::Box& box = wiring.boxes[card.box];
        json rows = json::array();
        for (const std::size_t at : card.channels) {
            rows.push_back({{"number", at},
                            {"name", label_of(box.channels[at].name)},
                            {"isInput", box.channels[at].is_input}});
        }
        const std::string number = std::to_string(card.box);
        data["cards"].push_back({{"box", card.box},
                                 {"name", printable(box.name)},
                                 {"label", title_of(box, diagram)},
                                 {"type", label_of(box.type)},
                                 {"isInstance", box.is_instance},
                                 {"rows", rows},
                                 {"source", source_of(box.place)},
                                 {"shape", geometry['c' + number]},
                                 {"frame", geometry["cluster_" + number]}});
    }
    for (const Diagram::Pill& pill : diagram.pills) {
        const Wiring::Node& node = wiring.nodes[pill.node];
        data["pills"].push_back(
            {{"node", pill.node},
             {"label", label_of(pill.text)},
             {"sign", node.role == Trace::Node::Role::operation ? node.sign : ""},
             {"variable", label_of(node.variable)},
             {"expression", printable(node.expression)},
             {"isConstant", node.role == Trace::Node::Role::constant},
             {"isLoose", node.is_loose()},
             {"source", source_of(node.place)},
             {"shape", geometry['n' + std::to_string(pill.node)]}});
    }
    for (const Diagram::Line& line : diagram.lines) {
        const Wiring::Node& node = wiring.nodes[line.node];
        data["lines"].push_back({{"node", line.node},
                                 {"from", end_of(line.from)},
                                 {"to", end_of(line.to)},
                                 {"isComputed", line.is_computed},
                                 {"expression", printable(node.expression)},
                                 {"source", source_of(node.place)},
                                 {"shape", geometry['e' + std::to_string(data["lines"].size())]}});
    }
    return data;
}

void fill(std::string& page, std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
}

}  // namespace

std::string page_of(std::string_view title, const Wiring& wiring, const Diagram& diagram,
                    const std::string& layout, const Timeline& timeline) {
    json data = data_of(wiring, diagram, json::parse(layout));
    data["title"] = printable(title);
    data["waves"] = timeline.waves;
    data["isCutShort"] = timeline.is_cut_short;
    // With no `<`, nothing in it can end the element.
    std::string inert;
    for (const char byte : data.dump(-1, ' ', true, json::error_handler_t::replace))
        byte == '<' ? inert += "\\u003c" : inert += byte;

    std::string page = page_html;
    fill(page, "/* page.css */", page_css);
    fill(page, "/* scripts */",
         std::string(graph_js) + camera_js + states_js + timeline_js + inspector_js + main_js);
    fill(page, "\"data\"</script>", inert + "</script>");
    return page;
}

}  // namespace lw::cli
