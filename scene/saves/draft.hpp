#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "image.hpp"

namespace lw::detail {

enum class Purpose {
    reload,     ///< The image is the scene's own, of this very moment.
    restore,    ///< It is of another time.
    stream_in,  ///< It is of one level, which is added to the scene.
};

/// The start of a warning about something that cannot be kept.
inline std::string_view holder_of_image(Purpose purpose) {
    return purpose == Purpose::restore ? "the save has" : "the game in progress has";
}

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
    ComponentIndex component = 0;
    std::uint64_t fingerprint = 0;
};

/// A unit of an image, written out from the files as they are now.
struct UnitDraft {
    explicit UnitDraft(Unit* of) : unit(of) {}

    Unit* unit;
    LevelId home = 0;  ///< A level's own key.
    UnitIndex index = 0;
    std::shared_ptr<Source> level_source = {};
    std::uint32_t source = 0;
    std::unique_ptr<LevelPlan> own_plan = {};
    Borrowings loans = {};
    Report report = {};
    Workspace work = {};
    std::optional<Builder> builder = {};
    std::vector<Member> members = {};  ///< One for each component of the expansion.

    [[nodiscard]] bool is_level() const { return unit->kind == Unit::Kind::level; }
    [[nodiscard]] const Expansion& expansion() const { return work.expansion; }
    /// The component of the instance that the member is a part of, or 0.
    [[nodiscard]] ComponentIndex instance_of(std::size_t member) const {
        const std::size_t instance = expansion().components[member].instance;
        return instance != Expansion::top ? members[instance].component : 0;
    }
};

/// What the scene is to become, and which of its components live on in that.
struct SceneDraft {
    std::deque<UnitDraft> units;
    std::vector<ComponentIndex> doomed;  ///< Oldest first.
    std::set<std::string, std::less<>> gone_names;
    std::uint64_t nameless_instances = 0;
    bool has_errors = false;

    void for_each_member(auto visit) {
        for (UnitDraft& unit : units) {
            for (std::size_t at = 0; at < unit.members.size(); ++at)
                visit(unit, at, unit.members[at]);
        }
    }
};

/// It changes nothing in the world. A restore leaves out what cannot be spawned any more.
void write_out(const SaveParts& in, Image& image, Purpose purpose, SceneDraft& draft,
               Report& report);

/// Finds each member in the image, and in the scene.
void match_components(const SaveParts& in, Purpose purpose, SceneDraft& draft, Report& report);

}  // namespace lw::detail
