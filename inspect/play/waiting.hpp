#pragma once

#include <algorithm>

#include "scene_core.hpp"

// How a playthrough's `wait` is cut into ticks.
namespace lw::detail {

constexpr std::int64_t ticks_a_second = 60;
constexpr std::int64_t second = 1'000'000'000;

/// Rounding each end, and not each tick, keeps 60 ticks at exactly a second.
constexpr Nanoseconds end_of_tick(std::int64_t tick) {
    return Nanoseconds(tick / ticks_a_second * second +
                       (tick % ticks_a_second * second + ticks_a_second / 2) / ticks_a_second);
}

constexpr Nanoseconds endless_wait = Nanoseconds::max() - end_of_tick(ticks_a_second);

/// `seconds` is less than `endless_wait`.
inline void wait(SceneCore& scene, double seconds) {
    const Nanoseconds duration = scene.runtime.clock.round_tick(seconds);
    Nanoseconds waited{};
    std::int64_t tick = 0;
    do {
        // Whole seconds in which nothing comes due pass as one tick, unless a task would notice.
        const auto idle = scene.ticks.has_engine_tasks()
                              ? Nanoseconds()
                              : std::min(scene.runtime.clock.idle_time(), duration - waited);
        tick += tick == 0 ? 1 : std::max<std::int64_t>(idle.count() / second * ticks_a_second, 1);
        const Nanoseconds end = std::min(end_of_tick(tick), duration);
        scene.ticks.tick(end - waited, to_seconds(end - waited));
        waited = end;
    } while (waited < duration);
}

}  // namespace lw::detail
