#pragma once

#include <map>
#include <string>
#include <string_view>

#include "known_saves.hpp"
#include "snapshots.hpp"
#include "ticks.hpp"

namespace lw::detail {

struct RestoreRequest {
    std::string name = {};  ///< Of the save, for messages.
    std::string folder = {};
    /// A level that the save has to be of, though its file may have had another name. Or 0.
    LevelId level = 0;
};

/// By the keys of running levels.
using NewVersions = std::map<LevelId, const LevelPlan*>;

/// Saves, restores and reloads. One that fails changes nothing, and the scene reports why.
class Saves {
public:
    Saves(SaveParts& parts, Snapshots& snapshots, Ticks& ticks)
        : in_(parts), snapshots_(snapshots), ticks_(ticks) {}

    /// Paths in the save start from `folder`. "" on failure.
    std::string save(const std::string& folder);
    bool restore(std::string_view save, const RestoreRequest& request);

    /// Calls `change`, and unless that gives false, puts the scene back as it was with the types as
    /// they are then.
    bool rebuild_around(const std::function<bool()>& change);

    // In reloading.cpp.
    /// All together, or none.
    bool reload(const NewVersions& versions);
    /// See `Scene::reload_changed`.
    bool reload_changed();

    /// Whether an `Image` is in use, whose texts must not be freed.
    [[nodiscard]] bool holds_texts() const { return holds_texts_; }

private:
    SaveParts& in_;
    Snapshots& snapshots_;
    Ticks& ticks_;
    KnownSaves known_;
    bool holds_texts_ = false;
};

}  // namespace lw::detail
