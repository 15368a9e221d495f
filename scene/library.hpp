#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "building/workspace.hpp"
#include "level_paths.hpp"
#include "level_source.hpp"

namespace lw::detail {

/// What a unit is made from: a level, or a prefab that is spawned. It has what a rollback needs to
/// make a component's object again, and keeps the unit's programs.
struct Source {
    struct KeptPlan {
        ComponentPlan plan;
        const PrefabDefinition* prefab;  ///< If it is an instance.
    };

    /// The level's own, or those of the level whose spawner has the prefab. It may be null.
    std::shared_ptr<const PrefabSet> prefabs;
    Borrowings borrowed;
    std::set<std::string> spawned_prefabs;  ///< Those of them that its spawners name.
    std::unordered_map<const Program*, Programs::Use> programs;

    // Of a level.
    LevelSource files;
    std::uint64_t name_hash = 0;  ///< Of its file's name, which is the same on every machine.
    /// Of its instances, and its components that have factories. The first is unused.
    std::vector<KeptPlan> plans;
    WatchedFiles watched;
    bool may_be_behind = false;   ///< Its files on disk.
    bool is_being_saved = false;  ///< One of those looks cut off, and is to be looked at again.

    // Of a prefab.
    std::shared_ptr<const PrefabDefinition> definition;
    std::shared_ptr<const void> written_in;  ///< Keeps `placed_in`.
    const SourceFile* placed_in = nullptr;
    /// More than one if a factory has spawned the same prefab.
    std::vector<std::unique_ptr<Workspace>> spare_workspaces;
    std::size_t workspaces = 0;
};

struct LoadedLevel {
    UnitIndex unit;
    std::uint32_t source;
};

struct KeptLevel;
struct OutsideTies;

/// The sources of one scene, by the numbers that its units have for them. Snapshots share its
/// contents, which are copied only when a level or a prefab comes or goes after one.
class Library {
public:
    struct Contents {
        using PrefabKey = std::tuple<const PrefabDefinition*, const PrefabSet*, const SourceFile*>;

        /// The first serves all that is spawned with no prefab.
        std::vector<std::shared_ptr<Source>> sources{std::make_shared<Source>()};
        std::vector<std::uint32_t> free_numbers;
        std::map<LevelId, LoadedLevel> levels;
        LevelPaths paths;
        PrefabCatalog prefabs;
        std::set<const PrefabSet*> sets;  ///< Of all the levels.
        std::map<PrefabKey, std::uint32_t> prefab_sources;

        // The levels that are streamed out.
        std::map<LevelId, std::shared_ptr<const KeptLevel>> kept;
        LevelPaths kept_paths;
        /// The hashes of the names and IDs that their pipes lead to, for as long as those
        /// components remember what they were told.
        std::set<std::pair<std::uint64_t, LevelId>> told;
        /// The state keys of what they have last heard. A repeat of a state replaces its key.
        std::set<std::pair<std::uint64_t, LevelId>> heard;
    };

    Library(World& world, const Files& files) : world_(world), files_(files) {}

    [[nodiscard]] Source& source(std::uint32_t number) const { return *contents_->sources[number]; }
    [[nodiscard]] const std::map<LevelId, LoadedLevel>& levels() const { return contents_->levels; }
    [[nodiscard]] Source& source_of(LevelId level) const {
        return source(levels().at(level).source);
    }
    /// 0 if it is not loaded.
    [[nodiscard]] UnitIndex unit_of(LevelId level) const {
        const auto found = levels().find(level);
        return found != levels().end() ? found->second.unit : 0;
    }
    /// The earliest with that path, however it is spelt, or 0.
    [[nodiscard]] LevelId find(std::string_view path) const {
        return contents_->paths.find(files_, path);
    }
    [[nodiscard]] const PrefabCatalog& prefabs() const { return contents_->prefabs; }

    [[nodiscard]] bool is_loaded(const PrefabSet& set) const {
        return contents_->sets.contains(&set);
    }

    /// It is freed once no unit uses it, when the outside call ends.
    std::uint32_t add_source(std::shared_ptr<Source> source);
    /// That of a prefab is kept for later spawns.
    std::uint32_t source_for(const PrefabDefinition& prefab, const PrefabSet* level_prefabs,
                             const SourceFile* placed_in,
                             const std::shared_ptr<const void>& written_in);

    void add_level(LevelId level, LoadedLevel loaded);
    /// From now on other levels can use its prefabs.
    void lend_prefabs(LevelId level);
    void remove_level(LevelId level);

    [[nodiscard]] const auto& kept_levels() const { return contents_->kept; }
    /// As `find`, among those that are streamed out.
    [[nodiscard]] LevelId find_kept(std::string_view path) const {
        return contents_->kept.empty() ? 0 : contents_->kept_paths.find(files_, path);
    }
    [[nodiscard]] const auto& told() const { return contents_->told; }
    [[nodiscard]] const auto& heard() const { return contents_->heard; }
    void keep_level(LevelId level, std::string_view path, std::shared_ptr<const KeptLevel> kept,
                    const OutsideTies& ties);
    void drop_kept_level(LevelId level);
    void drop_kept_levels();
    /// For a component that is destroyed, or starts anew.
    void forget_told(const Components& components, ComponentIndex component) {
        if (contents_->told.empty()) return;
        forget_told(components.texts().hash(components.row(component).name));
        forget_told(components.row(component).id);
    }
    void forget_told(std::uint64_t name_or_id);
    /// By any level that is streamed out.
    [[nodiscard]] bool is_heard(std::uint64_t key) const;
    void replace_heard(std::uint64_t before, std::uint64_t after);

    /// Of the loaded levels' files and plans.
    [[nodiscard]] std::size_t bytes() const;
    /// For when the outside call has settled.
    void tidy();

    [[nodiscard]] std::shared_ptr<Contents> share() const { return contents_; }
    [[nodiscard]] bool is(const Contents& contents) const { return contents_.get() == &contents; }
    void go_back_to(std::shared_ptr<Contents> contents) {
        contents_ = std::move(contents);
        doubtful_.clear();
    }

private:
    Contents& edit();
    void free_source(std::uint32_t number);

    World& world_;
    const Files& files_;
    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
    std::vector<std::uint32_t> doubtful_;  ///< Sources that may have lost their last unit.
    bool has_lost_prefabs_ = false;
    std::size_t prefab_sources_kept_ = 0;
};

}  // namespace lw::detail
