#pragma once

#include <string>
#include <vector>

namespace lw {

/// Says when a task runs within the tick, by naming the tasks that it must run after or before.
/// Unless a constraint makes it run earlier, a task runs after those that were added before it.
struct TaskOrder {
    std::vector<std::string> after = {};
    std::vector<std::string> before = {};
};

/// Every scene has these built-in tasks, and runs them in this order.
namespace task {

/// This task runs the emissions that `Scene::post` has queued.
constexpr auto posted_events = "levelwire.posted_events";
/// This task advances scene time to the end of the tick, and runs the delays and alarms that are
/// due.
constexpr auto timers = "levelwire.timers";

}  // namespace task
}  // namespace lw
