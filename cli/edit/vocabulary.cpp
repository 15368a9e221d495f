#include "vocabulary.hpp"

#include "dialogue/node_keys.hpp"
#include "machine/flow_reader.hpp"
#include "rules/vocabulary.hpp"

namespace lw::cli {
namespace {

Message settings_message(const std::vector<kit::Setting>& settings) {
    // In the order of `kit::Setting::Kind`.
    constexpr std::array kinds{"text",   "long_text", "number", "whole",     "truth",
                               "option", "target",    "value",  "component", "event",
                               "prefab", "condition", "link",   "choices"};
    Message list = Message::array();
    for (const kit::Setting& setting : settings) {
        list.push_back(
            {{"key", setting.key},
             {"label", setting.label},
             {"kind", kinds.at(static_cast<std::size_t>(setting.kind))},
             {"fallback", setting.fallback.empty() ? Message() : Message::parse(setting.fallback)},
             {"variableKey", setting.variable_key},
             {"otherKey", setting.other_key},
             {"options", setting.options}});
    }
    return list;
}

Message machine_vocabulary() {
    constexpr std::array<std::string_view, machine::node_types.size()> helps{
        "Begins a track, before Start does.",
        "Begins a track: wire it to the first state.",
        "Begins a track after Start does, as for a watcher.",
        "Holds the machine's variables.",
        "Runs its actions, and waits for one of its events.",
        "Folds some states into one box.",
        "Where a wire into this group arrives.",
        "Leaves this group by the exit of the same name."};
    Message nodes = Message::array();
    for (std::size_t at = 0; at < machine::node_types.size(); ++at) {
        const auto type = static_cast<machine::NodeType>(at);
        nodes.push_back({{"name", machine::node_types.at(at)},
                         {"help", helps.at(at)},
                         {"atRoot", type <= machine::NodeType::group},
                         {"inGroup", type >= machine::NodeType::state}});
    }
    Message actions = Message::array();
    for (const machine::ActionType& type : machine::action_types()) {
        actions.push_back({{"name", type.name},
                           {"category", type.category},
                           {"help", type.help},
                           {"settings", settings_message(type.settings)},
                           {"pins", type.pins}});
    }
    return {{"nodes", nodes}, {"actions", actions}, {"variableTypes", machine::variable_types}};
}

Message dialogue_vocabulary() {
    constexpr std::array<std::string_view, dialogue::node_types.size()> helps{
        "Says a line, and goes on after some seconds. With 0 it waits for `advance`.",
        "Says a line, and offers answers.", "Goes one way or the other, by a condition.",
        "Emits an output of the dialogue, and goes on.",
        "Ends the conversation. Its text stays showing."};
    Message nodes = Message::array();
    for (std::size_t at = 0; at < dialogue::node_types.size(); ++at) {
        nodes.push_back({{"name", dialogue::node_types.at(at)},
                         {"help", helps.at(at)},
                         {"settings", settings_message(dialogue::keys_of(
                                          static_cast<dialogue::Node::Type>(at)))}});
    }
    return {{"nodes", nodes}, {"choice", settings_message(dialogue::keys_of_choice())}};
}

/// Its category in the palette, and what its parameters are called.
std::pair<std::string_view, std::vector<std::string_view>> words_of(const rules::ActionType& type) {
    using enum rules::Verb;
    switch (type.verb) {
        case announce: return {"Effects", {type.channel == "stop_sound" ? "sound" : type.channel}};
        case deliver:
            if (type.takes.size() == 1) return {"Subject", {type.channel}};
            if (type.channel == "rotation") return {"Subject", {"pitch", "yaw", "roll"}};
            return {"Subject", {"x", "y", "z"}};
        case move_toward: return {"Subject", {"x", "y", "z", "speed"}};
        case damage:
        case heal: return {"Subject", {"amount"}};
        case spawn: return {"Entities", {"prefab"}};
        case destroy:
        case enable:
        case disable: return {"Entities", {"entity"}};
        case teleport: return {"Entities", {"entity", "x", "y", "z"}};
        case show_dialogue: return {"Effects", {"dialogue"}};
        case set_variable: return {"World", {"variable", "value"}};
        case set_flag: return {"World", {"flag", "on"}};
        case delay: return {"Flow", {"seconds"}};
        case fire: break;
    }
    return {"Flow", {"event"}};
}

Message rules_vocabulary() {
    // In the order of `rules::Trigger::Takes`.
    constexpr std::array payloads{"entity", "name", "nothing"};
    Message triggers = Message::array();
    for (const rules::Trigger& trigger : rules::triggers) {
        const bool is_timer = trigger.name == rules::triggers[rules::on_timer].name;
        triggers.push_back(
            {{"name", trigger.name},
             {"input", trigger.input},
             {"takes",
              is_timer ? "seconds" : payloads.at(static_cast<std::size_t>(trigger.takes))}});
    }
    Message actions = Message::array();
    for (const rules::ActionType& type : rules::action_types) {
        const auto [category, labels] = words_of(type);
        actions.push_back({{"name", type.name},
                           {"category", category},
                           {"takes", type.takes},
                           {"labels", labels}});
    }
    return {{"triggers", triggers},
            {"actions", actions},
            {"conditions", rules::condition_keys},
            {"comparisons", rules::comparison_signs}};
}

}  // namespace

Message vocabulary() {
    return {{"machine", machine_vocabulary()},
            {"dialogue", dialogue_vocabulary()},
            {"rules", rules_vocabulary()},
            {"script", script_vocabulary()}};
}

}  // namespace lw::cli
