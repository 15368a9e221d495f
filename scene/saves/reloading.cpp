#include "reloading.hpp"

#include "rebuild.hpp"

namespace lw::detail {
namespace {

std::optional<Stamp> stamp_of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path file = path_of(path);
    const auto time = std::filesystem::last_write_time(file, error);
    const auto size = error ? 0 : std::filesystem::file_size(file, error);
    return error ? std::nullopt : std::optional(Stamp(time, size));
}

/// An editor empties a file before it writes, and an empty script would wipe all that it replaces.
bool may_be_in_writing(const Stamp& stamp) {
    constexpr std::chrono::milliseconds quiet_time(100);
    const auto now = std::filesystem::file_time_type::clock::now();
    return stamp.first > now - quiet_time && stamp.first < now + quiet_time;
}

/// Whether files have been written since the last look. One that is missing is taken to be in the
/// middle of a save by renaming.
bool take_news(WatchedFiles& watched) {
    std::vector<std::pair<std::optional<Stamp>*, Stamp>> news;
    for (auto& [path, seen] : watched) {
        const auto stamp = stamp_of(path);
        if (!stamp) seen.reset();
        if (stamp == seen) continue;
        if (may_be_in_writing(*stamp)) return false;
        news.emplace_back(&seen, *stamp);
    }
    for (const auto& [seen, stamp] : news) *seen = stamp;
    return !news.empty();
}

bool take_news(LoadedLevel& level) {
    if (level.watched.empty()) {
        level.watched.try_emplace(level.source.file->name());
        for (const NamedFile& named : level.source.named_files)
            level.watched.try_emplace(named.path);
    }
    return take_news(level.watched);
}

bool differs_from_disk(const LevelSource& source, const Files& files) {
    const auto differs = [&](const std::string& path, const SourceFile& running) {
        Report unheard;
        const auto file = files.open(path, {}, unheard);
        return file != nullptr ? file->text() != running.text() : stamp_of(path).has_value();
    };
    return differs(source.file->name(), *source.file) ||
           std::ranges::any_of(source.named_files, [&](const NamedFile& named) {
               return differs(named.path, *named.file);
           });
}

}  // namespace

bool reload_levels(SceneCore& scene, const NewVersions& versions) {
    std::optional<Image> image = scene.is_at_rest("reloaded") ? capture(scene) : std::nullopt;
    if (!image) return false;
    for (Unit& unit : image->units) {
        if (versions.contains(unit.key)) unit.new_version = versions.at(unit.key);
    }
    DataFiles::Entries outdated = scene.data_files.outdate_changed();
    if (rebuild(scene, *std::move(image), Purpose::reload)) return true;
    scene.data_files.take_back(std::move(outdated));
    return false;
}

bool reload_changed_levels(SceneCore& scene) {
    if (!scene.is_at_rest("reloaded")) return false;
    std::map<LevelId, LevelPlan> plans;
    Report report;
    const bool has_data_news = take_news(scene.data_files.watched);
    bool has_news = has_data_news;
    for (auto& [key, level] : scene.levels) {
        if (level.source.is_on_disk && take_news(level)) has_news = level.may_be_behind = true;
    }
    if (!has_news) return false;
    // Any file may be what an earlier version has been refused for.
    for (auto& [key, level] : scene.levels) {
        level.may_be_behind = level.may_be_behind && differs_from_disk(level.source, scene.files);
        if (!level.may_be_behind) continue;
        Report reading;
        const auto file = scene.files.open(level.source.file->name(), {}, reading);
        LevelPlan plan = read_level(file, scene.files, scene.options.limits, std::move(reading));
        // In case it fails, and one of these is what gets mended.
        for (const NamedFile& named : plan.named_files)
            level.watched.try_emplace(named.path, stamp_of(named.path));
        if (plan.has_errors) {
            report.append(plan.diagnostics);
        } else {
            plans.emplace(key, std::move(plan));
        }
    }
    if (const auto found = report.take(); !found.empty()) scene.publish(found);
    NewVersions versions;
    for (const auto& [key, plan] : plans) versions.emplace(key, &plan);
    const bool has_changes = !versions.empty() || (has_data_news && scene.data_files.has_changes());
    return has_changes && reload_levels(scene, versions);
}

}  // namespace lw::detail
