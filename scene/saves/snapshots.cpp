#include "snapshots.hpp"

#include <algorithm>

#include "attached_across.hpp"
#include "kept_level.hpp"

namespace lw::detail {

bool Snapshots::take(std::shared_ptr<SnapshotData>& data) {
    if (data == nullptr || data->scene != scene_) {
        if (taken_.size() == taken_.capacity())
            std::erase_if(taken_, [](const auto& earlier) { return earlier.expired(); });
        // Not `make_shared`, whose weak pointers would keep the room.
        data = std::shared_ptr<SnapshotData>(new SnapshotData{});  // NOLINT(modernize-make-shared)
        data->scene = scene_;
        taken_.push_back(data);
    }
    return take(*data, true);
}

bool Snapshots::take(SnapshotData& data, bool reports) {
    data.is_whole = false;
    data.reloads = reloads_;
    in_.world.copy_to(data.world);
    data.library = in_.build.library.share();
    data.data_files = in_.build.data_files.share();
    data.ended_subscriptions = in_.runtime.subscriptions.ended_count();
    capture_posts(in_, data.posts);

    const std::span<const ComponentIndex> hooked = in_.build.objects.with_save_hooks();
    components_.assign(hooked.begin(), hooked.end());
    data.hooked = hooked.size();
    if (data.fields.size() < data.hooked) data.fields.resize(data.hooked);
    bool is_whole = true;
    in_.dispatcher.silently([&] {
        for (std::size_t at = 0; at < data.hooked; ++at) {
            auto& [component, fields] = data.fields[at];
            component = components_[at];
            if (save_fields(in_, component, fields, reports)) continue;
            // As a backup it still serves the others.
            component = 0;
            is_whole = false;
        }
    });
    return data.is_whole = is_whole;
}

bool Snapshots::has_structure_of(const SnapshotData& data) const {
    return in_.build.library.is(*data.library) && in_.world.has_structure_of(data.world);
}

bool Snapshots::list_changes(const SnapshotData& data, std::vector<std::uint64_t>& changes) {
    bool is_same = has_structure_of(data) && data.posts.empty() && in_.mailbox.is_empty();
    for (const auto& hooked : std::span(data.fields).first(is_same ? data.hooked : 0)) {
        in_.dispatcher.silently([&] {
            is_same = is_same && save_fields(in_, hooked.first, fields_) &&
                      fields_.entries == hooked.second.entries;
        });
    }
    if (is_same) in_.world.list_changes(data.world, changes);
    return is_same;
}

bool Snapshots::roll_back(SnapshotData* data, World::Changes changes) {
    const auto refuse = [&](const std::string& reason) {
        in_.build.faults.report_misuse("cannot roll back: " + reason);
        return false;
    };
    if (data == nullptr || !data->is_whole) return refuse("the snapshot has not been taken");
    if (data->scene != scene_) return refuse("the snapshot is of another scene");
    if (data->reloads != reloads_)
        return refuse("a level has been reloaded, or a type removed, since the snapshot");
    if (return_values_to(*data, changes)) return true;
    Attached attached(in_, data->world);
    if (const ComponentIndex usurper = attached.find_usurper()) {
        return refuse(in_.components.spelling(usurper) +
                      " has been attached since, under a name that another had then");
    }

    components_.reserve(in_.world.components.size());
    changes_.reserve(std::max(in_.world.components.size(), data->world.components.size()));
    in_.build.data_files.go_back_to(data->data_files);
    bool is_done = false;
    in_.dispatcher.run([&] {
        in_.observers.tell(&SceneObserver::restored);
        is_done = return_to(*data, &attached, true, changes);
    });
    return is_done;
}

std::shared_ptr<SnapshotData> Snapshots::take_backup() {
    auto backup = std::make_shared<SnapshotData>();
    take(*backup, false);
    // So that going back needs no memory, in case that is what runs out.
    changes_.reserve(in_.world.components.size());
    components_.reserve(in_.world.components.size());
    return backup;
}

void Snapshots::return_to_backup(SnapshotData& backup, bool calls_hooks) {
    return_to(backup, nullptr, calls_hooks);
}

void Snapshots::make_way_for_attaching() {
    const auto is_taken = [&](ComponentIndex row) {
        return std::ranges::any_of(taken_, [&](const std::weak_ptr<SnapshotData>& taken) {
            const auto data = taken.lock();
            return data != nullptr && data->world.components.or_none(row).exists();
        });
    };
    in_.world.free.components.prefer_unless(in_.world.components, is_taken);
}

void Snapshots::forget_data_files() {
    note_reload();
    for (const auto& taken : taken_) {
        if (const auto data = taken.lock()) data->data_files = nullptr;
    }
}

std::size_t Snapshots::mark() {
    Texts& texts = in_.runtime.texts;
    std::size_t bytes = mark_changes ? mark_changes() : 0;
    std::set<const KeptLevel*> marked;
    const auto mark_levels = [&](const auto& levels) {
        for (const auto& [key, kept] : levels) {
            if (marked.insert(kept.get()).second) bytes += kept->mark(texts);
        }
    };
    mark_levels(in_.build.library.kept_levels());
    for (const auto& taken : taken_) {
        const std::shared_ptr<const SnapshotData> data = taken.lock();
        if (data == nullptr) continue;
        bytes += data->world.mark(texts);
        if (data->library != nullptr) mark_levels(data->library->kept);
        for (const SavedPost& post : data->posts) {
            texts.mark(post.component);
            texts.mark(post.payload);
        }
        for (const auto& [component, fields] :
             std::span(data->fields).first(std::min(data->hooked, data->fields.size()))) {
            for (const auto& [name, value] : fields.entries) texts.mark(value);
        }
    }
    return bytes;
}

}  // namespace lw::detail
