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
      report([this] { router.ask_for_tidying(); }),
      files(options),
      types(std::bind_front(&SceneCore::report_misuse, this)),
      registry(options.seed, texts),
      router(registry, texts, options.limits, report, std::bind_front(&SceneCore::tidy, this)) {}

void SceneCore::close() {
    // All handles go stale first, and the scene stays busy for good, so whatever a destructor asks
    // of it has no effect.
    router.stop();
    is_closed = true;
    for (const Component component : registry.all()) discard(*registry.find(component));
    while (!removed_.empty()) {
        ComponentRecord* last = removed_.back();
        removed_.pop_back();
        last->destroy_object();
    }
}

void SceneCore::tick(Nanoseconds duration) {
    router.tick(duration, [&] {
        mailbox.take_all([&](Seat seat, const OutputChannel* channel, Tagged payload) {
            Output* output = registry.find_output(seat, channel);
            if (output == nullptr) return report_if_foreign_output(seat);
            router.emit_and_drain(*output, payload);
        });
    });
}

void SceneCore::add_observer(Observer& observer) {
    router.courier().add_observer(observer);
    registry.for_each([&](ComponentRecord& record) { router.discard_lists(record); });
}

void SceneCore::announce(ComponentRecord& record) const {
    if (!std::exchange(record.details->is_announced, true)) spawns(record.self);
}

void SceneCore::destroy(ComponentRecord& record) {
    if (record.details->is_being_built) {
        return report_misuse(record.spelling() +
                             " cannot be destroyed while its level is being made");
    }
    router.run([&] {
        // A subscriber to spawns may destroy a component whose turn has not come yet.
        announce(record);
        if (std::exchange(record.details->is_being_destroyed, true)) return;
        removals(record.self);
        discard(record);
    });
}

void SceneCore::discard(ComponentRecord& record) {
    router.clock().cancel_alarm(record);
    registry.remove(record);
    removed_.push_back(&record);
    router.ask_for_tidying();
}

void SceneCore::publish(const std::vector<Diagnostic>& found) {
    router.run([&] { report.append(found); });
}

void SceneCore::report_at_cause(Code code, std::string message) {
    router.run([&] { router.courier().report(code, std::move(message)); });
}

void SceneCore::report_if_foreign_output(Seat seat) {
    const ComponentRecord* record = registry.find(seat);
    if (record == nullptr) return;
    report_misuse(record->spelling() + " is given an output that its type " +
                  ticked(record->type().type_name) + " did not declare");
}

void SceneCore::tidy(std::size_t round) {
    // Destructors and subscribers may destroy more. That waits for the next round, when what those
    // components have emitted has arrived.
    for (ComponentRecord* record : std::exchange(removed_, {})) {
        router.forget(*record);
        record->destroy_object();
        Registry::recycle(*record);
    }
    // A subscriber that answers each diagnostic with another would never let the call end.
    constexpr std::size_t most_rounds = 100;
    for (const Diagnostic& diagnostic : report.take()) {
        if (round < most_rounds) diagnostics(diagnostic);
    }
}

}  // namespace lw::detail
