#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "posts.hpp"
#include "saved_fields.hpp"

namespace lw::detail {

/// A moment of a scene: a copy of its world, and the little that is outside that.
struct SnapshotData {
    std::uint64_t scene = 0;
    std::uint64_t reloads = 0;
    bool is_whole = false;
    World world;
    std::shared_ptr<Library::Contents> library;  ///< It keeps the programs that the world names.
    DataFiles::Copy data_files;
    std::uint64_t ended_subscriptions = 0;
    std::vector<SavedPost> posts;
    /// Of the engine's objects, oldest first. Those past `hooked` are kept for their room.
    std::vector<std::pair<ComponentIndex, SavedFields>> fields;
    std::size_t hooked = 0;
};

/// Takes a scene's snapshots, and goes back to them.
class Snapshots {
public:
    Snapshots(SaveParts& parts, std::uint64_t scene) : in_(parts), scene_(scene) {}

    // False on failure, which the scene reports.

    /// `data` may be null, or of another scene.
    bool take(std::shared_ptr<SnapshotData>& data);
    /// `data` may be null. The changes are from `list_changes`.
    bool roll_back(SnapshotData* data, World::Changes changes = {});

    /// Whether the scene has the same components, scripts and links as it had then.
    [[nodiscard]] bool has_structure_of(const SnapshotData& data) const;
    /// Appends what turns the snapshot into this moment. False if that takes a snapshot of its own.
    bool list_changes(const SnapshotData& data, std::vector<std::uint64_t>& changes);
    /// Whoever keeps changes marks their texts here, and gives the number of bytes read.
    std::function<std::size_t()> mark_changes;

    /// For a restore or a reload to go back to, if it fails.
    std::shared_ptr<SnapshotData> take_backup();
    /// Inside the outside call in which it was taken, all of whose work it drops. If no
    /// `on_restore` has run since, none is needed.
    void return_to_backup(SnapshotData& backup, bool calls_hooks);

    /// Has the next component get a row that no snapshot gives to another. A small object lies in
    /// its row, and one that is attached must keep its address through a rollback.
    void make_way_for_attaching();

    /// Earlier snapshots may name data files that have changed.
    void note_reload() { ++reloads_; }

    /// The same, and they let go of those files, whose readers may be about to be unloaded.
    void forget_data_files();
    /// Marks the texts of all that are still held, and of streamed-out levels. It gives the number
    /// of bytes that it has read.
    std::size_t mark();

private:
    /// A component that the snapshot and the scene disagree about.
    struct Change {
        ComponentIndex component;
        bool is_told;  ///< Subscribers are to hear that it has come back.
        bool needs_object;
    };

    class Attached;

    bool take(SnapshotData& data, bool reports);

    // In rollback.cpp.
    bool return_to(SnapshotData& data, Attached* attached, bool calls_hooks,
                   World::Changes changes = {});
    /// False, with nothing changed, unless values are all that has to be put back.
    bool return_values_to(const SnapshotData& data, World::Changes changes);
    void tell_of_leavers(const World& then, bool keeps_attached);
    void release_objects(const World& then, bool keeps_attached);
    void find_changes(const World& then);
    bool make_objects_again();
    void tell_of_returners();
    bool call_hooks(SnapshotData& data);
    void trace_wiring();

    SaveParts& in_;
    std::uint64_t scene_;
    std::uint64_t reloads_ = 0;
    std::vector<std::weak_ptr<SnapshotData>> taken_;

    // Kept for their room.
    std::vector<ComponentIndex> components_;
    std::vector<Change> changes_;
    Workspace work_;
    SavedFields fields_;
};

/// Whether the two rows are of one component, with one handle.
inline bool is_same_component(const ComponentRow& a, const ComponentRow& b) {
    return a.exists() && b.exists() && a.id == b.id && a.generation == b.generation &&
           a.slot == b.slot;
}

}  // namespace lw::detail
