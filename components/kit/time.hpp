#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <levelwire/saved_data.hpp>
#include <levelwire/scene.hpp>

// Whole nanoseconds, as the scene counts, so that sixty ticks add up to exactly a second.
namespace lw::kit {

using Time = std::int64_t;

/// Over a hundred years, and two of them can still be added.
constexpr Time longest_time = INT64_MAX / 2;

inline Time to_time(double seconds) {
    return seconds > 0 ? std::llround(std::min(seconds * 1e9, 4e18)) : 0;
}

inline double to_seconds(Time time) { return static_cast<double>(time) / 1e9; }

inline Time now(const Scene& scene) { return to_time(scene.time()); }
inline Time tick_end(const Scene& scene) { return to_time(scene.tick_end()); }
/// From now to the end of the tick under way. Between ticks it is 0.
inline Time rest_of_tick(const Scene& scene) { return tick_end(scene) - now(scene); }

/// For what a save says, too.
inline Time within_reach(Time time) { return std::clamp<Time>(time, 0, longest_time); }

/// For a reading of scene time. To a search, only its distance from now matters.
inline void put_time(SavedData& data, std::string_view name, Time time, const Scene& scene) {
    data.put(name, detail::is_for_search(data) ? time - now(scene) : time);
}

/// A scene time from `data`, moved on by as long as the component has been streamed out.
inline Time after_absence(const SavedData& data, Time saved) {
    return within_reach(saved) + to_time(data.seconds_away());
}

}  // namespace lw::kit
