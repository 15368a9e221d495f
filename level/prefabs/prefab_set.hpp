#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "level_plan.hpp"

namespace lw::detail {

class PrefabSet;

/// A prefab with all that it inherits, and the prefabs of its instances looked up. It never
/// changes, and belongs to no scene.
struct PrefabDefinition : PrefabPlan {
    /// Of one instance, itself included.
    struct Size {
        std::size_t components = 1;
        std::size_t bytes = 0;  ///< Of names, properties, scripts, parameters and ports.
        std::size_t depth = 1;
    };

    const PrefabSet* set = nullptr;
    /// For each component: its prefab if it is an instance, or else null.
    std::vector<const PrefabDefinition*> nested = {};
    std::set<std::string, std::less<>> part_names = {};
    std::map<std::string, std::size_t, std::less<>> parameter_numbers = {};
    /// Uses of parameters that it does not declare, each as the text of a property.
    std::vector<Property> unknown_parameters = {};
    Size size = {};
    std::size_t own_bytes = 0;  ///< About what a copy of this takes.

    /// Nothing if it has no such parameter.
    [[nodiscard]] std::optional<std::size_t> parameter_number(std::string_view wanted) const {
        constexpr std::size_t most_searched_in_turn = 8;
        if (parameters.size() <= most_searched_in_turn) {
            const Parameter* found = find_named(parameters, wanted);
            return found != nullptr ? std::optional<std::size_t>(found - parameters.data())
                                    : std::nullopt;
        }
        const auto found = parameter_numbers.find(wanted);
        return found != parameter_numbers.end() ? std::optional(found->second) : std::nullopt;
    }

    /// What each instance is taken to weigh for its parameters and ports.
    [[nodiscard]] std::size_t fixed_bytes() const {
        return 64 * (parameters.size() + ports.size());
    }
    [[nodiscard]] std::shared_ptr<const PrefabDefinition> shared() const;
};

/// The prefabs of the loaded levels, by when they were loaded.
using PrefabCatalog = std::map<std::uint64_t, std::shared_ptr<const PrefabSet>>;

/// The prefabs that a level has taken from other levels, by name.
using Borrowings = std::map<std::string, std::shared_ptr<const PrefabDefinition>, std::less<>>;

/// Where a level finds the prefabs that it does not define.
struct Lenders {
    const PrefabCatalog& catalog;
    /// What it took when it was first loaded. These come first, since their levels may have gone.
    const Borrowings* former = nullptr;
    Borrowings* taken = nullptr;  ///< Gets what it takes.
};

/// The prefabs of one level. It keeps alive whatever they point to.
class PrefabSet : public std::enable_shared_from_this<PrefabSet> {
public:
    /// Of no use if it reports an error.
    static std::shared_ptr<const PrefabSet> flatten(const LevelPlan& plan, const Lenders& lenders,
                                                    const Limits& limits, Report& report);

    [[nodiscard]] const PrefabDefinition* find(std::string_view name) const;
    [[nodiscard]] const auto& by_name() const { return by_name_; }
    [[nodiscard]] const std::string& level_path() const { return level_path_; }

    [[nodiscard]] const Borrowings& borrowed() const { return borrowed_; }

private:
    class Flattener;

    std::string level_path_;
    std::deque<PrefabDefinition> definitions_;
    std::map<std::string, const PrefabDefinition*, std::less<>> by_name_;
    std::vector<std::shared_ptr<const SourceFile>> files_;
    Borrowings borrowed_;
};

/// In the first of `sets` that has it, or else in the level that was loaded last of those that do.
const PrefabDefinition* find_prefab(std::string_view name, std::span<const PrefabSet* const> sets,
                                    const Lenders& lenders);
/// The same, for what a property says. Reports it if there is none.
const PrefabDefinition* require_prefab(const Property& name, std::span<const PrefabSet* const> sets,
                                       const Lenders& lenders, Report& report);
/// Reports it if the instance names none.
const Property* prefab_of(const ComponentPlan& instance, Report& report);

Report::Entry report_too_deep(Where where, const Limits& limits, Report& report);
Report::Entry report_too_much_text(Where where, const Limits& limits, Report& report);
/// For the prefabs that are not placed. The others' have been reported with their instances.
void report_unknown_parameters(const PrefabSet& prefabs, Report& report);
void report_unknown_parameter(const PrefabDefinition& prefab, std::string_view name, Where where,
                              Report& report);

}  // namespace lw::detail
