// From the units of an image to the components and scripts that they stand for.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "draft.hpp"

namespace lw::detail {
namespace {

class UnitWriter {
public:
    UnitWriter(SceneCore& scene, Purpose purpose, Report& report)
        : scene_(scene), purpose_(purpose), report_(report) {}

    /// False if it has errors.
    bool add_level(UnitDraft& draft) {
        const Unit& unit = *draft.unit;
        if (unit.new_version == nullptr)
            draft.own_plan = read_again(unit.source, scene_.files, scene_.options.limits);
        const LevelPlan& plan = unit.new_version != nullptr ? *unit.new_version : draft.own_plan;
        draft.start_up = scene_.router.loader().reserve_level();
        draft.home = unit.key != 0 ? unit.key : draft.start_up;
        const bool is_good = !plan.has_errors && expand(draft, plan);

        // A level that has not changed has had its warnings.
        std::vector<Diagnostic> found = plan.diagnostics;
        std::ranges::move(draft.report.take(), std::back_inserter(found));
        if (unit.new_version != nullptr || !is_good) report_.append(found);
        if (is_good && !draft.prefabs->by_name().empty())
            scene_.prefabs.emplace(draft.start_up, draft.prefabs);
        sets_.emplace(unit.source.path, draft.prefabs);
        for (const std::string& path : unit.source.former_paths) sets_.emplace(path, draft.prefabs);
        return is_good;
    }

    /// False if it cannot be spawned any more. `home` may be null.
    bool add_spawned(UnitDraft& draft, const UnitDraft* home) {
        Unit& unit = *draft.unit;
        if (home != nullptr) {
            draft.home = home->home;
            draft.prefabs = home->prefabs;
        }
        if (unit.kind == Unit::Kind::component) {
            draft.alone.components.push_back({&unit.plan});
        } else if (const PrefabDefinition* prefab = prefab_for(unit)) {
            unit.definition = prefab->shared();
            draft.start_up = scene_.router.loader().reserve_level();
            begin_expansion(draft, nullptr).add_instance(unit.plan, *prefab);
        } else {
            draft.report.add(code::unknown_prefab, {}, "there is no prefab " + ticked(unit.prefab));
        }
        if (draft.report.errors() == 0 && check(draft)) return true;

        const auto found = draft.report.take();
        if (purpose_ == Purpose::reload) {
            report_.append(found);
            return false;
        }
        const auto fault =
            std::ranges::find(found, Diagnostic::Severity::error, &Diagnostic::severity);
        report_.add(code::lost_from_save, {},
                    fmt::format("{} cannot be spawned again, and is gone: {}",
                                unit.plan.name.empty() ? "a nameless " + ticked(unit.plan.type)
                                                       : ticked(spell_name(unit.plan.name)),
                                fault->message));
        return false;
    }

private:
    bool expand(UnitDraft& draft, const LevelPlan& plan) {
        Report& report = draft.report;
        draft.prefabs = PrefabSet::flatten(plan, scene_.prefabs, scene_.options.limits, report);
        if (report.errors() != 0) return false;
        begin_expansion(draft, draft.prefabs).add_level(plan.contents, *draft.prefabs);
        if (report.errors() == 0) report_unknown_parameters(*draft.prefabs, report);
        return report.errors() == 0 && check(draft);
    }

    /// An instance with no name of its own gets the one that it had, as long as its text is the
    /// same.
    Expander& begin_expansion(UnitDraft& draft, std::shared_ptr<const void> placer) {
        Expander::Former former;
        for (const SavedComponent& saved : draft.unit->components) {
            if (saved.type != ComponentPlan::instance) continue;
            former.names.emplace(saved.fingerprint, saved.name);
            if (saved.is_gone()) former.destroyed.insert(saved.name);
        }
        Expander& expander = draft.expander.emplace(scene_, std::move(placer), draft.report);
        expander.replace_scene(planned_, std::move(former));
        return expander;
    }

    bool check(UnitDraft& draft) {
        const bool is_level = draft.is_level();
        Builder& builder = draft.builder.emplace(
            scene_, draft.expansion(),
            Making{.has_id_of_name = is_level, .prefabs = draft.prefabs.get(), .home = draft.home},
            draft.report);
        builder.check_components();
        // Links that were made late have never been held to the ports.
        if (purpose_ == Purpose::reload && draft.unit->new_version != nullptr)
            builder.check_links();
        if (draft.report.errors() != 0) return false;
        if (draft.expander) scene_.nameless_instances = draft.expander->nameless_instances();
        draft.members.resize(draft.expansion().components.size());
        planned_ += draft.members.size();
        return true;
    }

    const PrefabDefinition* prefab_for(const Unit& unit) {
        const auto find_in_own_level = [&] {
            const auto set = sets_.find(unit.prefab_level);
            return set != sets_.end() && set->second ? set->second->find(unit.prefab) : nullptr;
        };
        if (const PrefabDefinition* found = find_in_own_level()) return found;
        if (unit.definition != nullptr) return unit.definition.get();
        if (!sets_.contains(unit.prefab_level))
            sets_[unit.prefab_level] = read_set(unit.prefab_level);
        const PrefabDefinition* found = find_in_own_level();
        return found != nullptr ? found : find_prefab(unit.prefab, {}, scene_.prefabs);
    }

    /// Of a level that has been unloaded since the instance was spawned. Null if it cannot be had.
    std::shared_ptr<const PrefabSet> read_set(const std::string& path) {
        Report unheard;
        const Limits& limits = scene_.options.limits;
        const LevelPlan plan =
            read_level(scene_.files.open(path, {}, unheard), scene_.files, limits, {});
        if (unheard.errors() != 0 || plan.has_errors) return nullptr;
        auto set = PrefabSet::flatten(plan, scene_.prefabs, limits, unheard);
        return unheard.errors() == 0 ? set : nullptr;
    }

    SceneCore& scene_;
    Purpose purpose_;
    Report& report_;
    std::size_t planned_ = 0;
    std::map<std::string, std::shared_ptr<const PrefabSet>> sets_;  ///< By their levels' paths.
};

}  // namespace

void write_out(SceneCore& scene, Image& image, Purpose purpose, SceneDraft& draft, Report& report) {
    UnitWriter writer(scene, purpose, report);
    std::vector<const UnitDraft*> levels(image.units.size());
    for (std::size_t number = 0; number < image.units.size() && !draft.has_errors; ++number) {
        Unit& unit = image.units[number];
        UnitDraft& next = draft.units.emplace_back(&unit);
        if (unit.kind == Unit::Kind::level) {
            draft.has_errors = !writer.add_level(next);
            levels[number] = &next;
        } else if (unit.kind == Unit::Kind::attached) {
            next.alone.components.push_back({&unit.plan});
            next.members.resize(1);
        } else if (!writer.add_spawned(next, unit.home ? levels[*unit.home] : nullptr)) {
            draft.has_errors = purpose == Purpose::reload;
            draft.units.pop_back();
        }
    }
}

}  // namespace lw::detail
