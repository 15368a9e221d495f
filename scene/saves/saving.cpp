#include <fmt/format.h>

#include <unordered_set>

#include "attached.hpp"
#include "envelope.hpp"
#include "image_json.hpp"
#include "kept_level.hpp"
#include "loans.hpp"
#include "rebuild.hpp"
#include "saves.hpp"

namespace lw::detail {
namespace {

bool is_empty(const Unit& unit) { return unit.components.empty() && unit.statements.empty(); }

/// Gives each level of a save its files: those that it runs on, or else those on disk.
class LevelFinder {
public:
    LevelFinder(const SaveParts& in, Image& image)
        : in_(in), library_(in.build.library), image_(image) {
        for (const auto& keyed : library_.levels()) unpaired_.insert(keyed.first);
    }

    void find(LevelId required, Report& report) {
        for (const bool by_former_path : {false, true}) {
            for (Unit& unit : image_.units) {
                if (!is_unpaired(unit)) continue;
                const auto found = std::ranges::find_if(unpaired_, [&](LevelId key) {
                    const LevelSource& running = library_.source_of(key).files;
                    return by_former_path ? running.former_paths.contains(unit.source.path)
                                          : is_same(running, unit.source);
                });
                if (found != unpaired_.end()) pair(unit, *found);
            }
        }
        pair_streamed_out();
        if (unpaired_.contains(required)) pair_by_likeness(required);
        for (Unit& unit : image_.units) {
            if (is_unpaired(unit) && !unit.source.is_anonymous()) read(unit, report);
        }
        keep_libraries();
    }

private:
    static bool is_unpaired(const Unit& unit) {
        return unit.kind == Unit::Kind::level && unit.key == 0;
    }

    [[nodiscard]] bool is_same(const LevelSource& running, const LevelSource& saved) const {
        if (!saved.is_anonymous()) return in_.build.files.is_same(running.path, saved.path);
        return running.is_anonymous() && running.file->text() == saved.file->text();
    }

    void pair(Unit& unit, LevelId key) {
        const std::string saved_path = unit.source.path;
        unit.source = library_.source_of(key).files;
        if (unit.source.path != saved_path) unit.source.former_paths.insert(saved_path);
        unit.key = key;
        unpaired_.erase(key);
    }

    /// A level keeps its key, and so the engine its `Level`, whichever side has it streamed out.
    void pair_streamed_out() {
        for (StreamedOut& level : image_.streamed_out) {
            const std::string& path = level.kept->source().path;
            const LevelSource* here = nullptr;
            if (const LevelId loaded = library_.find(path); unpaired_.erase(loaded) != 0) {
                level.key = loaded;
                here = &library_.source_of(loaded).files;
            } else if (level.key = claim_kept(path); level.key != 0) {
                here = &library_.kept_levels().at(level.key)->source();
            } else {
                level.key = in_.world.unique();
            }
            // A level from memory cannot be read again, and a later restore may need it.
            if (here == nullptr || here->is_on_disk) continue;
            const auto with_files = std::make_shared<KeptLevel>(*level.kept);
            with_files->image.units.front().source = *here;
            level.kept = with_files;
        }
    }

    LevelId claim_kept(const std::string& path) {
        const LevelId key = library_.find_kept(path);
        return claimed_.insert(key).second ? key : 0;
    }

    /// Another version of a level has most of its names, apart from instances' parts; or if it
    /// has no names, most of its statements.
    void pair_by_likeness(LevelId key) {
        std::unordered_set<std::uint64_t> keys;
        in_.runtime.scripts.for_each_in(library_.unit_of(key), [&](ScriptIndex script) {
            const std::vector<std::uint64_t>& own =
                in_.runtime.scripts.program(script).statement_keys;
            keys.insert(own.begin(), own.end());
        });
        const auto is_here = [&](const SavedComponent* saved) {
            return in_.components.written_type(in_.components.find_name(saved->name)) ==
                   saved->type;
        };
        const auto share = [](const auto& items, auto is_shared) {
            return static_cast<double>(std::ranges::count_if(items, is_shared)) /
                   static_cast<double>(std::max<std::size_t>(items.size(), 1));
        };
        Unit* likest = nullptr;
        double best = 0.5;
        for (Unit& unit : image_.units) {
            if (!is_unpaired(unit)) continue;
            std::vector<const SavedComponent*> named;
            for (const SavedComponent& saved : unit.components) {
                if (!saved.name.empty() && saved.name.find('/') == std::string::npos)
                    named.push_back(&saved);
            }
            const auto is_written_here = [&](const auto& saved) {
                return keys.contains(saved.key);
            };
            const double likeness =
                named.empty() ? share(unit.statements, is_written_here) : share(named, is_here);
            if (likeness <= best) continue;
            best = likeness;
            likest = &unit;
        }
        if (likest != nullptr) return pair(*likest, key);
        const auto last = std::ranges::find_if(
            image_.units.rbegin(), image_.units.rend(),
            [](const Unit& unit) { return is_unpaired(unit) && !is_empty(unit); });
        throw BadSave{fmt::format("this save is not of the level `{}`",
                                  shortened(library_.source_of(key).files.path, 300)),
                      last == image_.units.rend()
                          ? ""
                          : fmt::format("it is of `{}`", shortened(last->source.path, 300))};
    }

    void read(Unit& unit, Report& report) {
        if (unit.key = claim_kept(unit.source.path); unit.key != 0) {
            const LevelSource& kept = library_.kept_levels().at(unit.key)->source();
            if (kept.file != nullptr) return void(unit.source = kept);
        }
        Report reasons;
        const auto file = unit.source.is_on_disk
                              ? in_.build.files.open_untrusted(unit.source.path, {}, reasons)
                              : nullptr;
        if (file != nullptr) {
            unit.new_version = &plans_.emplace_back(
                read_level(file, in_.build.files, in_.build.options.limits, {}));
        } else if (is_empty(unit)) {
            // It only defined prefabs, which another may.
            unit.source.file = std::make_shared<const SourceFile>(unit.source.path, "<level/>");
            unit.source.is_on_disk = false;
        } else {
            report.append(reasons.take());
            throw BadSave{
                fmt::format("this save needs the level `{}`", shortened(unit.source.path, 300)),
                unit.source.is_on_disk ? "it may be of another game"
                                       : "that came from memory, so load it first"};
        }
    }

    /// A file of prefabs that has been added since does no harm, and others may need it.
    void keep_libraries() {
        std::vector<Unit> libraries;
        for (const LevelId key : unpaired_) {
            const UnitRow& level = in_.world.units[library_.unit_of(key)];
            const Source& source = library_.source_of(key);
            if (level.components == 0 && level.scripts == 0 && !source.prefabs->by_name().empty()) {
                libraries.push_back(
                    {.kind = Unit::Kind::level, .source = source.files, .key = key});
            }
        }
        for (Unit& unit : image_.units) {
            if (unit.home) *unit.home += libraries.size();
        }
        image_.units.insert(image_.units.begin(), libraries.begin(), libraries.end());
    }

    const SaveParts& in_;
    const Library& library_;
    Image& image_;
    std::set<LevelId> unpaired_;
    std::set<LevelId> claimed_;  ///< Of those that are streamed out here.
    std::deque<LevelPlan> plans_;
};

/// Like a level that is running, a prefab that the scene still has is not read again.
void find_lent_prefabs(const SaveParts& in, Image& image) {
    if (image.loans.empty()) return;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const PrefabDefinition>> held;
    for (const Loan& loan : find_loans(in))
        held.try_emplace({loan.lender, loan.prefab}, loan.definition);
    for (Loan& loan : image.loans) loan.definition = held[{loan.lender, loan.prefab}];
}

}  // namespace

std::string Saves::save(const std::string& folder) {
    const Scoped holding(holds_texts_, true);
    const auto image = ticks_.is_at_rest("saved") ? capture(in_) : std::nullopt;
    if (!image) return {};
    const std::string body = write_image(*image, in_.build, folder);
    note_own_save(known_, *image, body);
    std::string save = seal(body, !image->streamed_out.empty());
    const std::size_t limit = in_.build.options.limits.file_bytes;
    if (save.size() <= limit) return save;
    Report report;
    report.add(code::file_too_large, {}, too_long("the save", limit))
        .hint(limit_hint("unload some slices", "file_bytes"));
    in_.build.faults.publish(report);
    return {};
}

bool Saves::rebuild_around(const std::function<bool()>& change) {
    const Scoped holding(holds_texts_, true);
    std::optional<Image> image = capture(in_);
    return image && change() && rebuild(in_, snapshots_, *std::move(image), Purpose::restore);
}

bool Saves::restore(std::string_view save, const RestoreRequest& request) {
    if (!ticks_.is_at_rest("restored")) return false;
    const Scoped holding(holds_texts_, true);
    Report report;
    try {
        if (save.size() > in_.build.options.limits.file_bytes) {
            in_.build.files.refuse_size(request.name, {}, report);
        } else {
            const std::string_view body = unseal(save);
            Image image = read_image(body, in_.build, request.folder);
            LevelFinder levels(in_, image);
            levels.find(request.level, report);
            find_attached(in_.components, known_, image, body);
            find_lent_prefabs(in_, image);
            return rebuild(in_, snapshots_, std::move(image), Purpose::restore);
        }
    } catch (const BadSave& fault) {
        report.add_for_file(code::bad_save, request.name, fault.reason).hint(fault.hint);
    }
    in_.build.faults.publish(report);
    return false;
}

}  // namespace lw::detail
