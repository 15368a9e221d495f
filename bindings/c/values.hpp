#pragma once

#include <bit>
#include <optional>
#include <stdexcept>
#include <string>

#include <levelwire/levelwire.h>
#include <levelwire/scene.hpp>

namespace lw::c {

inline Component from_c(lw_component component) { return std::bit_cast<Component>(component); }
inline lw_component to_c(Component component) { return std::bit_cast<lw_component>(component); }

/// It points into the value's text. It throws if the value is malformed.
Payload payload_of(const lw_value& value);

/// C checks no type as it compiles, so the key takes any payload, and the kind is checked in play.
struct DeclaredOutput {
    Output<Payload> key;
    lw_kind kind;

    /// It throws if the value is not of the output's kind.
    [[nodiscard]] Payload payload_for(const lw_value& value) const;
};

// Each of these is the value of a payload that has been read as its kind's type.

inline lw_value value_of(bool truth) { return lw_truth(truth); }
inline lw_value value_of(double number) { return lw_number(number); }
inline lw_value value_of(std::int64_t integer) {
    lw_value value = lw_number(static_cast<double>(integer));
    value.kind = LW_INTEGER;
    return value;
}
inline lw_value value_of(Component component) { return lw_id(to_c(component)); }
/// It points into `text`.
lw_value value_of(const std::string& text, lw_kind kind);

/// Nothing if the payload is of another kind. A text is kept in `room`.
std::optional<lw_value> read_as(lw_kind kind, Payload payload, const Scene& scene,
                                std::string& room);

/// Calls `use` with a value of the type that C++ declares for that kind, which is not `LW_NONE`.
template <class Use>
auto with_type(lw_kind kind, Use use) {
    switch (kind) {
        case LW_TRUTH: return use(false);
        case LW_NUMBER: return use(0.0);
        case LW_INTEGER: return use(std::int64_t{0});
        case LW_TEXT: return use(std::string());
        case LW_COMPONENT: return use(Component());
        case LW_ANY: return use(Payload());
        default: throw std::invalid_argument("this kind is not possible here");
    }
}

}  // namespace lw::c
