#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <levelwire/evaluators.hpp>
#include <levelwire/scene.hpp>

// This header defines the `rules` component, which runs When/If/Then rules. docs/rules.md describes
// them, and lists the triggers and actions.
namespace lw::stock {

/// Holds a value as the JSON file has it.
using RuleValue = std::variant<std::monostate, bool, double, std::string>;

struct RuleCondition {
    enum class Kind { all, any, negation, fact, flag, variable, property };

    Kind kind = Kind::all;
    std::vector<RuleCondition> parts = {};  ///< A negation has exactly one part.
    std::string name = {};
    RuleValue of = {};  ///< The entity whose property is tested. The default is the subject.
    std::string comparison = "==";
    RuleValue value = {};

    friend bool operator==(const RuleCondition&, const RuleCondition&) = default;
};

struct RuleAction {
    std::string type;
    std::vector<RuleValue> params = {};

    friend bool operator==(const RuleAction&, const RuleAction&) = default;
};

struct Rule {
    std::string name = {};
    /// The number or name of the entity that the rule is about. Leave it empty for any entity.
    RuleValue source = {};
    std::string trigger = "OnStart";
    std::string trigger_param = {};
    bool is_enabled = true;
    bool is_one_shot = false;
    std::vector<RuleCondition> conditions = {};  ///< The rule runs only if all of these hold.
    std::vector<RuleAction> actions = {};

    friend bool operator==(const Rule&, const Rule&) = default;
};

struct RulesOptions {
    Evaluators evaluators = {};
};

/// Defines the type `rules`, which runs the rules in its `file` in the order written. The scene
/// keeps the options.
void define_rules(Scene& scene, RulesOptions options = {});

/// Returns the rules in a file, or `std::nullopt` if the file has errors. Errors and warnings are
/// added to `diagnostics`.
[[nodiscard]] std::optional<std::vector<Rule>> read_rules(const DataFile& file,
                                                          std::vector<Diagnostic>& diagnostics);
/// Returns the rules as JSON, which `read_rules` reads back unchanged.
[[nodiscard]] std::string write_rules(const std::vector<Rule>& rules);

}  // namespace lw::stock
