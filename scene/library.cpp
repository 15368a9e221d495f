#include "library.hpp"

#include <set>
#include <utility>

#include "heap_bytes.hpp"
#include "id.hpp"
#include "run/statement_state.hpp"

namespace lw::detail {

Library::Contents& Library::edit() {
    if (contents_.use_count() > 1) contents_ = std::make_shared<Contents>(*contents_);
    return *contents_;
}

std::uint32_t Library::add_source(std::shared_ptr<Source> source) {
    Contents& contents = edit();
    if (contents.free_numbers.empty()) {
        contents.sources.emplace_back();
        contents.free_numbers.push_back(static_cast<std::uint32_t>(contents.sources.size() - 1));
    }
    const std::uint32_t number = contents.free_numbers.back();
    if (number >= world_.source_uses.size()) world_.source_uses.resize(number + 1);
    contents.free_numbers.pop_back();
    contents.sources[number] = std::move(source);
    return number;
}

std::uint32_t Library::source_for(const PrefabDefinition& prefab, const PrefabSet* level_prefabs,
                                  const SourceFile* placed_in,
                                  const std::shared_ptr<const void>& written_in) {
    const Contents::PrefabKey key{&prefab, level_prefabs, placed_in};
    if (const auto known = contents_->prefab_sources.find(key);
        known != contents_->prefab_sources.end())
        return known->second;
    auto made = std::make_shared<Source>();
    made->definition = prefab.shared();
    if (level_prefabs != nullptr) made->prefabs = level_prefabs->shared_from_this();
    made->placed_in = placed_in;
    made->written_in = written_in;
    const std::uint32_t number = add_source(std::move(made));
    contents_->prefab_sources.emplace(key, number);
    // A playthrough's steps, for one, each come from a new file.
    has_lost_prefabs_ |= contents_->prefab_sources.size() > 2 * prefab_sources_kept_ + 64;
    return number;
}

void Library::add_level(LevelId level, LoadedLevel loaded) {
    Contents& contents = edit();
    Source& added = source(loaded.source);
    added.name_hash = quick_hash(
        std::string_view(added.files.path).substr(added.files.path.find_last_of("/\\") + 1));
    contents.sets.insert(added.prefabs.get());
    contents.levels.emplace(level, loaded);
    contents.paths.add(files_, level, added.files.path);
}

void Library::lend_prefabs(LevelId level) {
    const LoadedLevel loaded = levels().at(level);
    const auto& own = source(loaded.source).prefabs;
    if (!own->by_name().empty()) edit().prefabs.emplace(world_.units[loaded.unit].order, own);
}

void Library::remove_level(LevelId level) {
    Contents& contents = edit();
    const LoadedLevel loaded = contents.levels.at(level);
    doubtful_.push_back(loaded.source);
    contents.levels.erase(level);
    contents.sets.erase(source(loaded.source).prefabs.get());
    contents.paths.remove(level);
    has_lost_prefabs_ |= contents.prefabs.erase(world_.units[loaded.unit].order) != 0;
}

void Library::keep_level(LevelId level, std::string_view path,
                         std::shared_ptr<const KeptLevel> kept, const OutsideTies& ties) {
    Contents& contents = edit();
    for (const std::uint64_t key : ties.told) contents.told.emplace(key, level);
    for (const std::uint64_t key : ties.heard) contents.heard.emplace(key, level);
    contents.kept.emplace(level, std::move(kept));
    contents.kept_paths.add(files_, level, path);
}

void Library::drop_kept_level(LevelId level) {
    Contents& contents = edit();
    contents.kept_paths.remove(level);
    contents.kept.erase(level);
    for (auto* keys : {&contents.told, &contents.heard})
        std::erase_if(*keys, [&](const auto& entry) { return entry.second == level; });
}

void Library::drop_kept_levels() {
    if (contents_->kept.empty()) return;
    Contents& contents = edit();
    contents.kept.clear();
    contents.kept_paths = {};
    contents.told.clear();
    contents.heard.clear();
}

void Library::forget_told(std::uint64_t name_or_id) {
    const auto found = told().lower_bound({name_or_id, 0});
    if (found == told().end() || found->first != name_or_id) return;
    auto& all = edit().told;
    all.erase(all.lower_bound({name_or_id, 0}), all.upper_bound({name_or_id, UINT64_MAX}));
}

bool Library::is_heard(std::uint64_t key) const {
    const auto found = heard().lower_bound({key, 0});
    return found != heard().end() && found->first == key;
}

void Library::replace_heard(std::uint64_t before, std::uint64_t after) {
    while (before != after && is_heard(before)) {
        auto& all = edit().heard;
        const auto found = all.lower_bound({before, 0});
        all.emplace(after, found->second);
        all.erase(found);
    }
}

std::size_t Library::bytes() const {
    std::size_t sum = 0;
    for (const auto& [key, loaded] : levels()) {
        const Source& level = source(loaded.source);
        sum += level.files.file->text().size() + heap_bytes(level.plans);
        for (const NamedFile& named : level.files.named_files) sum += named.file->text().size();
        for (const Source::KeptPlan& kept : level.plans) sum += heap_bytes(kept.plan.properties);
    }
    return sum;
}

void Library::tidy() {
    std::erase_if(doubtful_, [&](std::uint32_t number) {
        if (world_.source_uses[number] != 0) return false;
        free_source(number);
        return true;
    });
    // With many, each unload would pay for a look at all of them.
    const std::size_t count = contents_->prefab_sources.size();
    if (!std::exchange(has_lost_prefabs_, false) ||
        (count > 64 && count <= 2 * prefab_sources_kept_))
        return;
    std::set<const PrefabSet*> loaded;
    for (const auto& [order, set] : count != 0 ? prefabs() : PrefabCatalog())
        loaded.insert(set.get());
    std::erase_if(edit().prefab_sources, [&](const auto& keyed) {
        const Source& prefab = source(keyed.second);
        const bool may_spawn =
            loaded.contains(prefab.definition->set) &&
            (prefab.written_in == nullptr || loaded.contains(prefab.prefabs.get()));
        if (may_spawn || world_.source_uses[keyed.second] != 0) return false;
        free_source(keyed.second);
        return true;
    });
    prefab_sources_kept_ = contents_->prefab_sources.size();
}

void Library::free_source(std::uint32_t number) {
    edit().free_numbers.push_back(number);
    contents_->sources[number].reset();
}

}  // namespace lw::detail
