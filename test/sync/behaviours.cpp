#include "behaviours.hpp"

#include "support/machine_graph.hpp"
#include "visual_script/builder.hpp"

namespace lw::test::sync {
namespace {

fsm::Action action_from(Grammar& grammar, const std::string& type, std::string_view values) {
    return {type, fsm::Json::parse(grammar.expand(values))};
}

fsm::Action random_action(Grammar& grammar) {
    static const std::vector<std::pair<std::string, std::string>> actions{
        {"Wait", R"({"seconds": `time`})"},
        {"Wait", R"({"seconds": `time`})"},
        {"TweenProperty", R"({"target": `target`, "to": "`digit`", "duration": `time`})"},
        {"TweenProperty",
         R"({"target": {"field": "position"}, "to": "1,`digit`", "duration": `time`, "relative": true})"},
        {"WatchButton", R"({"buttonObject": "`button`"})"},
        {"WatchButton", R"({"buttonObject": "`button`"})"},
        {"PlayAnimation", R"({"targetObject": "`button`", "waitForFinish": true})"},
        {"SpawnScene", R"({"scene": "Wasp", "spawnedName": "`pet`", "x": `digit`})"},
        {"DestroyObject", R"({"targetObject": "`pet`"})"},
        {"RandomProperty", R"({"target": `target`, "min": 0, "max": 9})"},
        {"ModifyProperty", R"({"target": `target`, "operand": "0.1", "everyFrame": `rarely`})"},
        {"SetProperty",
         R"({"target": {"field": "mood"}, "valueVariable": "word", "everyFrame": `rarely`})"},
        {"SendEvent", R"({"eventName": "GO", "delaySec": `time`})"},
        {"Stutter", "{}"}};
    const auto& [type, values] = actions[grammar.below(actions.size())];
    return action_from(grammar, type, values);
}

}  // namespace

std::string random_machine(Grammar& grammar) {
    grammar.choices["target"] = {R"({"field": "x"})", R"({"object": "EastGuest", "field": "y"})",
                                 R"({"component": "Variable", "field": "n"})"};
    grammar.choices["button"] = {"Pad0", "Pad0", "Pad1", "Pad2", "PadEast", "PadWest"};
    grammar.choices["pet"] = {"Rex", "Fido"};
    grammar.choices["rarely"] = {"false", "false", "false", "true"};
    constexpr int first = 2;
    constexpr int count = 4;
    const auto any_state = [&] { return first + static_cast<int>(grammar.below(count)); };

    std::vector<fsm::Json> nodes;
    std::vector<fsm::Json> links{fsm::link(1, first)};
    for (int id = first; id < first + count; ++id) {
        std::vector<fsm::Action> flow;
        // It comes first, since a random action before it may wait for good.
        if (id == first) {
            flow = {{"SetProperty", {{"target", fsm::field("mood")}, {"value", "awake"}}},
                    {"Log", {{"message", "SetProperty"}}}};
        }
        for (std::size_t left = grammar.below(4); left-- > 0;) {
            const fsm::Action action = random_action(grammar);
            // A wasp does not live long, so there would seldom be one to destroy.
            if (action.type == "DestroyObject" && grammar.below(3) != 0) {
                flow.push_back(
                    {"SpawnScene",
                     {{"scene", "Wasp"}, {"spawnedName", action.values["targetObject"]}}});
            }
            flow.push_back(action);
            flow.push_back({"Log", {{"message", action.type}}});
        }
        nodes.push_back(fsm::state(id, "S" + std::to_string(id), {"FINISHED", "GO"}, flow));
        links.push_back(fsm::link(id, any_state(), 0));
        links.push_back(fsm::link(id, any_state(), 1));
    }
    if (grammar.below(2) == 0) {
        nodes.push_back(fsm::node(20, "Update"));
        links.push_back(fsm::link(20, any_state()));
    }
    return fsm::graph(nodes, links);
}

std::string random_wasp_machine(Grammar& grammar) {
    return fsm::graph_of(
        {action_from(
             grammar, "TweenProperty",
             R"({"target": {"object": "Body", "field": "z"}, "to": "5", "duration": `time`})"),
         action_from(grammar, "Log", R"({"message": "sting"})"),
         action_from(grammar, "Wait", R"({"seconds": `time`})"),
         action_from(grammar, "DestroyObject", "{}")});
}

std::string random_rules(Grammar& grammar) {
    return grammar.expand(R"({"rules": [
      {"name": "trap", "trigger": "OnCustom", "actions": [
        {"type": "Delay", "params": [`time`]}, {"type": "DealDamage", "params": [`digit`]},
        {"type": "Delay", "params": [`time`]}, {"type": "ShowMessage", "params": ["late"]}]},
      {"name": "walk", "trigger": "OnKeyPress", "actions": [
        {"type": "MoveToward", "params": [`digit`, `digit`, 0, 9]},
        {"type": "SetWorldFlag", "params": ["walked", 1]}]},
      {"name": "beat", "trigger": "OnTimer", "triggerParam": "0.3",
       "conditions": [{"flag": "walked"}], "actions": [{"type": "HealEntity", "params": [1]}]},
      {"name": "first", "trigger": "OnKeyPress", "oneShot": true, "actions": [
        {"type": "Delay", "params": [`time`]}, {"type": "SpawnEntity", "params": ["Wasp"]}]}]})");
}

std::string random_dialogue(Grammar& grammar) {
    return grammar.expand(R"({"id": "talk", "nodes": [
      {"id": "hello", "text": "Hello.", "displayDuration": `time`, "nextNode": "ask"},
      {"id": "ask", "type": "choice", "text": "Well?", "choices": [
        {"text": "Pay.", "condition": "rich", "nextNode": "pay"},
        {"text": "Again.", "nextNode": "hello"}, {"text": "Leave."}]},
      {"id": "pay", "type": "event", "eventName": "paid", "eventData": "1", "nextNode": "bye"},
      {"id": "bye", "text": "Thanks.", "displayDuration": `time`}]})");
}

std::string counting_visual_script() {
    Builder graph;
    graph.script.variables = {{"total"}};
    const Out update = graph.add("OnUpdate");
    graph.set(update, "total", graph.add("Add", {graph.get("total"), update[1]}));
    const Out damaged = graph.add("OnDamaged");
    const Out sum = graph.set(damaged, "total", graph.add("Add", {graph.get("total"), damaged[1]}));
    graph.show(sum, graph.add("Add", {graph.get("total"), graph.add("Random")}));
    return graph.text();
}

}  // namespace lw::test::sync
