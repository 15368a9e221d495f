#pragma once

#include <array>
#include <optional>
#include <string>

#include <levelwire/field.hpp>

namespace lw::kit {

/// A number, or up to four with commas between them.
struct Quantity {
    std::array<double, 4> parts{};
    std::size_t size = 0;

    /// Spaces may stand around a number. "" is 0.
    static std::optional<Quantity> read(Payload payload);
    static Quantity of(double number) { return {{number}, 1}; }

    [[nodiscard]] bool is_finite() const;
    [[nodiscard]] std::string text() const;
    /// False if there is no such input.
    bool write_to(Field& field) const;
};

enum class Comparison { equal, not_equal, less, greater, at_most, at_least };

/// As numbers if both are, and for equality as many as `wanted` has. Nothing if texts or vectors
/// would have to be ordered.
std::optional<bool> compare(Payload found, Comparison comparison, Payload wanted);

}  // namespace lw::kit
