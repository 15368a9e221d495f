
#include <span>

#include <levelwire/geometry.hpp>

#include "geometry_text.hpp"
#include "numbers.hpp"

namespace lw {
namespace {

std::size_t read_numbers(Payload payload, std::span<double> numbers) {
    detail::TextBuffer buffer;
    return detail::parse_numbers(text_of(tagged_of(payload), buffer), numbers);
}

void append_numbers(const Vector& vector, std::size_t count, std::string& text) {
    const std::array numbers{vector.x, vector.y, vector.z, vector.w};
    for (const double number : std::span(numbers).first(count)) {
        if (!text.empty()) text += ',';
        Payload(number).append_to(text);
    }
}

Vector multiply(const Transform& matrix, const Vector& column) {
    Vector product;
    for (const auto row : {&Vector::x, &Vector::y, &Vector::z, &Vector::w}) {
        product.*row = matrix.x_axis.*row * column.x + matrix.y_axis.*row * column.y +
                       matrix.z_axis.*row * column.z + matrix.position.*row * column.w;
    }
    return product;
}

}  // namespace

Vector operator*(const Transform& transform, const Vector& point) {
    const Vector moved = multiply(transform, {point.x, point.y, point.z, 1});
    return {moved.x, moved.y, moved.z, 0};
}

Transform operator*(const Transform& outer, const Transform& inner) {
    return {multiply(outer, inner.x_axis), multiply(outer, inner.y_axis),
            multiply(outer, inner.z_axis), multiply(outer, inner.position)};
}

std::optional<Vector> Convert<Vector>::read(Payload payload) {
    std::array<double, 4> n{};
    if (read_numbers(payload, n) < 2) return std::nullopt;
    return Vector{n[0], n[1], n[2], n[3]};
}

void detail::write_over(std::string& text, const Vector& vector) {
    text.clear();
    append_numbers(vector, vector.w == 0 ? 3 : 4, text);
}

std::string Convert<Vector>::write(const Vector& vector) {
    std::string text;
    detail::write_over(text, vector);
    return text;
}

std::optional<Transform> Convert<Transform>::read(Payload payload) {
    std::array<double, 16> n{};
    if (read_numbers(payload, n) != n.size()) return std::nullopt;
    const auto column = [&](std::size_t at) {
        return Vector{n[at], n[at + 1], n[at + 2], n[at + 3]};
    };
    return Transform{column(0), column(4), column(8), column(12)};
}

void detail::write_over(std::string& text, const Transform& transform) {
    text.clear();
    for (const Vector& column :
         {transform.x_axis, transform.y_axis, transform.z_axis, transform.position}) {
        append_numbers(column, 4, text);
    }
}

std::string Convert<Transform>::write(const Transform& transform) {
    std::string text;
    detail::write_over(text, transform);
    return text;
}

}  // namespace lw
