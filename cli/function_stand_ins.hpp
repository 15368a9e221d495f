#pragma once

#include <levelwire/scene.hpp>

#include "schema_file.hpp"

namespace lw::cli {

/// Only the engine can work out its functions. With these, scripts that call them load, and each
/// call is blank.
void define_function_stand_ins(Scene& scene, const Schema& schema);

}  // namespace lw::cli
