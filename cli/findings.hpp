#pragma once

#include <span>
#include <string>

#include <levelwire/diagnostic.hpp>

namespace lw::cli {

/// For editors. docs/command-line.md has the format.
std::string as_json(std::span<const Diagnostic> findings);

/// SARIF 2.1.0, for code scanning in CI.
std::string as_sarif(std::span<const Diagnostic> findings);

}  // namespace lw::cli
