#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>

#include <levelwire/diagnostic.hpp>

namespace lw::cli {

/// For editors. docs/command-line.md has the format.
std::string as_json(std::span<const Diagnostic> findings);

// What SARIF and `explore` have in common with it.

nlohmann::ordered_json list_of(std::span<const Diagnostic> findings);

const char* severity_of(const Diagnostic& finding);
std::size_t end_column(const Place& place);
/// In ASCII alone, so that no control character reaches a terminal.
std::string text_of(const nlohmann::ordered_json& json);

}  // namespace lw::cli
