#pragma once

#include <unordered_map>

#include <levelwire/scene.hpp>

#include "data_files.hpp"
#include "explain/trace_feed.hpp"
#include "files.hpp"
#include "followers.hpp"
#include "level_paths.hpp"
#include "level_source.hpp"
#include "mailbox.hpp"
#include "prefab_set.hpp"
#include "registry.hpp"
#include "router.hpp"
#include "saves/known_saves.hpp"
#include "scene_observer.hpp"
#include "signals.hpp"
#include "tasks.hpp"

namespace lw::detail {

/// A component that a level or a prefab has, and that has been destroyed in play.
struct Departed {
    std::string name;
    std::string type;
    std::uint64_t fingerprint;
    std::uint64_t birth;
    Component instance;  ///< Once that has gone too, it stands for its parts.
};

/// Its key among the scene's levels is its first start-up, and stays when it gets another.
struct LoadedLevel {
    LevelSource source = {};
    LevelId start_up = 0;  ///< That of its scripts, and its key among the prefabs.
    std::uint64_t birth = 0;
    std::vector<Component> components = {};
    std::vector<Departed> departed = {};
    std::map<std::uint64_t, Component> spawned = {};  ///< By its spawners. The keys are births.
    WatchedFiles watched = {};
    bool may_be_behind = false;  ///< Its files on disk.
};

/// What it takes to spawn a component again, if its type's name is not enough.
struct SpawnRecord {
    std::vector<Property> properties;
    std::shared_ptr<const PrefabDefinition> definition;
    std::vector<Departed> departed;
};

struct InstanceRecord {
    std::vector<Component> parts;
    std::vector<ScriptKey> scripts;
    LevelId home = 0;
    bool has_stopped = false;
};

struct SnapshotLayout;

/// The parts of a scene, and what needs several of them.
class SceneCore {
public:
    explicit SceneCore(Options given);
    SceneCore(const SceneCore&) = delete;
    SceneCore& operator=(const SceneCore&) = delete;
    ~SceneCore() = default;

    /// Destroys the objects, while the scene that their destructors may call is still whole.
    void close();

    /// `seconds` is the length before rounding, which tasks get, so that a fixed step stays fixed.
    void tick(Nanoseconds duration, double seconds);
    void tick(double seconds) { tick(router.clock().round_tick(seconds), seconds); }
    [[nodiscard]] bool is_ticking() const { return is_ticking_; }
    /// Whether a handler or a task is running.
    [[nodiscard]] bool is_playing() const { return router.is_busy() || is_ticking_; }
    /// Reports it if not, since the scene cannot be `done`, as in "saved".
    bool is_at_rest(std::string_view done);
    [[nodiscard]] bool has_engine_tasks() const { return tasks.count() > own_tasks_.size(); }
    void add_observer(SceneObserver& observer);
    void remove_observer(SceneObserver& observer);
    /// Calls that member of each observer.
    void tell(auto member, const auto&... arguments) const {
        for (std::size_t i = 0; i < observers_.size();) (observers_[i++]->*member)(arguments...);
    }
    void add_witness(Witness& witness);

    /// Tells the subscribers of a new component, once.
    void announce(ComponentRecord& record) const;
    /// Has the level, unless it is 0, take the instance with it.
    void adopt(Component instance, LevelId level);
    /// `definition` is null unless it is an instance.
    void note_spawn(const ComponentRecord& record, ComponentPlan plan,
                    std::shared_ptr<const PrefabDefinition> definition);
    void unload(LevelId level);
    void destroy(Component component);
    /// As `destroy`, for a component that subscribers have never heard of.
    void discard(ComponentRecord& record);

    // Diagnostics reach the subscribers as the outermost call ends.
    void publish(const std::vector<Diagnostic>& found);
    void report_at_cause(Code code, std::string message);
    void report_misuse(std::string message) { report_at_cause(code::misuse, std::move(message)); }
    void report_if_foreign_output(Seat seat);

    /// Calls engine code, and turns what it throws into a diagnostic.
    void guarded(std::string_view what, const auto& call) {
        try {
            call();
        } catch (...) {
            report_at_cause(code::engine_threw,
                            std::string(what) + " failed: " + current_exception_text());
        }
    }

    template <class... Arguments>
    std::function<void(Arguments...)> guard_subscriber(Callback<void(Arguments...)> callback) {
        return [this, callback = std::move(callback)](Arguments... arguments) {
            guarded("a subscriber", [&] { callback(arguments...); });
        };
    }

    const std::uint64_t number;  ///< Unlike its address, no later scene has it.
    // In order of need: values hold text of the pool, and the router points into the registry.
    const Options options;
    const std::shared_ptr<TextPool> shared_texts =
        std::make_shared<TextPool>();  ///< With snapshots.
    TextPool& texts = *shared_texts;
    Report report;
    Files files;
    Types types;
    DataFiles data_files{files};
    Registry registry;
    Router router;
    Followers followers{*this};
    Mailbox mailbox;
    bool is_closed = false;
    std::map<LevelId, LoadedLevel> levels;
    LevelPaths level_paths{files};
    PrefabCatalog prefabs;
    std::unordered_map<const Endpoint*, InstanceRecord> instances;
    std::unordered_map<const Endpoint*, SpawnRecord> spawn_records;
    std::uint64_t nameless_instances = 0;
    std::uint64_t rebuilds = 0;  ///< Restores and reloads, even those that were taken back.
    std::uint64_t reloads = 0;
    /// While factories run again, the names that their properties may hold though nothing has them.
    std::function<bool(std::string_view)> may_be_missing;
    std::shared_ptr<SnapshotLayout> snapshot_layout;
    KnownSaves known_saves;
    /// What the current outside call has spent on prefabs.
    struct {
        std::size_t spawned = 0;
        std::size_t tried = 0;
        std::uint64_t renewals = 0;  ///< The router's count, at the last spawn.
        bool has_refused_spawn = false;
    } spent;
    Tasks tasks;

    Signal<const Diagnostic&> diagnostics;
    Signal<Component> spawns;
    Signal<Component> removals;
    TraceFeed traces;

private:
    void play_posted();
    void note_departure(const ComponentRecord& record);
    void stop_scripts(const ComponentRecord& instance);
    void take_apart(const ComponentRecord& instance);
    void tidy(std::size_t round);

    std::vector<ComponentRecord*> removed_;
    std::array<Connection, 2> own_tasks_;
    std::vector<SceneObserver*> observers_;
    bool is_ticking_ = false;
};

}  // namespace lw::detail
