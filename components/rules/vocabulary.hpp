#pragma once

#include <array>
#include <string_view>

#include <levelwire/rules.hpp>

// The triggers, actions and conditions that a file may have.
namespace lw::rules {

struct Trigger {
    /// What the payload of its input is.
    enum class Takes { entity, name, nothing };

    std::string_view name;
    std::string_view input;
    Takes takes;
};

constexpr std::array<Trigger, 16> triggers{{
    {"OnStart", "", Trigger::Takes::nothing},
    {"OnTimer", "", Trigger::Takes::nothing},
    {"OnCustom", "custom", Trigger::Takes::name},
    {"OnTriggerEnter", "trigger_enter", Trigger::Takes::entity},
    {"OnTriggerExit", "trigger_exit", Trigger::Takes::entity},
    {"OnDamaged", "damaged", Trigger::Takes::entity},
    {"OnKilled", "killed", Trigger::Takes::entity},
    {"OnCollision", "collision", Trigger::Takes::entity},
    {"OnEntityCreated", "entity_created", Trigger::Takes::entity},
    {"OnEntityDestroyed", "entity_destroyed", Trigger::Takes::entity},
    {"OnItemPickup", "item_pickup", Trigger::Takes::entity},
    {"OnKeyPress", "key_down", Trigger::Takes::name},
    {"OnKeyRelease", "key_up", Trigger::Takes::name},
    {"OnQuestComplete", "quest_complete", Trigger::Takes::name},
    {"OnWeatherChange", "weather_change", Trigger::Takes::name},
    {"OnTimeOfDay", "time_of_day", Trigger::Takes::name},
}};
constexpr std::size_t on_start = 0;
constexpr std::size_t on_timer = 1;
constexpr std::size_t on_custom = 2;

enum class Verb {
    announce,  ///< Emits its parameter from the channel.
    deliver,   ///< Sends its parameters to that input of the subject.
    spawn,
    destroy,
    enable,
    disable,
    teleport,
    move_toward,
    damage,
    heal,
    show_dialogue,
    set_variable,
    set_flag,
    delay,
    fire,
};

struct ActionType {
    std::string_view name;
    /// For each parameter: `t` a text, `n` a number, `i` a whole one, `e` an entity.
    std::string_view takes;
    Verb verb;
    std::string_view channel = {};
};

constexpr std::array<ActionType, 24> action_types{{
    {"SpawnEntity", "t", Verb::spawn},
    {"DestroyEntity", "e", Verb::destroy},
    {"EnableEntity", "e", Verb::enable, "active"},
    {"DisableEntity", "e", Verb::disable, "active"},
    {"SetPosition", "nnn", Verb::deliver, "position"},
    {"MoveToward", "nnnn", Verb::move_toward, "position"},
    {"TeleportEntity", "ennn", Verb::teleport, "position"},
    {"RotateEntity", "nnn", Verb::deliver, "rotation"},
    {"SetHealth", "n", Verb::deliver, "health"},
    {"DealDamage", "n", Verb::damage, "damage"},
    {"HealEntity", "n", Verb::heal, "heal"},
    {"PlaySound", "t", Verb::announce, "sound"},
    {"StopSound", "t", Verb::announce, "stop_sound"},
    {"PlayAnimation", "t", Verb::deliver, "animation"},
    {"ApplyForce", "nnn", Verb::deliver, "force"},
    {"ApplyImpulse", "nnn", Verb::deliver, "impulse"},
    {"ShowDialogue", "t", Verb::show_dialogue, "start"},
    {"ShowMessage", "t", Verb::announce, "message"},
    {"SetWeather", "i", Verb::announce, "weather"},
    {"SetTimeOfDay", "n", Verb::announce, "hour"},
    {"SetWorldVariable", "tn", Verb::set_variable},
    {"SetWorldFlag", "tn", Verb::set_flag},
    {"Delay", "n", Verb::delay},
    {"FireCustomEvent", "t", Verb::fire, "custom"},
}};

/// Besides those that the tables name.
constexpr std::array<std::string_view, 4> other_channels{"enable", "disable", "fired", "spawned"};

/// In the order of `RuleCondition::Kind`.
constexpr std::array<std::string_view, 7> condition_keys{"all",  "any",      "not",     "fact",
                                                         "flag", "variable", "property"};
/// In the order of `kit::Comparison`.
constexpr std::array<std::string_view, 6> comparison_signs{"==", "!=", "<", ">", "<=", ">="};

/// As a payload. Nothing and false are "".
inline std::string text_of(const stock::RuleValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* number = std::get_if<double>(&value)) return Payload(*number).text();
    return Payload(value == stock::RuleValue(true)).text();
}

inline double number_of(const stock::RuleValue& value) {
    return Payload(text_of(value)).number().value_or(0);
}

/// "" if it stands for no one in particular.
inline std::string entity_of(const stock::RuleValue& value) {
    std::string text = text_of(value);
    return text == "0" ? "" : text;
}

}  // namespace lw::rules
