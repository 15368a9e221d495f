#include <algorithm>

#include "visual_script/node_types.hpp"
#include "vocabulary.hpp"

namespace lw::cli {
namespace {

/// What the editor says of a node type. The runtime has no use for this.
struct NodeWords {
    std::string_view name;
    std::string_view category = "Other";
    // The names of the pins, with commas between them.
    std::string_view inputs = {};
    std::string_view outputs = {};
    std::string_view help = {};
};

// clang-format off
constexpr auto node_words = std::to_array<NodeWords>({
    {"OnStart",           "Events",    "", "", "Runs once, after the level's start-up."},
    {"OnUpdate",          "Events",    "", ",seconds", "Runs in each tick."},
    {"OnTriggerEnter",    "Events",    "", ",other", "Runs when the input `trigger_enter` receives."},
    {"OnTriggerExit",     "Events",    "", ",other", "Runs when the input `trigger_exit` receives."},
    {"OnCollision",       "Events",    "", ",other", "Runs when the input `collision` receives."},
    {"OnDamaged",         "Events",    "", ",amount", "Runs when the input `damaged` receives."},
    {"OnKeyPress",        "Events",    "", "", "Runs in the tick after the key has gone down."},
    {"OnCustomEvent",     "Events",    "", "", "Runs when the input of that custom event receives."},
    {"DefineCustomEvent", "Events",    "", "", "Like On Custom Event, and declares the event too."},
    {"Branch",            "Flow",      ",condition", "true,false", "Goes one way or the other."},
    {"ForLoop",           "Flow",      ",from,below", "body,index,done", "Runs its body for each whole number."},
    {"Sequence",          "Flow",      "", "", "Runs its outputs one after another."},
    {"DoNothing",         "Flow",      "", "", "Only goes on."},
    {"CallFunction",      "Flow",      "", "", "Calls a function, or raises a custom event."},
    {"ReturnValue",       "Flow",      "", "", "Ends the function or the event."},
    {"Comment",           "Flow",      "", "", "A note for the reader."},
    {"SetVariable",       "Variables", "", "", "Writes a variable or a parameter."},
    {"GetVariable",       "Variables", "", "", "Reads a variable or a parameter."},
    {"SetPosition",       "Actions",   ",entity,position", "", "Moves an entity."},
    {"SetRotation",       "Actions",   ",entity,rotation", "", "Turns an entity."},
    {"SetHealth",         "Actions",   ",entity,health", "", "Sets an entity's health."},
    {"ApplyForce",        "Actions",   ",entity,force", "", "Sends to an entity's input `force`."},
    {"PlaySound",         "Actions",   "", "", "Emits the name from the output `sound`."},
    {"PlayAnimation",     "Actions",   "", "", "Emits the name from the output `animation`."},
    {"FireEvent",         "Actions",   "", "", "Emits an output of that name."},
    {"SpawnEntity",       "Actions",   "", ",spawned", "Spawns an instance of a prefab."},
    {"DestroyEntity",     "Actions",   ",entity", "", "Destroys an entity."},
    {"PrintMessage",      "Actions",   ",text", "", "Emits the text from the output `print`."},
    {"GetSelf",           "Getters",   "", "entity", "The script's owner."},
    {"GetEntityByName",   "Getters",   "", "entity", "The component of that name."},
    {"GetPosition",       "Getters",   "entity", "position", "Where an entity is."},
    {"GetRotation",       "Getters",   "entity", "rotation", "How an entity is turned."},
    {"GetHealth",         "Getters",   "entity", "health", "An entity's health."},
    {"GetSpeed",          "Getters",   "entity", "speed", "An entity's speed."},
    {"GetKey",            "Getters",   "", "held", "Whether the key is held."},
    {"GetKeyDown",        "Getters",   "", "pressed", "Whether the key has gone down since the last tick."},
    {"GetDeltaTime",      "Getters",   "", "seconds", "The length of this tick."},
    {"Add",               "Math",      "a,b", "", "a + b"},
    {"Subtract",          "Math",      "a,b", "", "a - b"},
    {"Multiply",          "Math",      "a,b", "", "a * b"},
    {"Divide",            "Math",      "a,b", "", "a / b, or 0 if b is 0."},
    {"Negate",            "Math",      "a", "", "-a"},
    {"Abs",               "Math",      "a", "", "The number without its sign."},
    {"Lerp",              "Math",      "from,to,how far", "", "A number between two others."},
    {"Clamp",             "Math",      "value,least,most", "", "The value, kept between two limits."},
    {"Random",            "Math",      "", "", "A random number from 0 to 1."},
    {"RandomRange",       "Math",      "least,most", "", "A random number between two limits."},
    {"ToInt",             "Math",      "a", "", "The number without its fraction."},
    {"Normalize",         "Vectors",   "vector", "", "The same direction, with a length of 1."},
    {"DotProduct",        "Vectors",   "a,b", "", "The dot product of two vectors."},
    {"Distance",          "Vectors",   "a,b", "", "How far apart two positions are."},
    {"MakeVector3",       "Vectors",   "x,y,z", "", "A vector of three numbers."},
    {"BreakVector3",      "Vectors",   "vector", "x,y,z", "The three numbers of a vector."},
    {"AppendString",      "Text",      "text,more", "", "A text with any value put after it."},
    {"And",               "Logic",     "a,b", "", "Whether both are true."},
    {"Or",                "Logic",     "a,b", "", "Whether either is true."},
    {"Not",               "Logic",     "a", "", "Whether it is false."},
    {"Equal",             "Logic",     "a,b", "", "a == b"},
    {"NotEqual",          "Logic",     "a,b", "", "a != b"},
    {"Greater",           "Logic",     "a,b", "", "a > b"},
    {"Less",              "Logic",     "a,b", "", "a < b"},
    {"GreaterEqual",      "Logic",     "a,b", "", "a >= b"},
    {"LessEqual",         "Logic",     "a,b", "", "a <= b"},
    {"Select",            "Logic",     "condition,if true,if false", "", "One of two values."},
    {"ConstFloat",        "Constants", "", "", "A number."},
    {"ConstInt",          "Constants", "", "", "A whole number."},
    {"ConstBool",         "Constants", "", "", "True or false."},
    {"ConstString",       "Constants", "", "", "A text."},
    {"ConstVector3",      "Constants", "", "", "Three numbers."},
});
// clang-format on

Message pins_message(std::string_view letters, std::string_view labels) {
    Message pins = Message::array();
    for (const vscript::Kind kind : vscript::kinds_in(letters)) {
        const std::string_view label = labels.substr(0, labels.find(','));
        labels.remove_prefix(std::min(label.size() + 1, labels.size()));
        pins.push_back({{"kind", vscript::name_of(kind)}, {"label", label}});
    }
    return pins;
}

/// The page needs to know only the forms whose pins or looks depend on more than their type.
const char* form_name(vscript::Form form) {
    using enum vscript::Form;
    switch (form) {
        case custom_event: return "custom_event";
        case set_variable: return "set_variable";
        case get_variable: return "get_variable";
        case call: return "call";
        case exit: return "exit";
        case sequence: return "sequence";
        case constant: return "constant";
        case comment: return "comment";
        default: return "plain";
    }
}

}  // namespace

Message script_vocabulary() {
    Message nodes = Message::array();
    for (const vscript::NodeType& type : vscript::node_types()) {
        const auto found = std::ranges::find(node_words, type.name, &NodeWords::name);
        const NodeWords words = found != node_words.end() ? *found : NodeWords{type.name};
        nodes.push_back({{"name", type.name},
                         {"category", words.category},
                         {"help", words.help},
                         {"form", type.name == "Select" ? "select" : form_name(type.form)},
                         {"isEvent", type.is_event()},
                         {"property", type.property},
                         {"fallback", type.fallback_property()},
                         {"inputs", pins_message(type.inputs, words.inputs)},
                         {"outputs", pins_message(type.outputs, words.outputs)}});
    }
    Message joins = Message::object();
    for (std::size_t from = 0; from < vscript::kind_names.size(); ++from) {
        for (std::size_t to = 0; to < vscript::kind_names.size(); ++to) {
            if (vscript::can_join(static_cast<vscript::Kind>(from),
                                  static_cast<vscript::Kind>(to))) {
                joins[std::string(vscript::kind_names.at(from))].push_back(
                    vscript::kind_names.at(to));
            }
        }
    }
    return {{"nodes", nodes}, {"joins", joins}};
}

}  // namespace lw::cli
