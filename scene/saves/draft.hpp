#pragma once

#include <deque>

#include "component_builder.hpp"
#include "image.hpp"

namespace lw::detail {

enum class Purpose {
    reload,   ///< The image is the scene's own, of this very moment.
    restore,  ///< It is of another time.
};

/// A component that the scene is to have.
struct Member {
    enum class Fate {
        gone,    ///< The level has it, but it had been destroyed.
        kept,    ///< It is in the scene, and stays as it is.
        remade,  ///< It is in the scene, and gets a new object for new properties.
        made,
    };

    Fate fate = Fate::made;
    SavedComponent* saved = nullptr;  ///< Null if the image does not know it.
    ComponentRecord* record = nullptr;
    std::uint64_t fingerprint = 0;
};

/// A unit of an image, written out from the files as they are now.
struct UnitDraft {
    explicit UnitDraft(Unit* of) : unit(of) {}

    Unit* unit;
    LevelId start_up = 0;
    LevelId home = 0;  ///< A level's own key.
    LevelPlan own_plan = {};
    std::shared_ptr<const PrefabSet> prefabs = {};
    Report report = {};
    std::optional<Expander> expander = {};
    Expansion alone = {};
    std::optional<Builder> builder = {};
    std::vector<Member> members = {};  ///< One for each component of the expansion.

    [[nodiscard]] bool is_level() const { return unit->kind == Unit::Kind::level; }
    [[nodiscard]] const Expansion& expansion() const {
        return expander ? expander->result() : alone;
    }
};

/// What the scene is to become, and which of its components live on in that.
struct SceneDraft {
    std::deque<UnitDraft> units;
    std::vector<ComponentRecord*> doomed;  ///< Oldest first.
    std::set<std::string, std::less<>> gone_names;
    bool has_errors = false;

    void for_each_member(auto visit) {
        for (UnitDraft& unit : units) {
            for (std::size_t at = 0; at < unit.members.size(); ++at)
                visit(unit, at, unit.members[at]);
        }
    }
};

/// Fills the scene's catalog of prefabs, which must be empty, and counts its nameless instances.
/// Nothing else changes. A restore leaves out what cannot be spawned any more.
void write_out(SceneCore& scene, Image& image, Purpose purpose, SceneDraft& draft, Report& report);

/// Finds each member in the image, and in the scene.
void match_components(SceneCore& scene, Purpose purpose, SceneDraft& draft, Report& report);

}  // namespace lw::detail
