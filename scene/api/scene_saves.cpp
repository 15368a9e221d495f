#include <memory>
#include <string>
#include <string_view>

#include <levelwire/scene.hpp>

#include "saves/atomic_file.hpp"
#include "saves/checksum.hpp"
#include "scene_core.hpp"

// The scene's saves, snapshots and reloads.

namespace lw {
namespace {

using SnapshotPointer = std::shared_ptr<detail::SnapshotData>;

}  // namespace

std::string Scene::save() { return core_->saves.save(core_->options.root); }

bool Scene::restore(std::string_view save) {
    return core_->saves.restore(save, {.folder = core_->options.root});
}

bool Scene::save_file(std::string_view path) {
    const std::string bytes = save();
    detail::Report report;
    const bool is_written =
        !bytes.empty() && write_atomically(std::string(path), bytes, {}, report);
    core_->faults.publish(report);
    return is_written;
}

bool Scene::restore_file(std::string_view path) {
    detail::Report report;
    const auto bytes = core_->files.bytes_of(std::string(path), {}, report);
    core_->faults.publish(report);
    return bytes && core_->saves.restore(*bytes, {std::string(path), core_->options.root});
}

void Scene::ask_for_checkpoint(Payload label) {
    detail::Runtime& runtime = core_->runtime;
    if (!runtime.dispatcher.is_silent())
        runtime.world.counters.checkpoint = runtime.texts.keep(tagged_of(label));
}

Connection Scene::on_checkpoint(Callback<void(Payload)> callback) {
    return core_->ticks.checkpoints.connect(core_->faults.guard_subscriber(std::move(callback)));
}

bool Scene::take_snapshot(Snapshot& snapshot) {
    if (!core_->ticks.is_at_rest("saved")) return false;
    if (snapshot.data_.get() == nullptr) snapshot.data_ = detail::Shared::of(SnapshotPointer());
    return core_->snapshots.take(*static_cast<SnapshotPointer*>(snapshot.data_.get()));
}

bool Scene::roll_back(const Snapshot& snapshot) {
    // An object's destructor could drop the caller's snapshot.
    const SnapshotPointer data = snapshot.data_.get() != nullptr
                                     ? *static_cast<const SnapshotPointer*>(snapshot.data_.get())
                                     : nullptr;
    return core_->ticks.is_at_rest("rolled back") && core_->snapshots.roll_back(data.get());
}

std::uint64_t Scene::checksum() {
    return core_->ticks.is_at_rest("hashed") ? checksum_of(core_->save_parts) : 0;
}

bool Scene::reload(const Level& level, const LevelFile& new_version) {
    if (level.scene_ != core_->number || core_->library.unit_of(level.id_) == 0) {
        core_->faults.report_misuse("a level that is not loaded cannot be reloaded");
        return false;
    }
    // A handler could drop the caller's last reference.
    const LevelFile kept = new_version;  // NOLINT(performance-unnecessary-copy-initialization)
    return core_->saves.reload({{level.id_, &kept.plan()}});
}

bool Scene::reload_changed() { return core_->saves.reload_changed(); }

}  // namespace lw
