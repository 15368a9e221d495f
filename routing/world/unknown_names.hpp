#pragma once

#include <string_view>

#include "components.hpp"
#include "report.hpp"

// The diagnostics for a component or a channel that is not there.

namespace lw::detail {

void report_unknown_channel(const Components& components, ComponentIndex component,
                            Direction direction, std::string_view channel, Code code, Where where,
                            Report& report);

void report_unknown_name(const Components& components, std::string_view name, Code code,
                         Where where, Report& report);

}  // namespace lw::detail
