#pragma once

#include <levelwire/chart.hpp>

#include "session.hpp"

// The files of machines, rules, dialogues and visual scripts, for `check` and `graph`.
namespace lw::cli {

bool is_data_file(std::string_view path);

/// Reports its faults. Nothing if it cannot be read; a chart with no boxes if it has nothing to
/// draw.
std::optional<stock::Chart> read_data_file(const std::string& path, const Setup& setup,
                                           const Session::Report& report);

}  // namespace lw::cli
