#pragma once

#include "level_plan.hpp"
#include "registry.hpp"
#include "script.hpp"
#include "terms.hpp"

// The lints, a file for each function.
namespace lw::detail {

void lint_words(const Terms& terms, Findings& findings);
/// `registry` knows the types of the components that the script names, or is null.
void lint_values(const Terms& terms, const Registry* registry, Findings& findings);
void lint_pulses(const Terms& terms, Findings& findings);
void lint_start_up(const Terms& terms, TextPool& texts, Findings& findings);
/// Of the running scripts, as far as the plan has written them.
void lint_loops(const Scripts& scripts, const LevelPlan& plan, Findings& findings);

/// The names that need quotes. It reads tokens alone, since `@Front Door` does not parse.
class OddNames {
public:
    OddNames(const Registry& registry, const LevelPlan& plan);

    void look_in(const ScriptText& script, Findings& findings) const;

private:
    void add(const std::string& name);
    /// The longest that `text` starts with, as whole words, if that is longer than `read`.
    [[nodiscard]] std::string_view longest_at(std::string_view text, std::size_t read) const;

    std::set<std::string, std::less<>> names_;
};

}  // namespace lw::detail
