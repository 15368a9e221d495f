#pragma once

#include <string>

#include "engine_functions.hpp"
#include "types.hpp"

namespace lw::detail {

/// docs/schema.md gives the format.
std::string write_schema(const Types& types, const EngineFunctions& functions,
                         const std::string& fallback_type);

}  // namespace lw::detail
