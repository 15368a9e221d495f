#include "scene_core.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

namespace lw::detail {
namespace {

std::uint64_t next_scene_number() {
    static std::atomic<std::uint64_t> count;
    return ++count;
}

/// Positions in files and lengths of payloads have 32 bits.
Options within_reach(Options options) {
    constexpr std::size_t most = std::size_t{1} << 31;
    options.limits.file_bytes = std::min(options.limits.file_bytes, most);
    options.limits.payload_bytes = std::min(options.limits.payload_bytes, most);
    return options;
}

}  // namespace

SceneCore::SceneCore(Options given)
    : number(next_scene_number()),
      options(within_reach(std::move(given))),
      runtime(options.limits,
              {[this](ComponentIndex instance) { return plans.origin_of(instance); },
               std::bind_front(&SceneCore::tidy, this), [this] { collect_texts(); },
               [this](ComponentIndex instance) { resetter.reset(instance); }}),
      types(runtime.components,
            [this](std::string message) { faults.report_misuse(std::move(message)); }) {
    runtime.wave.repeats().set_heard_away({std::bind_front(&Library::is_heard, &library),
                                           std::bind_front(&Library::replace_heard, &library)});
    runtime.world.counters.seed = options.seed;
    if (options.native_code) runtime.wave.use_native_code(options.limits.native_code_bytes);
}

void SceneCore::tidy(std::size_t round) {
    spawner.tidy();
    levels.tidy();
    slices.tidy();
    plans.tidy();
    lifecycle.tidy();
    library.tidy();
    runtime.programs.tidy();
    // A subscriber that answers each diagnostic with another would never let the call end.
    constexpr std::size_t most_rounds = 100;
    if (!runtime.report.empty()) {
        for (const Diagnostic& diagnostic : runtime.report.take()) {
            if (round < most_rounds) diagnostics(diagnostic);
        }
    }
    observers.tell(&SceneObserver::settled);
}

void SceneCore::collect_texts() {
    if (saves.holds_texts()) return;
    runtime.programs.mark();
    runtime.dispatcher.mark();
    runtime.texts.sweep(runtime.world.mark(runtime.texts) + snapshots.mark());
}

}  // namespace lw::detail
