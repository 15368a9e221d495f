#pragma once

#include <map>
#include <vector>

#include "plans.hpp"
#include "spawner.hpp"

namespace lw::detail {

/// Puts an instance back to how it was made. It keeps its rows, so handles and links from outside
/// hold.
class Resetter {
public:
    Resetter(BuildParts& parts, const Plans& plans)
        : in_(parts),
          components_(parts.runtime.components),
          world_(parts.runtime.world),
          plans_(plans) {}

    /// For the instance's turn in the queue.
    void reset(ComponentIndex instance);

private:
    /// Writes the instance out, with all that is in it. False if it cannot be made any more.
    bool write_out(ComponentIndex instance, Report& report);
    void stop_scripts();
    void destroy_spawned();
    /// Finds the rows of the parts. False if a destroyed one cannot come back.
    bool find_parts(ComponentIndex instance, Report& report);
    void clear_parts(Builder& builder);
    void add_destroyed_parts(Builder& builder);
    void make_objects(Builder& builder);
    void add_scripts(Builder& builder);
    void tell_others(Builder& builder);
    /// Calls `visit(place in the expansion, component)` for the instance and each part that exists.
    void for_each_member(auto visit);

    BuildParts& in_;
    Components& components_;
    World& world_;
    const Plans& plans_;

    Workspace work_;
    std::size_t root_ = 0;  ///< The instance's place in the expansion, after those around it.
    std::vector<bool> was_destroyed_;  ///< By that place.
    ComponentIndex after_ = 0;         ///< What follows the parts in their unit.
    std::map<std::uint64_t, ScriptIndex> former_scripts_;  ///< By their order.
    std::vector<Dispatcher::Change> changes_;
};

}  // namespace lw::detail
