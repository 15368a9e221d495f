#pragma once

#include <explore/explore.hpp>

#include "commands.hpp"

namespace lw::cli {

using Findings = detail::explore::Findings;

/// Against the level beside it, with no search.
void check_moves(const std::string& moves, const Request& request, const Session::Report& report);

/// Nothing if the level or the moves file has errors. On a terminal it shows its progress.
std::optional<Findings> explore_level(const std::string& level, const std::string& moves,
                                      const Request& request, const Session::Report& report,
                                      const Console& console);

// These are in verdicts.cpp.

/// One line, without its line break.
std::string headline_of(const Findings& findings);
/// All that follows that line.
std::string details_of(const Findings& findings);
/// The routes' paths start from `folder`.
std::string as_json(const std::optional<Findings>& findings, const std::string& folder,
                    std::span<const Diagnostic> diagnostics);

}  // namespace lw::cli
