#pragma once

#include <nlohmann/json.hpp>

// Builds the JSON of machine graphs.
namespace lw::test::fsm {

using Json = nlohmann::json;

inline Json node(int id, const std::string& type, const Json& values = Json::object()) {
    return {{"id", id}, {"type", "Fsm" + type}, {"values", values}, {"x", 0}, {"y", 0}};
}

inline Json link(int from, int to, int pin = 0) {
    return {{"from", from}, {"fromPin", pin}, {"to", to}, {"toPin", 0}};
}

inline Json canvas(const std::vector<Json>& nodes, const std::vector<Json>& links) {
    return {{"nodes", nodes}, {"links", links}};
}

struct Action {
    std::string type;
    Json values;
};

/// Its actions are wired one to the next, and have the IDs from `100 * id + 1` on.
inline Json state(int id, const std::string& name, const std::vector<std::string>& transitions,
                  const std::vector<Action>& actions = {}, std::vector<Json> more_links = {}) {
    std::vector<Json> nodes(1, node(100 * id, "ActionEntry"));
    for (const auto& [type, values] : actions) {
        const int next = 100 * id + static_cast<int>(nodes.size());
        nodes.push_back(node(next, type, values));
        more_links.push_back(link(next - 1, next));
    }
    Json made = node(id, "State", {{"name", name}, {"transitions", transitions}});
    made["graph"] = canvas(nodes, more_links);
    return made;
}

inline Json group(int id, const std::vector<std::string>& exits, const Json& inside) {
    Json made = node(id, "Group", {{"name", "Group"}, {"exits", exits}});
    made["graph"] = inside;
    return made;
}

/// With a Start node that has the ID 1, and the variables `n`, `speed`, `flag` and `word`.
inline std::string graph(std::vector<Json> nodes, const std::vector<Json>& links) {
    const auto variable = [](const char* type, const char* name, const Json& value,
                             bool is_enabled = true) {
        return Json{{"enabled", is_enabled},
                    {"type", type},
                    {"values", {{"name", name}, {"value", value}}}};
    };
    nodes.push_back(node(1, "Start"));
    nodes.emplace_back(node(99, "Variables"))["children"] = {
        variable("FsmNumberVar", "n", 0), variable("FsmNumberVar", "speed", 2),
        variable("FsmBoolVar", "flag", true), variable("FsmTextVar", "word", "hello"),
        variable("FsmNumberVar", "n", 5, false)};
    Json root = canvas(nodes, links);
    root["type"] = "FsmGraph";
    return root.dump(1);
}

/// `Busy` runs the actions, and then leads to `Done`.
inline std::string graph_of(const std::vector<Action>& actions) {
    return graph({state(2, "Busy", {"FINISHED"}, actions), state(3, "Done", {})},
                 {link(1, 2), link(2, 3)});
}

inline Json variable(const std::string& name) {
    return {{"object", ""}, {"component", "Variable"}, {"field", name}};
}

inline Json field(const std::string& name, const std::string& object = "") {
    return {{"object", object}, {"component", "Transform"}, {"field", name}};
}

}  // namespace lw::test::fsm
