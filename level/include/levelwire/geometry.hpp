#pragma once

#include <levelwire/convert.hpp>

namespace lw {

/// Holds a position, a direction or a colour. Its text is "x,y,z", or "x,y,z,w" if `w` is not 0.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 0;

    friend bool operator==(const Vector&, const Vector&) = default;
};

/// Holds the columns of a component's matrix. A level writes them as `<dx>`, `<dy>`, `<dz>` and
/// `<dw>`.
struct Transform {
    Vector x_axis{1, 0, 0, 0};
    Vector y_axis{0, 1, 0, 0};
    Vector z_axis{0, 0, 1, 0};
    Vector position{0, 0, 0, 1};
};

/// Transforms a point. The point's `w` is ignored, and the result's `w` is 0.
[[nodiscard]] Vector operator*(const Transform& transform, const Vector& point);
/// Combines two transforms. The result applies `inner` first, and then `outer`.
[[nodiscard]] Transform operator*(const Transform& outer, const Transform& inner);

/// `read` accepts two to four numbers separated by commas. Missing numbers are 0.
template <>
struct Convert<Vector> {
    static constexpr std::string_view name = "vector";
    static std::optional<Vector> read(Payload payload);
    static std::string write(const Vector& vector);
};

/// The text of a transform is sixteen numbers, column by column.
template <>
struct Convert<Transform> {
    static constexpr std::string_view name = "transform";
    static std::optional<Transform> read(Payload payload);
    static std::string write(const Transform& transform);
};

}  // namespace lw
