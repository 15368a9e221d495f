#pragma once

#include <functional>
#include <string_view>

#include <levelwire/limits.hpp>

#include "findings.hpp"
#include "level_plan.hpp"

namespace lw::detail {

/// What the lints know of the components besides those of the file.
class KnownComponents {
public:
    virtual void for_each_name(const std::function<void(std::string_view)>& visit) const = 0;
    /// The `Convert::name` of what a declared channel carries, or "" if that is not known.
    [[nodiscard]] virtual std::string_view payload_type(std::string_view component,
                                                        Direction direction,
                                                        std::string_view channel) const = 0;

protected:
    ~KnownComponents() = default;
};

/// Finds the language's traps in the scripts of a file.
void lint(const LevelPlan& plan, const KnownComponents& known, const Limits& limits,
          Findings& findings);

}  // namespace lw::detail
