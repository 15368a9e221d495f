#include "placement.hpp"

#include <array>

#include <fmt/format.h>

#include "geometry_text.hpp"

namespace lw::detail {
namespace {

struct OwnPlace {
    std::optional<Transform> transform;
    std::optional<Vector> point;

    OwnPlace(const Property* given_transform, const Property* position)
        : transform(given_transform != nullptr ? Convert<Transform>::read(given_transform->text)
                                               : std::nullopt),
          point(position != nullptr ? Convert<Vector>::read(position->text) : std::nullopt) {
        // `1,5,2,5` has decimal commas.
        if (point && point->w != 0 && point->w != 1) point.reset();
    }

    [[nodiscard]] std::optional<Transform> whole() const {
        return transform || !point ? transform
                                   : Transform{.position = {point->x, point->y, point->z, 1}};
    }
};

void refuse_place(const Property& property, std::string_view form, Report& report) {
    report
        .add(code::bad_property, property.text_place,
             fmt::format("{} cannot be {}", ticked(property.name), in_quotes(property.text)))
        .hint(fmt::format("write it as {}", form));
}

/// A prefab that extends another may give an `x`, `y` or `z` in place of one of `position`.
void move_position(ComponentPlan& part, Property& position, Vector point, const Transform& around) {
    constexpr std::array axes{&Vector::x, &Vector::y, &Vector::z};
    std::array coordinates{find_named(part.properties, "x"), find_named(part.properties, "y"),
                           find_named(part.properties, "z")};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        Property*& given = coordinates[axis];
        const auto number =
            given != nullptr && !given->text.empty() ? Payload(given->text).number() : std::nullopt;
        if (number) point.*axes[axis] = *number;
        if (!number) given = nullptr;
    }
    point = around * point;
    write_over(position.text, point);
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (coordinates[axis] == nullptr) continue;
        coordinates[axis]->text.clear();
        Payload(point.*axes[axis]).append_to(coordinates[axis]->text);
    }
}

}  // namespace

std::optional<Transform> transform_at(const Property& position) {
    return OwnPlace(nullptr, &position).whole();
}

std::optional<Transform> place_instance(const ComponentPlan& instance, const InstanceScope* outer,
                                        Report& report) {
    const Property* const transform = find_named(instance.properties, "transform");
    const Property* const position = find_named(instance.properties, "position");
    const Transform* around = outer != nullptr && outer->transform ? &*outer->transform : nullptr;
    if (transform == nullptr && position == nullptr)
        return around != nullptr ? std::optional(*around) : std::nullopt;

    const OwnPlace own(transform, position);
    if (transform != nullptr && !own.transform && transform->flaw == Property::Flaw::none)
        refuse_place(*transform, "sixteen numbers", report);
    if (position != nullptr && !own.point)
        refuse_place(*position, "three numbers, with a point for decimals: `1,0.5,0`", report);
    const std::optional<Transform> whole = own.whole();
    if (around == nullptr) return whole;
    return whole ? *around * *whole : *around;
}

/// A component's type may mean something else by these properties, and reports what it cannot read.
void place_part(ComponentPlan& part, const Transform& around, bool is_implied) {
    const auto written =
        std::span(part.properties).first(part.properties.size() - (is_implied ? 1 : 0));
    Property* const transform = find_named(written, "transform");
    Property* const position = find_named(written, "position");
    const OwnPlace own(transform, position);
    const std::optional<Transform> whole = own.whole();
    const Transform placed = whole ? around * *whole : around;
    if (is_implied) {
        Property& implied = part.properties.back();
        implied.name = "transform";
        implied.name_place = implied.text_place = part.type_place;
        implied.flaw = Property::Flaw::none;
        implied.form = Property::Form::implied;
        write_over(implied.text, placed);
    }
    if (own.point) move_position(part, *position, *own.point, around);
    if (own.transform) write_over(transform->text, placed);
}

}  // namespace lw::detail
