#pragma once

#include "node_types.hpp"

// Values as a script writes them. A graph's text reaches the code only through these.
namespace lw::vscript {

using Value = VisualScript::Value;

/// The value of that kind that stands for none.
Value zero_of(Kind kind);
bool is_zero(const Value& value);
/// What the default of a Float pin stands for where that kind is needed. Nothing if no value of
/// that kind does, as for 0.5 and an Int. The default of any other pin is returned as it is.
std::optional<Value> value_as(const Value& value, Kind kind);

/// Nothing if the text is anything but one literal of that kind.
std::optional<Value> read_literal(std::string_view text, Kind kind);
std::string spell_literal(const Value& value);

/// With the escapes that JSON and AngelScript have in common.
std::string quote(std::string_view text);

bool is_identifier(std::string_view text);

}  // namespace lw::vscript
