// A tick of 10,000 state machines, and what it takes to keep them and put them back.

#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include <levelwire/machine.hpp>
#include <levelwire/stock.hpp>

#include "registration.hpp"

namespace lw::bench {
namespace {

constexpr int machines = 10'000;

/// It waits in `Idle` for `GO`, and then stays in that action.
std::string graph_with(std::string_view action) {
    return fmt::format(R"({{"type": "FsmGraph", "nodes": [{{"id": 1, "type": "FsmStart"}},
        {{"id": 2, "type": "FsmState", "values": {{"name": "Idle", "transitions": ["GO"]}}}},
        {{"id": 3, "type": "FsmState", "values": {{"name": "Busy", "transitions": []}}, "graph": {{
            "nodes": [{{"id": 4, "type": "FsmActionEntry"}}, {{"id": 5, {}}}], "links": [{{"from": 4, "to": 5}}]}}}}],
        "links": [{{"from": 1, "to": 2}}, {{"from": 2, "to": 3}}]}})",
                       action);
}

std::shared_ptr<Scene> scene_of(int count, std::string_view action, bool is_busy) {
    const auto read = [file = graph_with(action)](const std::string& /*path*/) {
        return std::optional(file);
    };
    auto scene = std::make_shared<Scene>(Options{.read_file = read});
    stock::define_entity(*scene);
    stock::define_machine(*scene);
    for (int n = 0; n < count; ++n) {
        const std::string owner = fmt::format("Imp{}", n);
        scene->spawn("entity", owner, {{"rotation", "0"}});
        const Component machine =
            scene->spawn("machine", "", {{"file", "m.asset"}, {"owner", owner}});
        if (!machine) throw std::runtime_error("the machine does not load");
        if (is_busy) scene->send(machine, "event", "GO");
    }
    return scene;
}

void add_tick(const std::string& name, int count, std::string_view action, bool is_busy) {
    add_benchmark(
        "machines/" + name, [=] { return scene_of(count, action, is_busy); },
        [](benchmark::State& state, const std::shared_ptr<Scene>& scene) {
            while (state.KeepRunning()) scene->tick(1.0 / 60);
        });
}

/// Times `use(scene, snapshot)`, which says whether it has worked, in the middle of the action.
void add_snapshot_use(const std::string& name, std::string_view action, auto use) {
    const auto prepare = [action] {
        auto scene = scene_of(machines, action, true);
        scene->tick(1.0 / 60);
        return scene;
    };
    add_benchmark(name + "/levelwire", prepare,
                  [use](benchmark::State& state, const std::shared_ptr<Scene>& scene) {
                      Snapshot kept;
                      bool has_worked = scene->take_snapshot(kept);
                      while (state.KeepRunning()) has_worked &= use(*scene, kept);
                      if (!has_worked) throw std::runtime_error("it has failed");
                  });
}

}  // namespace

void add_machine_benchmarks() {
    constexpr std::string_view wait = R"("type": "FsmWait", "values": {"seconds": 1e9})";
    constexpr std::string_view tween =
        R"("type": "FsmTweenProperty", "values": {"target": {"field": "rotation"}, "to": "360", "duration": 1e6, "ease": 3})";
    add_tick("none", 0, wait, false);
    add_tick("idle", machines, wait, false);
    add_tick("waiting", machines, wait, true);
    add_tick("tweening", machines, tween, true);
    add_snapshot_use("snapshot_machines", tween,
                     [](Scene& scene, Snapshot& kept) { return scene.take_snapshot(kept); });
    add_snapshot_use("roll_back_machines", tween,
                     [](Scene& scene, const Snapshot& kept) { return scene.roll_back(kept); });
}

}  // namespace lw::bench
