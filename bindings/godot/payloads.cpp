#include "payloads.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lw::godot {
namespace {

struct VectorType {
    Type type;
    Type part;
    std::size_t size;
    std::string_view form;
};

constexpr Type whole = GDEXTENSION_VARIANT_TYPE_INT;
constexpr Type real = GDEXTENSION_VARIANT_TYPE_FLOAT;

constexpr auto vector_types = std::to_array<VectorType>({
    {GDEXTENSION_VARIANT_TYPE_VECTOR2, real, 2, "a vector, `x,y`"},
    {GDEXTENSION_VARIANT_TYPE_VECTOR3, real, 3, "a vector, `x,y,z`"},
    {GDEXTENSION_VARIANT_TYPE_VECTOR4, real, 4, "a vector, `x,y,z,w`"},
    {GDEXTENSION_VARIANT_TYPE_VECTOR2I, whole, 2, "whole numbers, `x,y`"},
    {GDEXTENSION_VARIANT_TYPE_VECTOR3I, whole, 3, "whole numbers, `x,y,z`"},
    {GDEXTENSION_VARIANT_TYPE_VECTOR4I, whole, 4, "whole numbers, `x,y,z,w`"},
    {GDEXTENSION_VARIANT_TYPE_QUATERNION, real, 4, "a quaternion, `x,y,z,w`"},
    {GDEXTENSION_VARIANT_TYPE_COLOR, real, 4, "a colour, such as `gold` or `1,0.8,0`"},
});

const VectorType* vector_type(Type type) {
    const auto found = std::ranges::find(vector_types, type, &VectorType::type);
    return found != vector_types.end() ? &*found : nullptr;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

template <class Number>
std::optional<Number> read_number(std::string_view text) {
    if (text.empty()) return 0;
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_read = error == std::errc() && end == text.data() + text.size();
    return is_read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<std::int64_t> read_integer(std::string_view text) {
    if (const auto exact = read_number<std::int64_t>(text)) return exact;
    const auto number = read_number<double>(text);
    if (!number || *number != std::trunc(*number) || std::abs(*number) >= 0x1p63)
        return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

/// As a script spells it: the shortest text that reads back, with no exponent and never `-0`.
template <class Number>
std::string spelt(Number number) {
    std::array<char, 400> room{};
    const auto result = std::to_chars(room.data(), room.data() + room.size(),
                                      number == 0 ? 0 : number, std::chars_format::fixed);
    return {room.data(), result.ptr};
}

/// Godot keeps most numbers in 32 bits, and 0.1 is not to come back as 0.10000000149011612.
std::string spelt_part(double number) {
    const auto narrow = static_cast<float>(number);
    return narrow == number ? spelt(narrow) : spelt(number);
}

std::optional<Variant> read_vector(std::string_view payload, const VectorType& vector) {
    std::vector<Variant> parts;
    for (const std::string_view text : split(payload, ',')) {
        const auto part = text.empty() ? std::nullopt : from_payload(text, vector.part);
        if (!part) return std::nullopt;
        parts.push_back(*part);
    }
    if (vector.type == GDEXTENSION_VARIANT_TYPE_COLOR && parts.size() == 3) parts.emplace_back(1.0);
    // levelwire's own positions have three parts, also in a flat game.
    if (vector.size == 2 && parts.size() == 3 && parts.back().number() == 0) parts.pop_back();
    if (parts.size() != vector.size) return std::nullopt;
    return Variant::construct(vector.type, parts);
}

std::optional<Variant> read_colour_name(std::string_view payload) {
    const Variant impossible = *from_payload("0,0,0,-1", GDEXTENSION_VARIANT_TYPE_COLOR);
    const Variant colour = Variant::call_static(GDEXTENSION_VARIANT_TYPE_COLOR, "from_string",
                                                std::array{Variant(payload), impossible});
    return colour.get("a").number() >= 0 ? std::optional(colour) : std::nullopt;
}

/// Only what is spelt as a computed number becomes one, so a code such as `0451` stays text.
Variant read_untyped(std::string_view payload) {
    const auto integer = read_number<std::int64_t>(payload);
    if (integer && std::to_string(*integer) == payload) return *integer;
    const auto number = read_number<double>(payload);
    if (number && spelt(*number) == payload) return *number;
    return payload;
}

}  // namespace

std::string_view form_of(Type type) {
    switch (type) {
        case GDEXTENSION_VARIANT_TYPE_NIL: return "any payload";
        case GDEXTENSION_VARIANT_TYPE_BOOL: return "a truth";
        case GDEXTENSION_VARIANT_TYPE_INT: return "a whole number";
        case GDEXTENSION_VARIANT_TYPE_FLOAT: return "a number";
        case GDEXTENSION_VARIANT_TYPE_STRING:
        case GDEXTENSION_VARIANT_TYPE_STRING_NAME: return "text";
        default: return vector_type(type) != nullptr ? vector_type(type)->form : "";
    }
}

std::optional<Variant> from_payload(std::string_view payload, Type type) {
    switch (type) {
        case GDEXTENSION_VARIANT_TYPE_NIL: return read_untyped(payload);
        case GDEXTENSION_VARIANT_TYPE_BOOL: return Variant(!payload.empty());
        case GDEXTENSION_VARIANT_TYPE_INT: return read_integer(payload);
        case GDEXTENSION_VARIANT_TYPE_FLOAT: return read_number<double>(payload);
        case GDEXTENSION_VARIANT_TYPE_STRING: return Variant(payload);
        case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
            return Variant::wrap(type, Name(payload).pointer());
        default: break;
    }
    if (type == GDEXTENSION_VARIANT_TYPE_COLOR && payload.find(',') == std::string_view::npos)
        return read_colour_name(payload);
    const VectorType* vector = vector_type(type);
    return vector != nullptr ? read_vector(payload, *vector) : std::nullopt;
}

std::optional<std::string> to_payload(const Variant& value) {
    switch (value.type()) {
        case GDEXTENSION_VARIANT_TYPE_NIL: return "";
        case GDEXTENSION_VARIANT_TYPE_BOOL: return value.truth() ? "1" : "";
        case GDEXTENSION_VARIANT_TYPE_FLOAT: return spelt(value.number());
        case GDEXTENSION_VARIANT_TYPE_INT:
        case GDEXTENSION_VARIANT_TYPE_STRING:
        case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
        case GDEXTENSION_VARIANT_TYPE_NODE_PATH: return value.text();
        default: break;
    }
    if (vector_type(value.type()) == nullptr) return std::nullopt;
    std::string text;
    for (const Variant& part : value.items()) {
        if (!text.empty()) text += ',';
        text += part.type() == whole ? part.text() : spelt_part(part.number());
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (;;) {
        const std::size_t end = text.find(separator);
        parts.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

}  // namespace lw::godot
