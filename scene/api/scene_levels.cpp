// Reading, loading and unloading levels.

#include <algorithm>

#include <levelwire/scene.hpp>

#include "scene_core.hpp"

namespace lw {

LevelFile::LevelFile(detail::LevelPlan plan) : plan_(detail::Shared::of(std::move(plan))) {}

const detail::LevelPlan& LevelFile::plan() const {
    return *static_cast<detail::LevelPlan*>(plan_.get());
}

LevelFile::operator bool() const { return !plan().has_errors; }

const std::vector<Diagnostic>& LevelFile::diagnostics() const { return plan().diagnostics; }

LevelFile Scene::read(std::string_view path) const {
    detail::Report report;
    const auto file = core_->files.open(core_->files.locate(path), {}, report);
    return LevelFile(read_level(file, core_->files, core_->options.limits, std::move(report)));
}

LevelFile Scene::read(std::string_view path, std::string text) const {
    detail::Report report;
    const auto file = core_->files.adopt(core_->files.locate(path), std::move(text), report);
    auto plan = read_level(file, core_->files, core_->options.limits, std::move(report));
    plan.is_on_disk = false;
    return LevelFile(std::move(plan));
}

std::optional<DataFile> Scene::read_data(std::string_view path,
                                         std::vector<Diagnostic>& diagnostics) const {
    detail::Report report;
    const auto file = core_->files.open(core_->files.locate(path), {}, report);
    std::ranges::move(report.take(), std::back_inserter(diagnostics));
    return file != nullptr ? std::optional(DataFile(file->name(), std::string(file->text())))
                           : std::nullopt;
}

bool Scene::read_meta(const LevelFile& file, std::string_view element,
                      const Callback<void(const Properties&)>& use) {
    const detail::TypeRecord no_type;
    detail::Report report;
    std::size_t found = 0;
    std::size_t used = 0;
    for (const detail::ComponentPlan& meta : file.plan().meta) {
        if (meta.name != element && meta.type != element) continue;
        ++found;
        detail::PropertyReader reader(core_->build_parts, meta, no_type, {}, report);
        core_->faults.guarded("reading level data", [&] {
            use(Properties(reader));
            ++used;
        });
    }
    const bool is_good = found != 0 && used == found && report.errors() == 0;
    core_->faults.publish(report);
    return is_good;
}

Level Scene::load(const LevelFile& file) {
    Level level;
    level.scene_ = core_->number;
    if (core_->runtime.dispatcher.is_silent()) {
        if (file) level.id_ = core_->library.find(file.plan().files.front()->name());
        return level;
    }
    // A handler could drop the caller's last reference.
    const LevelFile kept = file;  // NOLINT(performance-unnecessary-copy-initialization)
    if (kept)
        core_->observers.tell(&detail::SceneObserver::loading, kept.plan().files.front()->name());
    detail::LoadResult loaded = core_->levels.load(kept.plan());
    level.id_ = loaded.level;
    level.diagnostics_ = std::move(loaded.diagnostics);
    return level;
}

std::vector<Level> Scene::load_together(const std::vector<LevelFile>& files) {
    std::vector<Level> levels;
    core_->runtime.dispatcher.run([&] {
        for (const LevelFile& file : files) levels.push_back(load(file));
    });
    return levels;
}

void Scene::unload(const Level& level) {
    const std::string path = level.scene_ == core_->number ? core_->levels.path_of(level.id_) : "";
    if (path.empty() || core_->runtime.dispatcher.is_silent()) return;
    core_->observers.tell(&detail::SceneObserver::unloading, path);
    core_->levels.unload(level.id_);
}

void Scene::unload(std::string_view path) {
    Level level = find_level(path);
    if (!level) level.id_ = core_->library.find_kept(core_->files.locate(path));
    unload(level);
}

void Scene::stream_out(const Level& level) {
    if (level.scene_ != core_->number || core_->library.unit_of(level.id_) == 0 ||
        core_->runtime.dispatcher.is_silent())
        return;
    core_->observers.tell(&detail::SceneObserver::streaming_out, core_->levels.path_of(level.id_));
    core_->levels.stream_out(level.id_);
}

Level Scene::find_level(std::string_view path) const {
    Level level;
    level.scene_ = core_->number;
    level.id_ = core_->library.find(core_->files.locate(path));
    return level;
}

Prefab Scene::find_prefab(std::string_view name, Component maker) const {
    const detail::PrefabDefinition* found =
        detail::find_prefab(name, {}, {core_->library.prefabs()});
    if (found == nullptr) return {};
    const detail::Components& components = core_->runtime.components;
    const detail::UnitIndex unit = components.row(components.find(maker)).unit;
    return Prefab(detail::Shared::of(detail::Recipe{.definition = found->shared(),
                                                    .scene = &core_->spawner,
                                                    .home = core_->runtime.world.units[unit].home,
                                                    .maker = maker}));
}

}  // namespace lw
