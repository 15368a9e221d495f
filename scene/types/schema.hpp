#pragma once

#include <string>

#include "analysis/schema.hpp"
#include "engine_functions.hpp"
#include "types.hpp"

namespace lw::detail {

TypeSchema schema_of(const TypeRecord& type, const Texts& texts);
Schema schema_of(const Types& types, const EngineFunctions& functions,
                 const std::string& fallback_type);

std::string write_schema(const Schema& schema);

}  // namespace lw::detail
