#pragma once

#include <filesystem>
#include <string>

// What the editor's server asks of each operating system in another way.
namespace lw::cli {

/// Empty if the system does not tell.
std::filesystem::path program_file();
/// For the shell. The address must have nothing to escape.
std::string browser_command(const std::string& address);

}  // namespace lw::cli
