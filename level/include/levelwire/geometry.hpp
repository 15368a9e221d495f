#pragma once

#include <levelwire/convert.hpp>

namespace lw {

/// A position, a direction or a colour. As text it is "x,y,z", or "x,y,z,w" if `w` is not 0.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 0;

    friend bool operator==(const Vector&, const Vector&) = default;
};

/// The columns of a component's matrix: `<dx>`, `<dy>`, `<dz>` and `<dw>` in a level.
struct Transform {
    Vector x_axis{1, 0, 0, 0};
    Vector y_axis{0, 1, 0, 0};
    Vector z_axis{0, 0, 1, 0};
    Vector position{0, 0, 0, 1};
};

/// Where `point` comes to lie. Its `w` is ignored, and 0 in the result.
[[nodiscard]] Vector operator*(const Transform& transform, const Vector& point);
/// `inner`, placed inside `outer`.
[[nodiscard]] Transform operator*(const Transform& outer, const Transform& inner);

/// Reads two to four numbers.
template <>
struct Convert<Vector> {
    static constexpr std::string_view name = "vector";
    static std::optional<Vector> read(Payload payload);
    static std::string write(const Vector& vector);
};

/// As text it is sixteen numbers, column by column.
template <>
struct Convert<Transform> {
    static constexpr std::string_view name = "transform";
    static std::optional<Transform> read(Payload payload);
    static std::string write(const Transform& transform);
};

}  // namespace lw
