#include "scene_core.hpp"

#include <algorithm>

namespace lw::detail {
namespace {

/// Positions in files and lengths of payloads have 32 bits.
Options within_reach(Options options) {
    constexpr std::size_t most = std::size_t{1} << 31;
    options.limits.file_bytes = std::min(options.limits.file_bytes, most);
    options.limits.payload_bytes = std::min(options.limits.payload_bytes, most);
    return options;
}

}  // namespace

SceneCore::SceneCore(Options given)
    : options(within_reach(std::move(given))),
      files(options.limits),
      types(std::bind_front(&SceneCore::report_misuse, this)),
      registry(options.seed, texts),
      router(registry, texts, options.limits, report, [this] { tidy(); }) {}

void SceneCore::close() {
    // All handles go stale first, so whatever a destructor asks of the scene does nothing.
    registry.for_each([&](ComponentRecord& record) {
        registry.remove(record);
        removed_.push_back(&record);
    });
    for (auto last = removed_.rbegin(); last != removed_.rend(); ++last) (*last)->destroy_object();
}

void SceneCore::destroy(ComponentRecord& record) {
    if (std::exchange(record.details->is_being_destroyed, true)) return;
    router.run([&] {
        removals(record.self);
        discard(record);
    });
}

void SceneCore::discard(ComponentRecord& record) {
    registry.remove(record);
    removed_.push_back(&record);
    router.ask_for_tidying();
}

void SceneCore::report_misuse(std::string message) {
    router.run([&] { router.courier().report(code::misuse, std::move(message)); });
}

void SceneCore::report_if_foreign_output(Component component) {
    const ComponentRecord* record = registry.find(component);
    if (record == nullptr) return;
    report_misuse(record->spelling() + " is given an output that its type " +
                  ticked(record->type().type_name) + " did not declare");
}

void SceneCore::tidy() {
    // Destructors and subscribers may destroy more. That waits for the next round, when what those
    // components have emitted has arrived.
    for (ComponentRecord* record : std::exchange(removed_, {})) {
        router.forget(*record);
        record->destroy_object();
        Registry::recycle(*record);
    }
    for (const Diagnostic& diagnostic : report.take()) diagnostics(diagnostic);
}

}  // namespace lw::detail
