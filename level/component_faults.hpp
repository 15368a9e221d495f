#pragma once

#include <functional>
#include <span>

#include "level_plan.hpp"

// What is said of a faulty component, both by a load and by the analysis.
namespace lw::detail {

Report::Entry report_repeated_name(const ComponentPlan& plan, Report& report);

/// `similar` is asked only if the diagnostic is shown, and gives the nearest type or "".
void report_unknown_type(const ComponentPlan& plan, const std::function<std::string()>& similar,
                         bool is_prefab, Report& report);
void report_miscased_type(const ComponentPlan& plan, Report& report);

void report_missing_property(const ComponentPlan& plan, std::string_view name, Report& report);
void report_wrong_type(std::string_view name, std::string_view type, std::string_view text,
                       Where where, Report& report);
/// For a property that the type declares and the plan lacks. With `takes_any`, each property of
/// that type becomes a channel.
void warn_if_misspelt(const ComponentPlan& plan, const std::string& missing, bool takes_any,
                      const std::function<bool(std::string_view)>& is_declared, Report& report);

/// `side` is the direction that it is used in, or nothing from inside the instance.
void report_port(std::span<const Port> ports, std::string_view instance, std::string_view port,
                 std::optional<Direction> side, Code code, Where where, Report& report);

}  // namespace lw::detail
