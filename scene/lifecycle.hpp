#pragma once

#include <cstdint>
#include <vector>

#include "library.hpp"
#include "objects.hpp"
#include "run/runtime.hpp"
#include "scene_observer.hpp"
#include "signals.hpp"
#include "types/group_type.hpp"

namespace lw::detail {

/// How units and components begin and end, and who hears of that.
class Lifecycle {
public:
    Lifecycle(Runtime& runtime, Library& library, Objects& objects, GroupPatterns& patterns,
              SceneObservers& observers)
        : runtime_(runtime),
          world_(runtime.world),
          components_(runtime.components),
          library_(library),
          objects_(objects),
          patterns_(patterns),
          observers_(observers) {}

    Signal<Component> spawns;
    Signal<Component> removals;

    /// The youngest, with no components yet. It is unloaded with the level `home`, unless that is
    /// 0.
    UnitIndex add_unit(UnitRow::Kind kind, std::uint32_t source, LevelId home);
    /// A reset of that instance then destroys the unit. It may be 0.
    void set_maker(UnitIndex unit, ComponentIndex instance);
    /// What it was spawned with.
    void set_arguments(UnitIndex unit, const ComponentPlan& plan);
    ComponentIndex add_component(const TypeRecord& type, Symbol name, std::uint64_t id,
                                 std::uint64_t salt);
    /// Puts it in the unit, after `previous` or else first.
    void enrol(ComponentIndex component, UnitIndex unit, ComponentIndex previous);

    /// For each new component, once its whole level has been made: what follows its name finds it.
    void note_arrival(ComponentIndex newcomer);
    /// Tells the groups and the subscribers of a new component, once.
    void announce(ComponentIndex component);
    /// The same for one that is back from streaming.
    void announce_return(ComponentIndex component);
    /// Whether subscribers are hearing of it only because its level streams in or out.
    [[nodiscard]] bool is_streaming(ComponentIndex component) const {
        return component != 0 && component == streaming_;
    }

    void stop_scripts(ComponentIndex instance);
    void destroy(ComponentIndex component);
    /// As `destroy`, for one that subscribers do not take to be there.
    void withdraw(ComponentIndex component);
    void unload(LevelId level);
    /// Its own, and then those that have been spawned in it, oldest first.
    [[nodiscard]] std::vector<UnitIndex> units_of(LevelId level) const;
    /// Takes the level away, but its components stay members of their groups.
    /// `tag` is that of its `KeptLevel`.
    void stream_out(LevelId level, std::uint32_t tag);
    /// Frees the row of a destroyed part that has been taken out of its unit's list.
    void retire(ComponentIndex component) { retired_.push_back(component); }
    /// For a level that has failed to load. Only what its factories have spawned is announced.
    void give_up_level(LevelId level, UnitIndex unit);
    /// Takes the unit away with what is left of it, of which nobody hears. This allocates nothing.
    void end_unit(UnitIndex unit);

    /// For when the outside call has settled: frees what has been destroyed.
    void tidy();
    /// For when the world goes back to before the outside call.
    void abandon();
    /// Destroys all objects, as the scene ends.
    void close();
    [[nodiscard]] bool is_closed() const { return is_closed_; }

private:
    void pass_on_spawned(ComponentIndex instance);

    void tell_of_end(ComponentIndex component);
    void discard(ComponentIndex component);
    void follow_with_port(OutputIndex port, ComponentIndex newcomer);
    void free_unit(UnitIndex unit);

    Runtime& runtime_;
    World& world_;
    Components& components_;
    Library& library_;
    Objects& objects_;
    GroupPatterns& patterns_;
    SceneObservers& observers_;
    // They have room for all.
    std::vector<ComponentIndex> removed_;
    std::vector<UnitIndex> ended_;
    std::vector<ComponentIndex> retired_;
    std::vector<OutputIndex> ports_;
    ComponentIndex streaming_ = 0;
    bool is_closed_ = false;
};

}  // namespace lw::detail
