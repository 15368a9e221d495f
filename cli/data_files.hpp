#pragma once

#include <levelwire/chart.hpp>

#include "session.hpp"

// The files of machines, rules, dialogues and visual scripts, for `check`, `graph` and `edit`.
namespace lw::cli {

enum class DataKind { machine, rules, dialogue, visual_script };
/// The tags of their components, in the same order.
constexpr std::array<std::string_view, 4> data_tags{"machine", "rules", "dialogue",
                                                    "visual_script"};

/// By its extension.
bool is_data_file(std::string_view path);
/// Which reader it is for. One that is no JSON gets the same message from any of them.
DataKind kind_of(const DataFile& file);
/// Other programs have `.json` and `.asset` files too. This is true of a faulty file of ours.
bool is_of_levelwire(const DataFile& file);

/// As `read_data_file`, for a file that is in memory.
std::optional<stock::Chart> chart_of(const DataFile& file, std::vector<Diagnostic>& found);

/// Reports its faults. Nothing if it cannot be read; a chart with no boxes if it has nothing to
/// draw.
std::optional<stock::Chart> read_data_file(const std::string& path, const Setup& setup,
                                           const Session::Report& report);

}  // namespace lw::cli
