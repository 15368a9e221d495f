#pragma once

#include <span>

#include <levelwire/visual_script.hpp>

namespace lw::vscript {

using stock::VisualScript;
using Kind = VisualScript::Kind;

/// As the file has them, in the order of `Kind`.
constexpr std::array<std::string_view, 8> kind_names{"Execution", "Bool",    "Int",    "Float",
                                                     "String",    "Vector3", "Entity", "Any"};

inline std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

/// Of the letters in `NodeType::inputs` or `outputs`.
std::vector<Kind> kinds_in(std::string_view letters);

/// Whether a wire may join pins of these kinds.
bool can_join(Kind from, Kind to);

/// What the compiler does with a node. Those from `formula` on have no execution pins.
enum class Form {
    event,
    key_event,
    custom_event,
    action,
    set_variable,
    call,
    exit,
    branch,
    loop,
    sequence,
    formula,
    constant,
    parts,
    get_variable,
    delta_time,
    comment,
};

/// How tightly an expression holds together, as AngelScript has it.
enum class Grip { choice, either, both, equality, order, sum, product, prefix, whole };

struct NodeType {
    std::string_view name;
    Form form;
    /// A letter for each pin, from "XBIFSVEA" in the order of `Kind`. `pins_of` adds those that
    /// depend on a declaration.
    std::string_view inputs;
    std::string_view outputs;
    /// `{0}` is the first data input, and `{p}` the property as a literal. An event's is its
    /// method.
    std::string_view code = {};
    std::string_view noun = {};  ///< What a local variable for its value is called.
    std::string_view property = {};
    Grip grip = Grip::whole;

    [[nodiscard]] bool is_event() const { return form <= Form::custom_event; }
    [[nodiscard]] bool is_value() const { return form >= Form::formula; }
    /// SparkEngine's editor leaves out a name that has never been changed, and this is that name.
    [[nodiscard]] std::string_view fallback_property() const;
    [[nodiscard]] bool is_random() const { return name.starts_with("Random"); }
};

std::span<const NodeType> node_types();
std::span<const std::string_view> node_type_names();
/// Null if there is none.
const NodeType* find_node_type(std::string_view name);

/// The inputs that a `visual_script` has besides the custom events.
constexpr std::array<std::string_view, 6> own_inputs{"key_down",     "key_up",    "trigger_enter",
                                                     "trigger_exit", "collision", "damaged"};

}  // namespace lw::vscript
