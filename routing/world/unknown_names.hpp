#pragma once

#include <string_view>

#include "components.hpp"
#include "report.hpp"

// The diagnostics for a component or a channel that is not there.

namespace lw::detail {

inline constexpr auto unknown_name_hint =
    "name it as in `<door name=\"Door\"/>`; if it is in another slice, the link waits for that";

/// For a channel that is not among `names`. With `has_opposite`, the other direction has it.
void hint_at_channel(Report::Entry entry, std::span<const std::string_view> names,
                     std::string_view wanted, Direction direction, bool has_opposite);

void report_unknown_channel(const Components& components, ComponentIndex component,
                            Direction direction, std::string_view channel, Code code, Where where,
                            Report& report);

void report_unknown_name(const Components& components, std::string_view name, Code code,
                         Where where, Report& report);

}  // namespace lw::detail
