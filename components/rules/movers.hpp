#pragma once

#include <map>
#include <set>

#include <levelwire/field.hpp>

#include "kit/time.hpp"

namespace lw::rules {

/// The entities that MoveToward has set going. Each is moved as a tick ends and as it arrives, so
/// it is never ahead of scene time, however long the ticks are.
class Movers {
public:
    explicit Movers(Scene& scene) : scene_(scene) {}

    /// From where it is now.
    void start(Component entity, Vector goal, double speed);
    void stop(Component entity) { moves_.erase(entity); }
    /// Puts it where it has got to by now, if it is moving.
    void catch_up(Component entity);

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

        /// Nothing if the entity has gone.
        std::optional<Vector> place();
        [[nodiscard]] double seconds_from(Vector from) const;
    };

    void plan_arrival(Component entity, Move& move);

    Scene& scene_;
    std::map<Component, Move> moves_;
    /// Those within the tick under way, so no save needs them.
    std::set<std::pair<kit::Time, Component>> arrivals_;
};

}  // namespace lw::rules
