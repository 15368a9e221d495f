#pragma once

#include "commands.hpp"

namespace lw::cli {

/// An error if the request's output would replace a file that someone has made by hand.
std::optional<Diagnostic> check_output(const Request& request, const std::string& output);

}  // namespace lw::cli
