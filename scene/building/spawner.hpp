#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/prefab.hpp>

#include "property_reader.hpp"

namespace lw::detail {

/// What a `Prefab` holds.
struct Recipe {
    std::shared_ptr<const PrefabDefinition> definition;
    ComponentPlan instance = {std::string(ComponentPlan::instance), {}};

    // Of a spawner.
    std::shared_ptr<const PrefabSet> level_prefabs = {};
    std::shared_ptr<const void> written_in = {};  ///< Keeps the file that `instance` points into.
    const Spawner* scene = nullptr;
    LevelId home = 0;
    Component maker = {};
};

struct LoadResult {
    LevelId level = 0;                    ///< 0 if there were errors.
    std::vector<Diagnostic> diagnostics;  ///< Those of the plan too. The scene has reported them.
};

/// The ways in which components come into a scene. Each is all or nothing, and gives no level or
/// component if there were errors, which the scene reports.
class Spawner {
public:
    Spawner(BuildParts& parts, SceneObservers& observers) : in_(parts), observers_(observers) {}

    /// The level gets that key, unless it is 0. `made` is called before anyone hears of its
    /// components.
    LoadResult load(const LevelPlan& plan, LevelId key = 0, const std::function<void()>& made = {});

    Component spawn(std::string_view type, std::string_view name, const PropertyValues& properties);
    /// The same for a plan that has places.
    Component spawn(const ComponentPlan& plan);
    Component spawn(const Recipe& recipe, std::string_view name, const PropertyValues& arguments);
    Component attach(TypeRecord& type, std::string_view name, const Factory& factory);
    /// Makes up a component for an unknown name, if the scene's options ask for that.
    Component invent(std::string_view name);

    /// See `Properties::prefab`. It is checked as far as it can be without being spawned.
    Prefab prepare_prefab(const ComponentPlan& spawner, const TypeRecord& type,
                          const Property& name, Surroundings around, Component maker,
                          Report& report);
    /// Counts one more making of the prefab against this call's budget. False, with a report, if
    /// that is spent.
    bool may_make(const PrefabDefinition& prefab, const ComponentPlan* to_reset = nullptr);

    /// What a new expansion stands beside.
    [[nodiscard]] Expander::Surroundings surroundings() const;
    /// For when the outside call has settled.
    void tidy() { spent_ = {}; }

private:
    class Borrowed;

    struct Manner {
        bool has_id_of_name = false;
        bool starts_up = false;
    };

    LevelId build_level(const LevelPlan& plan, LevelId key, const std::function<void()>& made,
                        Report& report);
    Component build_one(Workspace& work, const ComponentPlan& plan, const Making& making,
                        bool has_id_of_name);
    Component build_instance(const Recipe& recipe, Workspace& work, std::uint32_t source);
    /// Ends the unit unless all goes well.
    bool build(Builder& builder, UnitIndex unit, const ComponentPlan& plan, Manner manner);
    void try_out(const Recipe& recipe, Report& report);

    [[nodiscard]] const PrefabSet* latest_version(const PrefabSet* prefabs) const;

    BuildParts& in_;
    SceneObservers& observers_;
    std::function<bool(std::string_view)> is_name_taken_ =
        [&components = in_.runtime.components](std::string_view name) {
            return components.find_name(name) != 0;
        };

    /// What the current outside call has spent on prefabs.
    struct Spent {
        std::size_t spawned = 0;
        std::size_t tried = 0;
        std::uint64_t renewals = 0;  ///< Of the budget, at the last spawn.
        bool has_refused = false;
    } spent_;
};

}  // namespace lw::detail
