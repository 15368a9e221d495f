#pragma once

#include <string>

#include "types.hpp"

namespace lw::detail {

/// docs/schema.md gives the format.
std::string write_schema(const Types& types, const std::string& fallback_type);

}  // namespace lw::detail
