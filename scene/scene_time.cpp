// Ticks, tasks and alarms.

#include <fmt/format.h>

#include <levelwire/scene.hpp>

#include "scene_core.hpp"

namespace lw {

using namespace detail;

void Scene::call_when_settled(Component component) {
    ComponentRecord* record = core_->registry.find(component);
    if (record == nullptr) return;
    if (!record->channels().settled) {
        return core_->report_misuse(
            fmt::format("the type of {} has no `on_settled` handler", record->spelling()));
    }
    core_->router.call_when_settled(*record);
}

double Scene::time() const { return to_seconds(core_->router.clock().now()); }

double Scene::tick_end() const { return to_seconds(core_->router.clock().tick_end()); }

bool Scene::is_ticking() const { return core_->is_ticking(); }

void Scene::tick(double seconds) {
    if (core_->is_playing()) return core_->report_misuse("a handler or a task called `tick`");
    if (!Tagged::is_finite(seconds) || seconds < 0) {
        return core_->report_misuse(fmt::format("a tick cannot last {} seconds", seconds));
    }
    core_->tick(seconds);
}

Connection Scene::add_task(std::string_view name, TaskOrder order,
                           Callback<void(double seconds)> run) {
    Connection added;
    core_->router.run([&] {
        const auto guarded = [core = core_, what = "the task " + ticked(name),
                              run = std::move(run)](double seconds) {
            core->guarded(what, [&] { run(seconds); });
        };
        added = core_->tasks.add(name, std::move(order), guarded, core_->report);
    });
    return added;
}

void Scene::set_alarm(Component component, double seconds) {
    ComponentRecord* record = core_->registry.find(component);
    if (record == nullptr) return;
    if (!record->channels().alarm) {
        return core_->report_misuse(fmt::format("the type of {} has no alarm", record->spelling()));
    }
    core_->router.set_alarm(*record, to_nanoseconds(seconds));
}

void Scene::cancel_alarm(Component component) {
    if (ComponentRecord* record = core_->registry.find(component))
        core_->router.clock().cancel_alarm(*record);
}

}  // namespace lw
