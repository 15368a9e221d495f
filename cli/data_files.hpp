#pragma once

#include <levelwire/chart.hpp>

#include "session.hpp"

// The files of machines, rules and dialogues, for `check` and `graph` to take on their own.
namespace lw::cli {

bool is_data_file(std::string_view path);

/// Reports its faults. Nothing if it has errors; a chart with no boxes if it is not a kind that is
/// drawn.
std::optional<stock::Chart> read_data_file(const std::string& path, const Session::Report& report);

}  // namespace lw::cli
