#include "scene_core.hpp"

#include <algorithm>
#include <atomic>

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
      report([this] { router.ask_for_tidying(); }),
      files(options),
      types(std::bind_front(&SceneCore::report_misuse, this)),
      registry(options.seed, texts),
      router(registry, texts, options.limits, report, std::bind_front(&SceneCore::tidy, this)),
      traces(*this),
      own_tasks_{tasks.add(
                     task::posted_events, {}, [this](double) { play_posted(); }, report),
                 tasks.add(
                     task::timers, {.after = {task::posted_events}},
                     [this](double) { router.play_due(); }, report)} {}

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

void SceneCore::tick(Nanoseconds duration, double seconds) {
    const Raised ticking(is_ticking_);
    router.run([&] { tasks.prepare(report); });
    tell(&SceneObserver::ticking, seconds);
    router.clock().begin_tick(duration);
    tasks.run(seconds);
    tell(&SceneObserver::ticked);
}

bool SceneCore::is_at_rest(std::string_view done) {
    if (!is_playing()) return true;
    report_misuse("the scene cannot be " + std::string(done) +
                  " from a handler or a task: do it between ticks");
    return false;
}

void SceneCore::play_posted() {
    router.play_batch([&] {
        mailbox.take_all([&](Seat seat, const OutputChannel* channel, Tagged payload) {
            Output* output = registry.find_output(seat, channel);
            if (output == nullptr) return report_if_foreign_output(seat);
            router.emit_and_drain(*output, payload);
        });
    });
}

void SceneCore::add_observer(SceneObserver& observer) {
    observers_.push_back(&observer);
    router.courier().add_observer(observer);
    registry.for_each([&](ComponentRecord& record) { router.discard_lists(record); });
}

void SceneCore::remove_observer(SceneObserver& observer) {
    std::erase(observers_, &observer);
    router.courier().remove_observer(observer);
}

void SceneCore::add_witness(Witness& witness) {
    router.courier().add_witness(witness);
    registry.for_each([&](ComponentRecord& record) { router.discard_lists(record); });
}

void SceneCore::announce(ComponentRecord& record) const {
    if (std::exchange(record.details->is_announced, true)) return;
    tell(&SceneObserver::made, &record);
    spawns(record.self);
}

void SceneCore::adopt(Component instance, LevelId level) {
    const ComponentRecord* record = registry.find(instance);
    if (const auto home = levels.find(level); home != levels.end() && record != nullptr)
        home->second.spawned.emplace(record->details->birth, instance);
}

void SceneCore::note_spawn(const ComponentRecord& record, ComponentPlan plan,
                           std::shared_ptr<const PrefabDefinition> definition) {
    if (definition == nullptr && plan.properties.empty()) return;
    // The file may not last as long.
    for (Property& property : plan.properties) property.name_place = property.text_place = {};
    spawn_records[&record] = {std::move(plan.properties), std::move(definition), {}};
}

void SceneCore::note_departure(const ComponentRecord& record) {
    const EndpointDetails& details = *record.details;
    const Endpoint* root = &record;
    if (details.maker == Maker::engine) return;
    while (root->details->instance != nullptr) {
        root = root->details->instance;
        if (root->details->is_being_destroyed) return;
    }
    const auto note = [&](std::vector<Departed>& departed) {
        departed.push_back({details.name, record.written_type(), details.fingerprint, details.birth,
                            details.instance != nullptr ? details.instance->self : Component()});
    };
    if (details.maker == Maker::spawn) {
        if (root != &record) note(spawn_records.at(root).departed);
    } else if (const auto home = levels.find(details.home); home != levels.end()) {
        note(home->second.departed);
    }
}

void SceneCore::unload(LevelId level) {
    const auto loaded = levels.extract(level);
    if (loaded.empty()) return;
    level_paths.remove(level);
    prefabs.erase(loaded.mapped().start_up);
    router.run([&] {
        router.loader().remove_level(loaded.mapped().start_up);
        for (const auto& spawned : loaded.mapped().spawned) destroy(spawned.second);
        for (const Component component : loaded.mapped().components) destroy(component);
    });
}

void SceneCore::destroy(Component component) {
    ComponentRecord* const record = registry.find(component);
    if (record == nullptr) return;
    EndpointDetails& details = *record->details;
    if (details.is_being_built) {
        return report_misuse(record->spelling() +
                             " cannot be destroyed while its level is being made");
    }
    router.run([&] {
        // A subscriber to spawns may destroy a component whose turn has not come yet.
        announce(*record);
        if (std::exchange(details.is_being_destroyed, true)) return;
        if (Tracer* tracer = router.courier().tracer()) tracer->note_removal(*record);
        note_departure(*record);
        if (record->type().ports) take_apart(*record);
        removals(record->self);
        Loader& loader = router.loader();
        loader.late_links().note_departure(*record, !loader.has_scripts(details.level));
        discard(*record);
    });
}

void SceneCore::stop_scripts(const ComponentRecord& instance) {
    const auto found = instances.find(&instance);
    if (found == instances.end() || std::exchange(found->second.has_stopped, true)) return;
    for (const ScriptKey& script : found->second.scripts) router.loader().remove_script(script);
    for (const Component part : found->second.parts) {
        const ComponentRecord* inner = registry.find(part);
        if (inner != nullptr && inner->type().ports) stop_scripts(*inner);
    }
}

void SceneCore::take_apart(const ComponentRecord& instance) {
    stop_scripts(instance);
    const auto taken = instances.extract(&instance);
    if (const auto home = levels.find(taken.mapped().home); home != levels.end())
        home->second.spawned.erase(instance.details->birth);
    for (const Component part : taken.mapped().parts) destroy(part);
}

void SceneCore::discard(ComponentRecord& record) {
    router.clock().cancel_alarm(record);
    if (record.details->instance == nullptr) spawn_records.erase(&record);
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
    spent = {};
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
    tell(&SceneObserver::settled);
}

}  // namespace lw::detail
