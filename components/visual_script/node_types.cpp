#include "node_types.hpp"

#include <algorithm>

namespace lw::vscript {
namespace {

// clang-format off
constexpr auto all_types = std::to_array<NodeType>({
    {"OnStart",           Form::event,        "", "X",  "Start"},
    {"OnUpdate",          Form::event,        "", "XF", "Update", "dt"},
    {"OnTriggerEnter",    Form::event,        "", "XE", "OnTriggerEnter", "other"},
    {"OnTriggerExit",     Form::event,        "", "XE", "OnTriggerExit", "other"},
    {"OnCollision",       Form::event,        "", "XE", "OnCollision", "other"},
    {"OnDamaged",         Form::event,        "", "XF", "OnDamaged", "amount"},
    {"OnKeyPress",        Form::key_event,    "", "X",  "Update", "", "key"},
    {"OnCustomEvent",     Form::custom_event, "", "X",  "", "", "event"},
    {"DefineCustomEvent", Form::custom_event, "", "X",  "", "", "event"},

    {"Branch",       Form::branch,       "XB",  "XX"},
    {"ForLoop",      Form::loop,         "XII", "XIX", "", "i"},
    {"Sequence",     Form::sequence,     "X",   "XX"},
    {"DoNothing",    Form::action,       "X",   "X"},
    {"CallFunction", Form::call,         "X",   "X", "", "result", "function"},
    {"ReturnValue",  Form::exit,         "X",   ""},
    {"SetVariable",  Form::set_variable, "X",   "X", "", "", "name"},
    {"GetVariable",  Form::get_variable, "",    "",  "", "value", "name"},
    {"Comment",      Form::comment,      "",    "",  "", "", "text"},

    {"SetPosition",   Form::action, "XEV", "X",  "setPosition({0}, {1})"},
    {"SetRotation",   Form::action, "XEV", "X",  "setRotation({0}, {1})"},
    {"SetHealth",     Form::action, "XEF", "X",  "setHealth({0}, {1})"},
    {"ApplyForce",    Form::action, "XEV", "X",  "applyForce({0}, {1})"},
    {"PlaySound",     Form::action, "X",   "X",  "playSound(selfEntity, {p})", "", "sound"},
    {"PlayAnimation", Form::action, "X",   "X",  "playAnimation(selfEntity, {p})", "", "animation"},
    {"FireEvent",     Form::action, "X",   "X",  "fireEvent({p})", "", "event"},
    {"SpawnEntity",   Form::action, "X",   "XE", "createEntity({p})", "spawned", "name"},
    {"DestroyEntity", Form::action, "XE",  "X",  "destroyEntity({0})"},
    {"PrintMessage",  Form::action, "XS",  "X",  "print({0})"},

    {"GetSelf",         Form::formula,    "",  "E", "selfEntity", "self"},
    {"GetEntityByName", Form::formula,    "",  "E", "getEntityByName({p})", "entity", "name"},
    {"GetPosition",     Form::formula,    "E", "V", "getPosition({0})", "position"},
    {"GetRotation",     Form::formula,    "E", "V", "getRotation({0})", "rotation"},
    {"GetHealth",       Form::formula,    "E", "F", "getHealth({0})", "health"},
    {"GetSpeed",        Form::formula,    "E", "F", "getSpeed({0})", "speed"},
    {"GetKey",          Form::formula,    "",  "B", "getKey({p})", "isHeld", "key"},
    {"GetKeyDown",      Form::formula,    "",  "B", "getKeyDown({p})", "isPressed", "key"},
    {"GetDeltaTime",    Form::delta_time, "",  "F", "", "dt"},

    {"Add",          Form::formula, "FF",  "F", "{0} + {1}", "sum", "", Grip::sum},
    {"Subtract",     Form::formula, "FF",  "F", "{0} - {1}", "difference", "", Grip::sum},
    {"Multiply",     Form::formula, "FF",  "F", "{0} * {1}", "product", "", Grip::product},
    {"Divide",       Form::formula, "FF",  "F", "divide({0}, {1})", "quotient"},
    {"Negate",       Form::formula, "F",   "F", "-{0}", "negated", "", Grip::prefix},
    {"Abs",          Form::formula, "F",   "F", "abs({0})", "magnitude"},
    {"Lerp",         Form::formula, "FFF", "F", "lerp({0}, {1}, {2})", "blend"},
    {"Clamp",        Form::formula, "FFF", "F", "clamp({0}, {1}, {2})", "clamped"},
    {"Random",       Form::formula, "",    "F", "randomBetween(0.0f, 1.0f)", "roll"},
    {"RandomRange",  Form::formula, "FF",  "F", "randomBetween({0}, {1})", "roll"},
    {"ToInt",        Form::formula, "F",   "I", "truncate({0})", "whole"},
    {"Normalize",    Form::formula, "V",   "V", "normalize({0})", "direction"},
    {"DotProduct",   Form::formula, "VV",  "F", "dot({0}, {1})", "dotProduct"},
    {"Distance",     Form::formula, "VV",  "F", "distance({0}, {1})", "gap"},
    {"MakeVector3",  Form::formula, "FFF", "V", "Vector3({0}, {1}, {2})", "vector"},
    {"BreakVector3", Form::parts,   "V", "FFF", "{0}", "vector"},
    {"AppendString", Form::formula, "SA",  "S", "{0} + {1}", "text", "", Grip::sum},

    {"And",          Form::formula, "BB",  "B", "{0} && {1}", "both", "", Grip::both},
    {"Or",           Form::formula, "BB",  "B", "{0} || {1}", "either", "", Grip::either},
    {"Not",          Form::formula, "B",   "B", "!{0}", "isNot", "", Grip::prefix},
    {"Equal",        Form::formula, "FF",  "B", "{0} == {1}", "isEqual", "", Grip::equality},
    {"NotEqual",     Form::formula, "FF",  "B", "{0} != {1}", "differs", "", Grip::equality},
    {"Greater",      Form::formula, "FF",  "B", "{0} > {1}", "isGreater", "", Grip::order},
    {"Less",         Form::formula, "FF",  "B", "{0} < {1}", "isLess", "", Grip::order},
    {"GreaterEqual", Form::formula, "FF",  "B", "{0} >= {1}", "isAtLeast", "", Grip::order},
    {"LessEqual",    Form::formula, "FF",  "B", "{0} <= {1}", "isAtMost", "", Grip::order},
    {"Select",       Form::formula, "BFF", "F", "{0} ? {1} : {2}", "chosen", "", Grip::choice},

    {"ConstFloat",   Form::constant, "", "F", "", "number"},
    {"ConstInt",     Form::constant, "", "I", "", "number"},
    {"ConstBool",    Form::constant, "", "B", "", "truth"},
    {"ConstString",  Form::constant, "", "S", "", "text"},
    {"ConstVector3", Form::constant, "", "V", "", "vector"},
});
// clang-format on

constexpr auto all_type_names = [] {
    std::array<std::string_view, all_types.size()> names;
    std::ranges::transform(all_types, names.begin(), &NodeType::name);
    return names;
}();

}  // namespace

std::string_view NodeType::fallback_property() const {
    if (property == "key") return "Space";
    if (form == Form::call) return "myFunction";
    if (form == Form::get_variable || form == Form::set_variable) return "var";
    return property == "name" ? "Entity" : "";
}

std::vector<Kind> kinds_in(std::string_view letters) {
    std::vector<Kind> kinds;
    for (const char letter : letters)
        kinds.push_back(static_cast<Kind>(std::string_view("XBIFSVEA").find(letter)));
    return kinds;
}

bool can_join(Kind from, Kind to) {
    if (from == Kind::execution || to == Kind::execution) return from == to;
    const auto is_numeric = [](Kind kind) { return kind == Kind::integer || kind == Kind::number; };
    return from == to || from == Kind::any || to == Kind::any ||
           (is_numeric(from) && is_numeric(to));
}

std::span<const NodeType> node_types() { return all_types; }

std::span<const std::string_view> node_type_names() { return all_type_names; }

const NodeType* find_node_type(std::string_view name) {
    const std::size_t at = std::ranges::find(all_type_names, name) - all_type_names.begin();
    return at == all_types.size() ? nullptr : &all_types.at(at);
}

}  // namespace lw::vscript
