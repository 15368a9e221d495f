#pragma once

// Writes to Godot's log.

#include <string>

#include <levelwire/levelwire.h>

namespace lw::godot {

void log_diagnostic(const lw_diagnostic& found, const std::string& file);
/// For a wrong use of the node that plays the level at `path`.
void log_error(const std::string& path, const std::string& message);
void log_line(const std::string& line);

}  // namespace lw::godot
