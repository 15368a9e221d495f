#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <levelwire/convert.hpp>

#include "characters.hpp"
#include "numbers.hpp"
#include "property_index.hpp"

namespace lw::detail {

std::optional<bool> read_truth_property(std::string_view text) {
    const std::string lower = lower_ascii(text);
    if (lower == "true" || lower == "1") return true;
    if (lower == "false" || lower == "0") return false;
    return std::nullopt;
}

bool is_sound(const Property& property, const PropertyIndex& all, Report& report) {
    const Property* twin = all.twin_of(property);
    if (twin != nullptr) {
        report
            .add(code::bad_property, twin->name_place,
                 fmt::format("the property {} is given twice", ticked(property.name)))
            .note(property.name_place, "it is first given here");
    } else if (property.flaw == Property::Flaw::no_value) {
        report
            .add(code::bad_property, property.name_place,
                 fmt::format("the property {} has no complete value", ticked(property.name)))
            .hint(
                property.name == "transform"
                    ? "it holds `<dx>`, `<dy>`, `<dz>` and `<dw>`, each with `x`, `y`, `z` and `w`"
                    : "give it `value=\"...\"`, or `x`, `y` and `z`");
    } else if (property.flaw == Property::Flaw::bad_coordinate) {
        report
            .add(code::bad_property, property.text_place,
                 fmt::format("a coordinate must be a number, but is {}", in_quotes(property.text)))
            .hint(std::string(number_hint(property.text)));
    }
    return twin == nullptr && property.flaw == Property::Flaw::none;
}

}  // namespace lw::detail
