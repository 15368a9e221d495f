#include "values.hpp"

#include <cstring>

namespace lw::c {

Payload payload_of(const lw_value& value) {
    switch (value.kind) {
        case LW_NONE: return true;
        case LW_TRUTH: return value.truth;
        case LW_NUMBER:
        case LW_INTEGER: return value.number;
        case LW_COMPONENT: return from_c(value.component).id();
        case LW_TEXT:
        case LW_ANY:
            if (value.text == nullptr) throw std::invalid_argument("the value's `text` is NULL");
            return std::string_view(value.text, value.size);
    }
    throw std::invalid_argument("the value's `kind` is no `lw_kind`");
}

Payload DeclaredOutput::payload_for(const lw_value& value) const {
    const Payload payload = payload_of(value);
    if (kind == LW_TRUTH) return payload.truth();
    if ((kind == LW_NUMBER && !payload.number()) ||
        (kind == LW_INTEGER && !Convert<std::int64_t>::read(payload)) ||
        (kind == LW_COMPONENT && value.kind != LW_COMPONENT && payload.truth()))
        throw std::invalid_argument("the value is not of the kind that is declared");
    return payload;
}

lw_value value_of(const std::string& text, lw_kind kind) {
    lw_value value = lw_none();
    value.kind = kind;
    value.text = text.c_str();
    value.size = text.size();
    return value;
}

std::optional<lw_value> read_as(lw_kind kind, Payload payload, const Scene& scene,
                                std::string& room) {
    if (kind == LW_NONE) return lw_none();
    return with_type(kind, [&]<class T>(const T& /*example*/) -> std::optional<lw_value> {
        if constexpr (std::is_same_v<T, Component>) {
            const Component found = scene.find_id(payload);
            return found || !payload.truth() ? std::optional(value_of(found)) : std::nullopt;
        } else if constexpr (std::is_arithmetic_v<T>) {
            const std::optional<T> read = Convert<T>::read(payload);
            return read ? std::optional(value_of(*read)) : std::nullopt;
        } else {
            return value_of(room = payload.text(), kind);
        }
    });
}

}  // namespace lw::c

lw_value lw_none() { return {}; }

lw_value lw_truth(bool truth) {
    lw_value value{};
    value.kind = LW_TRUTH;
    value.truth = truth;
    return value;
}

lw_value lw_number(double number) {
    lw_value value{};
    value.kind = LW_NUMBER;
    value.number = number;
    return value;
}

lw_value lw_text(const char* text) {
    lw_value value{};
    value.kind = LW_TEXT;
    value.text = text;
    value.size = text != nullptr ? std::strlen(text) : 0;
    return value;
}

lw_value lw_id(lw_component component) {
    lw_value value{};
    value.kind = LW_COMPONENT;
    value.component = component;
    return value;
}
