#include "rebuild.hpp"
#include "saves.hpp"

namespace lw::detail {
namespace {

std::optional<Stamp> stamp_of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path file = path_of(path);
    const auto time = std::filesystem::last_write_time(file, error);
    const auto size = error ? 0 : std::filesystem::file_size(file, error);
    return error ? std::nullopt : std::optional(Stamp(time, size));
}

bool may_be_in_writing(const Stamp& stamp,
                       std::chrono::milliseconds quiet_time = std::chrono::milliseconds(100)) {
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

bool take_news(Source& level) {
    if (level.watched.empty()) {
        level.watched.try_emplace(level.files.file->name());
        for (const NamedFile& named : level.files.named_files)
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

/// An editor empties a file, and then writes it block by block. Unlike half of a level, half of a
/// script may be valid, and would wipe all that its other half remembers. So such a one has to lie
/// still for longer.
bool is_being_saved(const LevelSource& source, const Files& files) {
    const auto looks_cut_off = [&](const std::string& path, const SourceFile& running) {
        constexpr std::size_t block_bytes = 512;
        const auto stamp = stamp_of(path);
        Report unheard;
        const auto file = stamp && may_be_in_writing(*stamp, std::chrono::seconds(3))
                              ? files.open(path, {}, unheard)
                              : nullptr;
        return file != nullptr && file->text().size() < running.text().size() &&
               (running.text().starts_with(file->text()) || stamp->second % block_bytes == 0);
    };
    return looks_cut_off(source.file->name(), *source.file) ||
           std::ranges::any_of(source.named_files, [&](const NamedFile& named) {
               return looks_cut_off(named.path, *named.file);
           });
}

/// Components that work in each tick do so in the order of their alarms, and a reload sets those of
/// the new ones last. Each moves before the first younger one of its type, where a load would have
/// it.
void put_new_alarms_in_order(const SaveParts& in, const std::set<std::uint64_t>& ids_before) {
    std::map<std::uint32_t, std::array<std::vector<ComponentIndex>, 2>> by_type;
    for (const ComponentIndex component : in.runtime.clock.next_tick_alarms()) {
        by_type[in.components.row(component).type]
               [ids_before.contains(in.components.row(component).id) ? 0 : 1]
                   .push_back(component);
    }
    const auto age = [&](ComponentIndex component) { return in.components.age(component); };
    for (auto& [type, both] : by_type) {
        auto& [former, added] = both;
        if (former.empty() || added.empty()) continue;
        std::ranges::sort(added, {}, age);
        std::vector<ComponentIndex> merged;
        auto next = added.begin();
        for (const ComponentIndex component : former) {
            while (next != added.end() && age(*next) < age(component)) merged.push_back(*next++);
            merged.push_back(component);
        }
        merged.insert(merged.end(), next, added.end());
        in.runtime.clock.reorder_next_tick_alarms(merged);
    }
}

}  // namespace

bool Saves::reload(const NewVersions& versions) {
    const Scoped holding(holds_texts_, true);
    std::optional<Image> image = ticks_.is_at_rest("reloaded") ? capture(in_) : std::nullopt;
    if (!image) return false;
    for (Unit& unit : image->units) {
        if (versions.contains(unit.key)) unit.new_version = versions.at(unit.key);
    }
    std::set<std::uint64_t> ticking;
    for (const ComponentIndex component : in_.runtime.clock.next_tick_alarms())
        ticking.insert(in_.components.row(component).id);
    DataFiles::Entries outdated = in_.build.data_files.outdate_changed();
    const bool is_done = rebuild(in_, snapshots_, *std::move(image), Purpose::reload);
    is_done ? put_new_alarms_in_order(in_, ticking)
            : in_.build.data_files.take_back(std::move(outdated));
    return is_done;
}

bool Saves::reload_changed() {
    if (!ticks_.is_at_rest("reloaded")) return false;
    std::map<LevelId, LevelPlan> plans;
    Report report;
    const bool has_data_news = take_news(in_.build.data_files.watched);
    bool has_news = has_data_news;
    for (const auto& [key, loaded] : in_.build.library.levels()) {
        Source& level = in_.build.library.source(loaded.source);
        if (level.files.is_on_disk && (take_news(level) || level.is_being_saved))
            has_news = level.may_be_behind = true;
    }
    if (!has_news) return false;
    // Any file may be what an earlier version has been refused for.
    for (const auto& [key, loaded] : in_.build.library.levels()) {
        Source& level = in_.build.library.source(loaded.source);
        level.may_be_behind =
            level.may_be_behind && differs_from_disk(level.files, in_.build.files);
        level.is_being_saved = level.may_be_behind && is_being_saved(level.files, in_.build.files);
        if (!level.may_be_behind || level.is_being_saved) continue;
        Report reading;
        const auto file = in_.build.files.open(level.files.file->name(), {}, reading);
        LevelPlan plan =
            read_level(file, in_.build.files, in_.build.options.limits, std::move(reading));
        // In case it fails, and one of these is what gets mended.
        for (const NamedFile& named : plan.named_files)
            level.watched.try_emplace(named.path, stamp_of(named.path));
        if (plan.has_errors) {
            report.append(plan.diagnostics);
        } else {
            plans.emplace(key, std::move(plan));
        }
    }
    in_.build.faults.publish(report);
    NewVersions versions;
    for (const auto& [key, plan] : plans) versions.emplace(key, &plan);
    const bool has_changes =
        !versions.empty() || (has_data_news && in_.build.data_files.has_changes());
    return has_changes && reload(versions);
}

}  // namespace lw::detail
