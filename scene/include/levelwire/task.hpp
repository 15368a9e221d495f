#pragma once

#include <string>
#include <vector>

namespace lw {

/// Where in the tick a task runs, by the names of others. A task that need not run sooner runs
/// after those that were added before it.
struct TaskOrder {
    std::vector<std::string> after = {};
    std::vector<std::string> before = {};
};

/// levelwire's own tasks, which every scene has, in this order.
namespace task {

/// Plays what `Scene::post` was given.
constexpr auto posted_events = "levelwire.posted_events";
/// Moves scene time to the tick's end, and plays the delays and alarms on the way.
constexpr auto timers = "levelwire.timers";

}  // namespace task
}  // namespace lw
