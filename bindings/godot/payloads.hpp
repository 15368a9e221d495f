#pragma once

// Converts between payloads, which are text, and Godot's values.

#include "variant.hpp"

namespace lw::godot {

/// What a payload for that type looks like, as in "a number". It is "" if no text converts to it.
/// `NIL` stands for a parameter with no type.
std::string_view form_of(Type type);

std::optional<Variant> from_payload(std::string_view payload, Type type);
/// Nothing for a value that no text stands for, such as an object or an array.
std::optional<std::string> to_payload(const Variant& value);

/// The parts have no spaces around them.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace lw::godot
