// What it takes to keep and put back a level of doors, against copying its live values.

#include <cstring>
#include <memory>
#include <stdexcept>

#include "layouts.hpp"
#include "registration.hpp"

namespace lw::bench {
namespace {

constexpr std::uint32_t pipes = 10'000;
/// A door has two states and two operands that a later wave needs, of 16 bytes each.
constexpr std::size_t live_bytes = std::size_t{pipes} * 4 * 16;

std::shared_ptr<Rig> played_doors() {
    auto rig = std::make_shared<Rig>(doors_layout(pipes));
    for (const std::string_view side : {"A", "B"}) {
        for (const Component button : rig->row(side)) rig->scene.emit(button, rig->pressed, true);
    }
    return rig;
}

/// `prepare(scene)` gives the action to time, which says whether it has worked.
void add(const std::string& name, auto prepare) {
    add_benchmark(name + "/levelwire", played_doors,
                  [prepare](benchmark::State& state, const std::shared_ptr<Rig>& rig) {
                      auto action = prepare(rig->scene);
                      while (state.KeepRunning()) {
                          if (!action()) throw std::runtime_error("it has failed");
                      }
                      rig->check();
                  });
}

Snapshot snapshot_of(Scene& scene) {
    Snapshot snapshot;
    scene.take_snapshot(snapshot);
    return snapshot;
}

}  // namespace

void add_save_benchmarks() {
    add_benchmark(
        "snapshot/memcpy", [] { return std::vector<char>(live_bytes, 1); },
        [](benchmark::State& state, const std::vector<char>& live) {
            std::vector<char> copy(live_bytes);
            while (state.KeepRunning()) {
                std::memcpy(copy.data(), live.data(), live_bytes);
                benchmark::DoNotOptimize(copy.data());
                benchmark::ClobberMemory();
            }
        });
    add("snapshot", [](Scene& scene) {
        return [&scene, kept = snapshot_of(scene)]() mutable { return scene.take_snapshot(kept); };
    });
    add("roll_back", [](Scene& scene) {
        return [&scene, kept = snapshot_of(scene)] { return scene.roll_back(kept); };
    });
    add("snapshot_after_spawn", [](Scene& scene) {
        return [&scene, kept = Snapshot()]() mutable {
            scene.destroy(scene.spawn("button"));
            return scene.take_snapshot(kept);
        };
    });
    add("roll_back_over_spawn", [](Scene& scene) {
        return [&scene, kept = snapshot_of(scene)] {
            return scene.spawn("button") && scene.roll_back(kept);
        };
    });
    add("checksum", [](Scene& scene) { return [&scene] { return scene.checksum() != 0; }; });
    add("save", [](Scene& scene) { return [&scene] { return !scene.save().empty(); }; });
    add("restore",
        [](Scene& scene) { return [&scene, save = scene.save()] { return scene.restore(save); }; });
}

}  // namespace lw::bench
