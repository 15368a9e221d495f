#pragma once

#include <span>
#include <string>

#include <levelwire/diagnostic.hpp>

namespace lw::cli {

/// SARIF 2.1.0, in the form that GitHub's code scanning takes. Each finding must be in a file.
std::string as_sarif(std::span<const Diagnostic> findings);

}  // namespace lw::cli
