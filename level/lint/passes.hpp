#pragma once

#include "level_plan.hpp"
#include "lint.hpp"
#include "terms.hpp"

// The lints, a file for each function.
namespace lw::detail {

void lint_words(const Terms& terms, Findings& findings);
/// `known` is null where a name means another component in each instance.
void lint_values(const Terms& terms, const KnownComponents* known, Findings& findings);
void lint_pulses(const Terms& terms, Findings& findings);
void lint_start_up(const Terms& terms, Findings& findings);

/// The names that need quotes. It reads tokens alone, since `@Front Door` does not parse.
class OddNames {
public:
    OddNames(const KnownComponents& known, const LevelPlan& plan);

    void look_in(const ScriptText& script, Findings& findings) const;

private:
    void add(const std::string& name);
    /// The longest that `text` starts with, as whole words, if that is longer than `read`.
    [[nodiscard]] std::string_view longest_at(std::string_view text, std::size_t read) const;

    std::set<std::string, std::less<>> names_;
};

}  // namespace lw::detail
