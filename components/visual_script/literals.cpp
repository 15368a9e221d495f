#include "literals.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lw::vscript {
namespace {

constexpr std::string_view escaped = "\"\\\n\t\r";
constexpr std::string_view escapes = "\"\\ntr";

template <class Number>
std::optional<Value> read_number(std::string_view text) {
    Number number{};
    const char* const last = text.data() + text.size();
    if constexpr (std::is_integral_v<Number>) {
        const auto [end, error] = std::from_chars(text.data(), last, number);
        if (error != std::errc() || end != last) return std::nullopt;
    } else {
        // Its versions disagree on whether a number that rounds to 0 is an error, so that is none.
        const char* const end = fast_float::from_chars(text.data(), last, number).ptr;
        if (text.empty() || end != last || !std::isfinite(number)) return std::nullopt;
    }
    return number;
}

std::optional<Value> read_quoted(std::string_view text) {
    if (!text.starts_with('"')) return std::nullopt;
    std::string plain;
    std::size_t at = 1;
    for (; at + 1 < text.size() && text[at] != '"'; ++at) {
        const bool is_escape = text[at] == '\\';
        const std::size_t which = is_escape ? escapes.find(text[++at]) : 0;
        if (which == std::string_view::npos) return std::nullopt;
        plain += is_escape ? escaped[which] : text[at];
    }
    return text.substr(at) == "\"" ? std::optional<Value>(plain) : std::nullopt;
}

struct LiteralSpeller {
    std::string operator()(std::monostate /*none*/) const { return "\"\""; }
    std::string operator()(bool truth) const { return truth ? "true" : "false"; }
    std::string operator()(std::int32_t integer) const { return std::to_string(integer); }
    std::string operator()(const std::string& text) const { return quote(text); }
    std::string operator()(float number) const {
        std::string digits = fmt::format("{}", number);
        if (digits.find('.') == std::string::npos)
            digits.insert(std::min(digits.find('e'), digits.size()), ".0");
        return digits + 'f';
    }
    std::string operator()(const std::array<float, 3>& vector) const {
        return fmt::format("Vector3({}, {}, {})", (*this)(vector[0]), (*this)(vector[1]),
                           (*this)(vector[2]));
    }
};

}  // namespace

Value zero_of(Kind kind) {
    switch (kind) {
        case Kind::truth: return false;
        case Kind::integer:
        case Kind::entity: return 0;
        case Kind::number: return 0.0F;
        case Kind::text: return std::string();
        case Kind::vector: return std::array<float, 3>{};
        default: return {};
    }
}

bool is_zero(const Value& value) {
    return std::visit([]<class T>(const T& held) { return held == T{}; }, value);
}

std::optional<Value> value_as(const Value& value, Kind kind) {
    if (is_zero(value)) return zero_of(kind);
    const auto* number = std::get_if<float>(&value);
    if (number == nullptr || kind == Kind::number) return value;
    if (kind == Kind::truth) return Value(true);
    const auto whole = Convert<std::int32_t>::read(double{*number});
    return whole && kind == Kind::integer ? std::optional<Value>(*whole) : std::nullopt;
}

std::optional<Value> read_literal(std::string_view text, Kind kind) {
    if (text.empty()) return zero_of(kind);
    switch (kind) {
        case Kind::truth:
            if (text != "true" && text != "false") return std::nullopt;
            return Value(text == "true");
        case Kind::integer: return read_number<std::int32_t>(text);
        case Kind::number:
            if (text.ends_with('f') || text.ends_with('F')) text.remove_suffix(1);
            return read_number<float>(text);
        case Kind::text: return read_quoted(text);
        default: return text == "0" && kind == Kind::entity ? read_literal("", kind) : std::nullopt;
    }
}

std::string spell_literal(const Value& value) { return std::visit(LiteralSpeller(), value); }

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char next : text) {
        if (const std::size_t which = escaped.find(next); which != std::string_view::npos) {
            quoted += {'\\', escapes[which]};
        } else if (static_cast<unsigned char>(next) < ' ') {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(next));
        } else {
            quoted += next;
        }
    }
    return quoted + '"';
}

bool is_identifier(std::string_view text) {
    const auto is_digit = [](char next) { return next >= '0' && next <= '9'; };
    const auto fits = [&](char next) {
        return (next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z') || next == '_' ||
               is_digit(next);
    };
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, fits);
}

}  // namespace lw::vscript
