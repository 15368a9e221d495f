#include "levels.hpp"

#include "saves/kept_level.hpp"

namespace lw::detail {

LoadResult Levels::load(const LevelPlan& plan) {
    if (plan.has_errors) return in_.build.spawner.load(plan);
    const std::string path = plan.files.front()->name();
    if (const LevelId staying = leaving_.empty() ? 0 : library_.find(path);
        leaving_.erase(staying) != 0)
        return {staying, {}};
    LoadResult result;
    in_.dispatcher.run([&] {
        // A factory of a level that is coming back may ask for it too.
        const LevelId kept = library_.find_kept(path);
        if (kept == 0 || library_.unit_of(kept) != 0) {
            result = in_.build.spawner.load(plan);
        } else {
            const KeptLevel& away = *library_.kept_levels().at(kept);
            result = away.is_reset ? load_afresh(kept, plan) : away.bring_back(in_, kept, plan);
        }
        changed_(path);
    });
    return result;
}

LoadResult Levels::load_afresh(LevelId level, const LevelPlan& plan) {
    const std::shared_ptr<const KeptLevel> kept = library_.kept_levels().at(level);
    // Before the newcomers join, or a group would count them beside those that it has been waiting
    // for.
    const auto take_places = [&] {
        library_.drop_kept_level(level);
        in_.runtime.groups.end_absences([&](const Membership& membership) {
            if (!has_member(library_, *kept, membership, in_.runtime.texts))
                return Groups::Outcome::still_away;
            const ComponentIndex member = in_.components.find_symbol(membership.away);
            return member != 0 && in_.group_patterns.is_meant(membership.group, member)
                       ? Groups::Outcome::afresh
                       : Groups::Outcome::gone;
        });
    };
    return in_.build.spawner.load(plan, level, take_places);
}

void Levels::unload(LevelId level) {
    const std::string path = path_of(level);
    if (path.empty()) return;
    in_.dispatcher.run([&] {
        leaving_.erase(level);
        if (library_.unit_of(level) != 0) {
            in_.build.lifecycle.unload(level);
        } else {
            const std::shared_ptr<const KeptLevel> kept = library_.kept_levels().at(level);
            library_.drop_kept_level(level);
            forget_components(*kept, [](std::uint64_t /*id*/) { return false; });
        }
        changed_(path);
    });
}

void Levels::stream_out(LevelId level) {
    if (library_.unit_of(level) == 0) return;
    if (library_.source_of(level).files.is_anonymous()) {
        return in_.build.faults.report_misuse(
            "a script from `load_script` cannot be streamed out, since it has no file to be loaded "
            "by");
    }
    in_.dispatcher.run([&] {
        in_.dispatcher.ask_for_tidying();
        leaving_.insert(level);
        in_.dispatcher.when_settled([this, level] {
            if (leaving_.erase(level) != 0) stream_out_now(level);
        });
    });
}

void Levels::stream_out_now(LevelId level) {
    if (library_.unit_of(level) != 0 && put_away(level)) changed_(path_of(level));
}

bool Levels::put_away(LevelId level) {
    OutsideTies ties;
    std::optional<Image> image = capture_level(in_, level, ties);
    if (!image) return false;
    LevelSource& source = image->units.front().source;
    const std::string path = source.path;
    if (source.is_on_disk) {
        source = {
            .path = path, .former_paths = source.former_paths, .file = nullptr, .named_files = {}};
    }
    const auto kept =
        std::make_shared<const KeptLevel>(*std::move(image), false, in_.runtime.texts);
    if (on_keeping) on_keeping(level, kept);
    library_.keep_level(level, path, kept, ties);
    in_.build.lifecycle.stream_out(level, kept->tag);
    return true;
}

void Levels::reset(const std::string& path) {
    if (const LevelId loaded = library_.find(path); loaded != 0 && !put_away(loaded)) return;
    const LevelId level = library_.find_kept(path);
    if (level == 0) return;
    const std::shared_ptr<const KeptLevel> kept = library_.kept_levels().at(level);
    // What the file makes will be there again, so no group is told that it has gone.
    Image image{.units = {{.kind = Unit::Kind::level, .source = kept->source()}}};
    for (const SavedComponent& saved : kept->image.units.front().components) {
        if (!saved.is_gone() && !saved.name.empty())
            image.units.front().components.push_back({saved.name, saved.type, 0, saved.id});
    }
    const auto fresh = std::make_shared<KeptLevel>(std::move(image), true, in_.runtime.texts);
    library_.drop_kept_level(level);
    library_.keep_level(level, fresh->source().path, fresh, {});
    forget_components(*kept, [&](std::uint64_t id) { return fresh->has(id); });
}

void Levels::forget_components(const KeptLevel& kept,
                               const std::function<bool(std::uint64_t)>& stays) {
    for (const Unit& unit : kept.image.units) {
        for (const SavedComponent& saved : unit.components) {
            library_.forget_told(Texts::hash_of(saved.name));
            library_.forget_told(saved.id);
        }
    }
    in_.runtime.groups.end_absences([&](const Membership& membership) {
        const std::uint64_t id = in_.runtime.texts.hash(membership.away);
        return has_member(library_, kept, membership, in_.runtime.texts) &&
                       !(membership.was_by_name && stays(id))
                   ? Groups::Outcome::gone
                   : Groups::Outcome::still_away;
    });
}

std::string Levels::path_of(LevelId level) const {
    if (library_.unit_of(level) != 0) return library_.source_of(level).files.path;
    const auto kept = library_.kept_levels().find(level);
    return kept != library_.kept_levels().end() ? kept->second->source().path : "";
}

}  // namespace lw::detail
