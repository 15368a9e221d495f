#include "movers.hpp"

#include <cmath>

#include <levelwire/detail/maths.hpp>

namespace lw::rules {

std::optional<Vector> Movers::Move::place() {
    const auto payload = position.get();
    return payload ? Convert<Vector>::read(*payload) : std::nullopt;
}

double Movers::Move::seconds_from(Vector from) const {
    return detail::maths::hypot(goal.x - from.x, goal.y - from.y, goal.z - from.z) / speed;
}

void Movers::start(Component entity, Vector goal, double speed) {
    catch_up(entity);
    add(entity, goal, speed, kit::now(scene_));
}

void Movers::add(Component entity, Vector goal, double speed, kit::Time done_until) {
    // The key may be the dead handle of an earlier entity with this ID.
    stop(entity);
    Move move{Field(scene_, entity, "position"),
              goal,
              speed,
              done_until,
              {by_moved_, entity.id().text(), self_}};
    plan_arrival(entity, moves_.emplace(entity, std::move(move)).first->second);
}

void Movers::put_back(Component entity, HeldMove move) {
    if (scene_.is_alive(entity))
        return add(entity, move.goal, move.speed, kit::now(scene_) - move.owed);
    move.entry = {by_moved_, entity.id().text(), self_};
    held_.insert_or_assign(entity, std::move(move));
}

void Movers::hold(Component entity) {
    const auto taken = moves_.extract(entity);
    if (!taken) return;
    const Move& move = taken.mapped();
    put_back(entity, {move.goal, move.speed, kit::now(scene_) - move.done_until});
}

bool Movers::release(Component entity) {
    // Or `hold` could take the move of a destroyed entity for that of its successor.
    const auto former = moves_.find(entity);
    if (former != moves_.end() && !scene_.is_alive(former->first)) moves_.erase(former);
    auto taken = held_.extract(entity);
    if (!taken || !scene_.is_streaming(entity)) return false;
    put_back(entity, std::move(taken.mapped()));
    return true;
}

void Movers::plan_arrival(Component entity, Move& move) {
    const auto from = move.place();
    if (!from) return;
    const kit::Time time =
        std::max(move.done_until + kit::to_time(move.seconds_from(*from)), kit::now(scene_) + 1);
    if (time < kit::tick_end(scene_)) arrivals_.emplace(time, entity);
}

void Movers::catch_up(Component entity) {
    const auto found = moves_.find(entity);
    if (found == moves_.end()) return;
    if (!scene_.is_alive(found->first)) return stop(entity);
    Move& move = found->second;
    const kit::Time now = kit::now(scene_);
    const kit::Time passed = now - std::exchange(move.done_until, now);
    if (passed <= 0) return;
    const auto from = move.place();
    if (!from) return stop(entity);
    const double seconds = move.seconds_from(*from);
    const bool has_arrived = kit::to_time(seconds) <= passed;
    const double part = has_arrived ? 1 : kit::to_seconds(passed) / seconds;
    move.position.set(Convert<Vector>::write({std::lerp(from->x, move.goal.x, part),
                                              std::lerp(from->y, move.goal.y, part),
                                              std::lerp(from->z, move.goal.z, part)}));
    if (has_arrived) stop(entity);
}

std::optional<kit::Time> Movers::next_due() const {
    if (!arrivals_.empty()) return arrivals_.begin()->first;
    if (moves_.empty() || kit::rest_of_tick(scene_) == 0) return std::nullopt;
    return kit::tick_end(scene_);
}

void Movers::wake(bool is_tick_start) {
    if (is_tick_start) {
        // A save leaves these out, so they must have no say in when the alarm rings.
        std::erase_if(moves_, [&](const auto& move) { return !scene_.is_alive(move.first); });
        for (auto& [entity, move] : moves_) plan_arrival(entity, move);
    }
    while (!arrivals_.empty() && arrivals_.begin()->first <= kit::now(scene_))
        catch_up(arrivals_.extract(arrivals_.begin()).value().second);
    if (kit::rest_of_tick(scene_) > 0) return;
    for (auto next = moves_.begin(); next != moves_.end();) catch_up((next++)->first);
}

void Movers::save(SavedData& data) const {
    for (const auto& [entity, move] : moves_) {
        // Its ID would be restored as the entity that has come back since.
        if (!scene_.is_alive(entity)) continue;
        data.put("mover", entity);
        data.put("goal", move.goal);
        data.put("speed", move.speed);
        kit::put_time(data, "moved_until", move.done_until, scene_);
    }
    for (const auto& [entity, move] : held_) {
        data.put("held_mover", entity);
        data.put("held_goal", move.goal);
        data.put("held_speed", move.speed);
        data.put("held_owed", move.owed);
    }
}

void Movers::restore(const SavedData& data) {
    moves_.clear();
    held_.clear();
    arrivals_.clear();
    const kit::Time now = kit::now(scene_);
    std::size_t at = 0;
    for (const Component entity : data.list<Component>("mover")) {
        const kit::Time done_until =
            kit::after_absence(data, data.get<kit::Time>("moved_until", at).value_or(0));
        put_back(entity,
                 {data.get<Vector>("goal", at).value_or(Vector()),
                  data.get<double>("speed", at).value_or(1), kit::within_reach(now - done_until)});
        ++at;
    }
    at = 0;
    for (const Component entity : data.list<Component>("held_mover")) {
        put_back(entity, {data.get<Vector>("held_goal", at).value_or(Vector()),
                          data.get<double>("held_speed", at).value_or(1),
                          kit::within_reach(data.get<kit::Time>("held_owed", at).value_or(0))});
        ++at;
    }
}

}  // namespace lw::rules
