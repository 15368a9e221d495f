#pragma once

#include <vector>

#include "console.hpp"

namespace lw::cli {

/// The whole program. `arguments` come without the program's name. Returns the exit status.
int run_command_line(const std::vector<std::string>& arguments, Console console);

}  // namespace lw::cli
