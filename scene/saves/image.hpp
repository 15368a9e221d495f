#pragma once

#include <optional>

#include "saved_fields.hpp"
#include "scene_core.hpp"
#include "statement_state.hpp"

namespace lw::detail {

struct SavedState {
    std::string name;
    Value value;
    Value first;  ///< What it was when its component had just been made.
};

struct SavedComponent {
    std::string name;
    std::string type;
    std::uint64_t fingerprint = 0;
    std::uint64_t id = 0;  ///< 0 if it has been destroyed, and so must not come back.
    std::vector<SavedState> states = {};
    SavedFields fields = {};
    std::optional<Countdown> alarm = {};

    [[nodiscard]] bool is_gone() const { return id == 0; }
};

/// What one `load`, `spawn` or `attach` has put into the scene.
struct Unit {
    enum class Kind { level, instance, component, attached };

    Kind kind;
    std::vector<SavedComponent> components = {};  ///< Oldest first.
    std::vector<StatementState> statements = {};  ///< In the order of their deliveries.

    // Of a level.
    LevelSource source = {};
    LevelId key = 0;  ///< Among the scene's levels; 0 if it has not been one.
    const LevelPlan* new_version = nullptr;  ///< Null to go by the files in `source`.

    // Of what was spawned.
    ComponentPlan plan = {};
    std::string prefab = {};
    std::string prefab_level = {};  ///< The path of the level that defines it.
    std::shared_ptr<const PrefabDefinition> definition = {};  ///< In case no level does any more.
    std::optional<std::size_t> home = {};  ///< The unit that it is unloaded with.

    /// Of a nameless one that was attached: the ID that it has in this scene, or 0 if it is not
    /// here.
    std::uint64_t attached_id = 0;

    [[nodiscard]] bool is_attached_nameless() const {
        return kind == Kind::attached && plan.name.empty();
    }
};

/// What `Scene::post` has queued for the next tick.
struct SavedPost {
    Value component;  ///< Its ID.
    std::string output;
    Value payload;
};

/// All that decides the future of a scene, with nothing that points into it. A save is one written
/// down, and a reload is one put back with another version of a level.
struct Image {
    std::uint64_t seed = 0;
    std::uint64_t serial = 0;
    std::uint64_t nameless_instances = 0;
    Nanoseconds time{};
    std::vector<Unit> units;   ///< Oldest first.
    bool has_own_data = true;  ///< Without, `on_restore` is left to the caller.
    double carry = 0;          ///< See `Clock::carry`.
    std::vector<SavedPost> posts = {};
};

/// Of a scene that has settled. Nothing if a hook has failed, which is reported.
std::optional<Image> capture(SceneCore& scene);

std::vector<SavedPost> capture_posts(SceneCore& scene);
/// They replace those that are waiting.
void put_back_posts(SceneCore& scene, std::span<const SavedPost> posts);

}  // namespace lw::detail
