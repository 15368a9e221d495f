#pragma once

#include "console.hpp"

namespace lw::cli {

/// The standard streams of the process. From now on they carry UTF-8, and files and pipes get their
/// bytes unchanged.
Console standard_console();

}  // namespace lw::cli
