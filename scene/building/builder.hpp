#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/options.hpp>

#include "component_faults.hpp"
#include "data_files.hpp"
#include "faults.hpp"
#include "lifecycle.hpp"

namespace lw::detail {

class Spawner;

/// The parts of a scene that it takes to make components.
struct BuildParts {
    const Options& options;
    const Files& files;
    Runtime& runtime;
    Types& types;
    DataFiles& data_files;
    Library& library;
    Objects& objects;
    Lifecycle& lifecycle;
    Spawner& spawner;
    const Faults& faults;
    /// By symbol: which component of the expansion that is being checked may have that name.
    std::vector<std::uint32_t> claimed_names = {};
    bool has_had_instances = false;
    std::string whole_name = {};  ///< Kept for its room.
};

/// Where components are made, for what their factories ask.
struct Making {
    Source& source;
    LevelId home = 0;  ///< The loaded level that they are unloaded with.
    /// While factories run again: the prefabs that their level has borrowed.
    const Borrowings* borrowed = nullptr;
    /// And the names that their properties may hold though nothing has them.
    const std::function<bool(std::string_view)>* may_be_missing = nullptr;
    // Of an object that the engine attaches.
    TypeRecord* type = nullptr;
    const Factory* factory = nullptr;
    /// In a reset: the place of the expansion's first script among those of its unit.
    std::uint32_t first_script = 0;
};

/// Makes the components of a workspace's expansion, in passes, so that nothing exists until all is
/// checked, and factories can name each other's components. Use it inside `Dispatcher::run`.
class Builder {
public:
    Builder(BuildParts& parts, Workspace& work, const Making& making, Report& report)
        : in_(parts),
          components_(parts.runtime.components),
          work_(work),
          expansion_(work.expansion),
          making_(making),
          report_(report) {}

    /// False if the report has errors.
    bool check();
    /// For a prefab that is to be spawned later, under a name that is not known yet.
    void check_parts() {
        check_components();
        check_links();
    }
    void check_components();
    /// After `check_components`. Scripts can be added only after it, or after `resolve_scripts`.
    void check_links();
    void resolve_scripts();

    /// Makes the components in the unit, and adds their scripts. If that fails, end the unit. With
    /// `has_id_of_name`, as in a level, an ID comes from the name alone.
    bool build(UnitIndex unit, bool has_id_of_name);
    /// Tells the subscribers. Call it last.
    void announce();

    // For making them one by one, once they have been checked.

    [[nodiscard]] TypeRecord& type(std::size_t index) const { return *work_.types[index]; }
    /// Has the component's row say what it is made from. `instance` is the one that it is a part
    /// of.
    void describe(std::size_t index, ComponentIndex component, ComponentIndex instance);
    /// Has its states and channels be as they are before a factory runs. It keeps its listeners.
    void clear(ComponentIndex component);
    /// Gives an instance's ports their first payloads.
    void set_ports(std::size_t index, ComponentIndex component);
    void make_object(std::size_t index, ComponentIndex component, const TypeRecord& type);
    void trace(std::size_t index, ComponentIndex component, bool has_returned = false);
    /// `first_meaning` is where its meanings start in the workspace.
    ScriptIndex add_script(std::size_t number, std::size_t first_meaning, Scripts::Home home,
                           bool may_invent);

    Making& making() { return making_; }

private:
    using Placed = Expansion::Placed;

    /// Subscribers may destroy any.
    void for_each_made(auto visit);
    void check_names();
    void resolve_by(const Blueprint& known);
    void note_blueprint();
    [[nodiscard]] Blueprint::Subject subject_of(std::string_view token, std::size_t instance,
                                                Symbol key);
    /// Null unless the workspace has one that is still good.
    [[nodiscard]] const Blueprint* blueprint() const {
        return work_.blueprint && work_.blueprint->types == in_.types.version() ? &*work_.blueprint
                                                                                : nullptr;
    }
    void check_sizes(const ComponentPlan& plan);
    /// The first of the expansion that has the name, or `Expansion::top`.
    [[nodiscard]] std::size_t find_planned(Symbol name) const;
    TypeRecord* find_type(const Placed& placed);
    TypeRecord* fall_back(const ComponentPlan& plan);
    Meaning meaning_of(std::string_view token, const InstanceScope* scope);
    Meaning meaning_of(InstanceScope::TokenMeaning meant);
    void check_port(const Expansion::Script& script, const StartStep& step, Symbol name,
                    Symbol port);
    void add_components(UnitIndex unit, bool has_id_of_name);
    [[nodiscard]] std::uint64_t salt_of(UnitIndex unit, bool has_id_of_name) const;

    BuildParts& in_;
    Components& components_;
    Workspace& work_;
    const Expansion& expansion_;
    Making making_;
    Report& report_;
};

}  // namespace lw::detail
