#pragma once

#include <string>

#include <levelwire/geometry.hpp>

namespace lw::detail {

/// As `Convert::write`, but into a string that may have room already.
void write_over(std::string& text, const Vector& vector);
void write_over(std::string& text, const Transform& transform);

}  // namespace lw::detail
