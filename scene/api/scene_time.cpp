#include <string_view>

#include <fmt/format.h>

#include <levelwire/scene.hpp>

#include "scene_core.hpp"

// Ticks, tasks and alarms.

namespace lw {

using namespace detail;

void Scene::call_when_settled(Component component) {
    const Components& components = core_->runtime.components;
    const ComponentIndex found = components.find(component);
    if (found == 0) return;
    if (!components.type(found).settled) {
        return core_->faults.report_misuse(
            fmt::format("the type of {} has no `on_settled` handler", components.spelling(found)));
    }
    core_->runtime.dispatcher.call_when_settled(found);
}

double Scene::time() const { return to_seconds(core_->runtime.clock.now()); }

double Scene::tick_end() const { return to_seconds(core_->runtime.clock.tick_end()); }

bool Scene::is_ticking() const { return core_->ticks.is_ticking(); }

void Scene::tick(double seconds) {
    if (core_->ticks.is_playing())
        return core_->faults.report_misuse("a handler or a task called `tick`");
    if (!Tagged::is_finite(seconds) || seconds < 0)
        return core_->faults.report_misuse(fmt::format("a tick cannot last {} seconds", seconds));
    core_->ticks.tick(seconds);
}

Connection Scene::add_task(std::string_view name, TaskOrder order,
                           Callback<void(double seconds)> run) {
    return core_->ticks.add_task(name, std::move(order), std::move(run));
}

void Scene::set_alarm(Component component, double seconds) {
    const Components& components = core_->runtime.components;
    const ComponentIndex found = components.find(component);
    if (found == 0) return;
    if (!components.type(found).alarm) [[unlikely]] {
        return core_->faults.report_misuse("the type of " + components.spelling(found) +
                                           " has no alarm");
    }
    core_->runtime.dispatcher.set_alarm(found, to_nanoseconds(seconds));
}

void Scene::cancel_alarm(Component component) {
    if (const ComponentIndex found = core_->runtime.components.find(component))
        core_->runtime.dispatcher.cancel_alarm(found);
}

}  // namespace lw
