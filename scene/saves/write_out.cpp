#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "draft.hpp"
#include "nameless.hpp"

// From the units of an image to the components and scripts that they stand for.

namespace lw::detail {
namespace {

class UnitWriter {
public:
    UnitWriter(const SaveParts& in, const Image& image, Purpose purpose, Report& report)
        : in_(in),
          limits_(in.build.options.limits),
          purpose_(purpose),
          report_(report),
          around_(in.build.spawner.surroundings()) {
        if (purpose == Purpose::stream_in) {
            take_loaded_levels();
        } else {
            around_.components = 0;
            around_.nameless_instances = image.nameless_instances;
        }
        for (const Loan& loan : image.loans) loans_.emplace(loan.borrower, &loan);
    }

    [[nodiscard]] std::uint64_t nameless_instances() const { return around_.nameless_instances; }

    /// False if it has errors.
    bool add_level(UnitDraft& draft) {
        const Unit& unit = *draft.unit;
        if (unit.new_version == nullptr) {
            draft.own_plan =
                std::make_unique<LevelPlan>(read_again(unit.source, in_.build.files, limits_));
        }
        const LevelPlan& plan = unit.new_version != nullptr ? *unit.new_version : *draft.own_plan;
        draft.home = unit.key != 0 ? unit.key : in_.world.unique();
        draft.level_source = std::make_shared<Source>();
        draft.loans = loans_to(unit.source.path);
        for (const std::string& path : unit.source.former_paths) draft.loans.merge(loans_to(path));
        const bool is_good = !plan.has_errors && expand(draft, plan);

        // A level that has not changed has had its warnings.
        std::vector<Diagnostic> found = plan.diagnostics;
        std::ranges::move(draft.report.take(), std::back_inserter(found));
        if (unit.new_version != nullptr || !is_good) report_.append(found);
        const std::shared_ptr<const PrefabSet>& prefabs = draft.level_source->prefabs;
        if (is_good && !prefabs->by_name().empty())
            catalog_.emplace(catalog_.empty() ? 0 : catalog_.rbegin()->first + 1, prefabs);
        purpose_ == Purpose::stream_in ? void(sets_[unit.source.path] = prefabs)
                                       : void(sets_.emplace(unit.source.path, prefabs));
        for (const std::string& path : unit.source.former_paths) sets_.emplace(path, prefabs);
        return is_good;
    }

    /// False if it cannot be spawned any more. `home` may be null.
    bool add_spawned(UnitDraft& draft, const UnitDraft* home) {
        Unit& unit = *draft.unit;
        if (home != nullptr) draft.home = home->home;
        if (unit.kind == Unit::Kind::component) {
            draft.work.expansion.components.push_back({&unit.plan, &unit.plan});
        } else if (const PrefabDefinition* prefab = prefab_for(unit)) {
            draft.source = in_.build.library.source_for(
                *prefab, home != nullptr ? home->level_source->prefabs.get() : nullptr, nullptr,
                nullptr);
            expand_with(draft,
                        [&](Expander& expander) { expander.add_instance(unit.plan, *prefab); });
        } else {
            draft.report.add(code::unknown_prefab, {}, "there is no prefab " + ticked(unit.prefab));
        }
        if (draft.report.errors() == 0 && check(draft, in_.build.library.source(draft.source)))
            return true;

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
    void take_loaded_levels() {
        const Library& library = in_.build.library;
        catalog_ = library.prefabs();
        for (const auto& [order, prefabs] : catalog_) {
            sets_.emplace(prefabs->level_path(), prefabs);
        }
        for (const auto& [key, level] : library.levels()) {
            const Source& source = library.source(level.source);
            for (const std::string& path : source.files.former_paths)
                sets_.emplace(path, source.prefabs);
        }
    }

    bool expand(UnitDraft& draft, const LevelPlan& plan) {
        Report& report = draft.report;
        Source& source = *draft.level_source;
        source.prefabs = PrefabSet::flatten(plan, {catalog_, &draft.loans}, limits_, report);
        if (report.errors() != 0) return false;
        expand_with(draft, [&](Expander& expander) {
            expander.add_level(plan.contents, *source.prefabs,
                               {catalog_, &draft.loans, &source.borrowed});
        });
        if (report.errors() == 0) report_unknown_parameters(*source.prefabs, report);
        return report.errors() == 0 && check(draft, source);
    }

    /// An instance with no name of its own gets the one that it had, also if it has been moved or
    /// tuned.
    void expand_with(UnitDraft& draft, const auto& add) {
        std::map<const SavedComponent*, std::uint64_t> edited;
        // What is inside a nameless instance can be paired only once that has its name.
        for (std::size_t round = 0;; ++round) {
            const std::size_t before = edited.size();
            Expander::Former former;
            for (const SavedComponent& saved : draft.unit->components) {
                if (saved.type != ComponentPlan::instance) continue;
                former.names.emplace(edited.contains(&saved) ? edited[&saved] : saved.fingerprint,
                                     saved.name);
                if (saved.is_gone()) former.destroyed.insert(saved.name);
            }
            Expander::Surroundings around = around_;
            around.former = &former;
            draft.work.expansion.clear();
            Report report;
            Expander expander(draft.work.expansion, limits_, around, report);
            add(expander);
            nameless_if_made_ = expander.nameless_instances();
            if (report.errors() == 0) {
                pair_nameless(draft.unit->components, draft.expansion(), true,
                              [&](std::size_t at, const SavedComponent& saved) {
                                  edited.emplace(&saved, draft.expansion().fingerprint_of(at));
                              });
            }
            if (before == edited.size() || round == limits_.nesting)
                return draft.report.adopt(report.take());
        }
    }

    bool check(UnitDraft& draft, Source& source) {
        Builder& builder = draft.builder.emplace(
            in_.build, draft.work, Making{source, draft.home, &draft.loans}, draft.report);
        builder.check_components();
        // Links that were made late have never been held to the ports.
        purpose_ == Purpose::reload&& draft.unit->new_version != nullptr
            ? builder.check_links()
            : builder.resolve_scripts();
        if (draft.report.errors() != 0) return false;
        if (draft.unit->kind != Unit::Kind::component)
            around_.nameless_instances = nameless_if_made_;
        draft.members.resize(draft.expansion().components.size());
        around_.components += draft.members.size();
        return true;
    }

    const PrefabDefinition* prefab_for(const Unit& unit) {
        const auto loaded = sets_.find(unit.prefab_level);
        if (const auto* found = loaded != sets_.end() && loaded->second
                                    ? loaded->second->find(unit.prefab)
                                    : nullptr)
            return found;
        if (unit.definition != nullptr) return unit.definition.get();
        const PrefabDefinition* found =
            loaded == sets_.end() ? find_in_gone(unit.prefab_level, unit.prefab) : nullptr;
        return found != nullptr ? found : find_prefab(unit.prefab, {}, {catalog_});
    }

    Borrowings loans_to(const std::string& borrower) {
        Borrowings found;
        for (auto [next, end] = loans_.equal_range(borrower); next != end; ++next) {
            const Loan& loan = *next->second;
            // A lender of a level that was streamed out may still be there, and may have been
            // edited.
            const auto lender =
                purpose_ == Purpose::stream_in ? sets_.find(loan.lender) : sets_.end();
            const PrefabDefinition* prefab = loan.definition.get();
            if (lender != sets_.end()) {
                prefab = lender->second->find(loan.prefab);
            } else if (prefab == nullptr) {
                prefab = find_in_gone(loan.lender, loan.prefab);
            }
            if (prefab != nullptr) found.emplace(loan.prefab, prefab->shared());
        }
        return found;
    }

    /// In a level that has been unloaded. Null if it cannot be had.
    const PrefabDefinition* find_in_gone(const std::string& path, std::string_view name) {
        const auto [known, is_new] = gone_sets_.try_emplace(path);
        // A forged save could lead from one level to the next without end.
        if (is_new && depth_ < limits_.nesting) {
            const Scoped deeper(depth_, depth_ + 1);
            known->second = read_set(path);
        }
        return known->second != nullptr ? known->second->find(name) : nullptr;
    }

    std::shared_ptr<const PrefabSet> read_set(const std::string& path) {
        Report unheard;
        const LevelPlan plan = read_level(in_.build.files.open_untrusted(path, {}, unheard),
                                          in_.build.files, limits_, {});
        if (unheard.errors() != 0 || plan.has_errors) return nullptr;
        const Borrowings loans = loans_to(path);
        auto set = PrefabSet::flatten(plan, {catalog_, &loans}, limits_, unheard);
        return unheard.errors() == 0 ? set : nullptr;
    }

    const SaveParts& in_;
    const Limits& limits_;
    Purpose purpose_;
    Report& report_;
    Expander::Surroundings around_;
    std::uint64_t nameless_if_made_ = 0;
    PrefabCatalog catalog_;
    // By their levels' paths.
    std::multimap<std::string_view, const Loan*> loans_;
    std::map<std::string, std::shared_ptr<const PrefabSet>> sets_;
    std::map<std::string, std::shared_ptr<const PrefabSet>> gone_sets_;
    std::size_t depth_ = 0;
};

}  // namespace

void write_out(const SaveParts& in, Image& image, Purpose purpose, SceneDraft& draft,
               Report& report) {
    UnitWriter writer(in, image, purpose, report);
    std::vector<const UnitDraft*> levels(image.units.size());
    for (std::size_t number = 0; number < image.units.size() && !draft.has_errors; ++number) {
        Unit& unit = image.units[number];
        UnitDraft& next = draft.units.emplace_back(&unit);
        if (unit.kind == Unit::Kind::level) {
            draft.has_errors = !writer.add_level(next);
            levels[number] = &next;
        } else if (unit.kind == Unit::Kind::attached) {
            next.work.expansion.components.push_back({&unit.plan, &unit.plan});
            next.members.resize(1);
        } else if (!writer.add_spawned(next, unit.home ? levels[*unit.home] : nullptr)) {
            draft.has_errors = purpose == Purpose::reload;
            draft.units.pop_back();
        }
    }
    draft.nameless_instances = writer.nameless_instances();
}

}  // namespace lw::detail
