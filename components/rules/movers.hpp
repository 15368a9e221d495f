#pragma once

#include <map>
#include <set>

#include <levelwire/field.hpp>

#include "kit/dependents.hpp"
#include "kit/time.hpp"

namespace lw::rules {

/// The entities that MoveToward has set going. Each is moved as a tick ends and as it arrives, so
/// it is never ahead of scene time, however long the ticks are.
class Movers {
public:
    /// The component `self` is listed in `by_moved` under each entity that it moves.
    Movers(Scene& scene, kit::Dependents& by_moved, Component self)
        : scene_(scene), by_moved_(by_moved), self_(self) {}

    /// From where it is now.
    void start(Component entity, Vector goal, double speed);
    void stop(Component entity) { moves_.erase(entity); }
    /// Puts it where it has got to by now, if it is moving.
    void catch_up(Component entity);

    /// Keeps the move of an entity that streams out.
    void hold(Component entity);
    /// Goes on with a held move if the entity has streamed in, and drops it if the entity is new.
    /// True if it goes on.
    bool release(Component entity);

    [[nodiscard]] bool needs_ticks() const { return !moves_.empty(); }
    /// When `wake` has work within the tick under way.
    [[nodiscard]] std::optional<kit::Time> next_due() const;
    void wake(bool is_tick_start);

    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    struct Move {
        Field position;
        Vector goal;
        double speed;
        kit::Time done_until;
        kit::Dependents::Entry entry;

        /// Nothing if the entity has gone.
        std::optional<Vector> place();
        [[nodiscard]] double seconds_from(Vector from) const;
    };

    struct HeldMove {
        Vector goal;
        double speed;
        kit::Time owed;  ///< The part of its last tick for which it has not been moved yet.
        kit::Dependents::Entry entry = {};
    };

    void add(Component entity, Vector goal, double speed, kit::Time done_until);
    /// Holds it unless the entity is there.
    void put_back(Component entity, HeldMove move);
    void plan_arrival(Component entity, Move& move);

    Scene& scene_;
    kit::Dependents& by_moved_;
    Component self_;
    std::map<Component, Move> moves_;
    std::map<Component, HeldMove> held_;
    /// Those within the tick under way, so no save needs them.
    std::set<std::pair<kit::Time, Component>> arrivals_;
};

}  // namespace lw::rules
