// Which component of the files is which of the image, and which of the scene.

#include <fmt/format.h>

#include <unordered_set>

#include <levelwire/spelling.hpp>

#include "draft.hpp"
#include "nameless.hpp"

namespace lw::detail {
namespace {

using Fate = Member::Fate;

std::string called(const std::string& name, const std::string& type) {
    if (name.empty()) return "a nameless " + ticked(type);
    return fmt::format("the {} {}", ticked(type), ticked(spell_name(name)));
}

std::string_view why_lost(Unit::Kind kind) {
    if (kind == Unit::Kind::attached) return "the engine has not attached";
    return kind == Unit::Kind::level ? "the level no longer has"
                                     : "has no place in the level any more";
}

class Matcher {
public:
    Matcher(const SaveParts& in, Purpose purpose, SceneDraft& draft, Report& report)
        : in_(in), components_(in.components), purpose_(purpose), draft_(draft), report_(report) {}

    void match() {
        for (const UnitDraft& unit : draft_.units) {
            for (SavedComponent& saved : unit.unit->components) {
                if (unit.is_level() && !saved.is_gone() && !saved.name.empty())
                    of_levels_.emplace(saved.name, &saved);
            }
        }
        match_units();
        if (purpose_ != Purpose::stream_in) {
            components_.for_each([&](ComponentIndex component) {
                if (!components_.row(component).is_attached && !living_on_.contains(component))
                    draft_.doomed.push_back(component);
            });
        }
        draft_.for_each_member([&](UnitDraft& unit, std::size_t /*at*/, Member& member) {
            if (member.fate == Fate::kept && is_outdated(member.component, unit.home))
                member.fate = Fate::remade;
        });
        report_losses();
    }

private:
    /// Levels have the first claim to a name.
    void match_units() {
        for (UnitDraft& unit : draft_.units) {
            if (unit.is_level()) match_unit(unit);
        }
        for (UnitDraft& unit : draft_.units) {
            if (unit.unit->kind == Unit::Kind::attached) {
                match_attached(unit);
            } else if (purpose_ == Purpose::restore && claimed_.contains(unit.unit->plan.name)) {
                for (Member& member : unit.members) member.fate = Fate::gone;
            } else if (!unit.is_level()) {
                match_unit(unit);
            }
        }
    }

    void match_attached(UnitDraft& unit) {
        Member& member = unit.members.front();
        SavedComponent& saved = unit.unit->components.front();
        const ComponentIndex found = saved.name.empty()
                                         ? components_.find_id(unit.unit->attached_id)
                                         : components_.find_name(saved.name);
        if (!components_.row(found).is_attached ||
            components_.type(found).type_name != saved.type || !living_on_.insert(found).second) {
            member.fate = Fate::gone;
            return;
        }
        member = {Fate::kept, &saved, found, components_.row(found).fingerprint};
        found_.insert(&saved);
    }

    void match_unit(UnitDraft& unit) {
        named_.clear();
        nameless_.clear();
        for (SavedComponent& saved : unit.unit->components) {
            if (saved.name.empty()) {
                nameless_.emplace(saved.fingerprint, &saved);
            } else {
                named_.emplace(saved.name, &saved);
            }
        }
        const Expansion& expansion = unit.expansion();
        edited_.clear();
        pair_nameless(unit.unit->components, expansion, false,
                      [&](std::size_t at, SavedComponent& saved) { edited_.emplace(at, &saved); });
        for (std::size_t at = 0; at < unit.members.size(); ++at) {
            const Expansion::Placed& placed = expansion.components[at];
            const ComponentPlan& plan = *placed.plan;
            const TypeRecord& type = unit.builder->type(at);
            Member& member = unit.members[at];
            // A spawned instance may have had no name at first, and has one now.
            const bool is_spawned_root = at == 0 && unit.unit->kind == Unit::Kind::instance;
            member.fingerprint = is_spawned_root ? unit.unit->components.front().fingerprint
                                                 : expansion.fingerprint_of(at);
            if (placed.instance != Expansion::top &&
                unit.members[placed.instance].fate == Fate::gone) {
                member.fate = Fate::gone;
            } else {
                member.saved = edited_.contains(at)
                                   ? claim(edited_[at], plan.type)
                                   : find_saved(unit, plan.name, member.fingerprint, plan.type);
                decide(member, plan, type);
            }
            if (member.fate == Fate::gone) {
                draft_.gone_names.insert(plan.name);
            } else if (!plan.name.empty()) {
                claim_name(plan);
            }
        }
    }

    /// One with no name is known by its text, as a pipe is. One with a name may change levels.
    SavedComponent* find_saved(const UnitDraft& unit, const std::string& name,
                               std::uint64_t fingerprint, const std::string& type) {
        SavedComponent* saved = nullptr;
        if (const auto own = named_.find(name); own != named_.end()) {
            saved = own->second;
        } else if (const auto moved = of_levels_.find(name); moved != of_levels_.end()) {
            saved = unit.is_level() ? moved->second : nullptr;
        } else if (const auto twin = nameless_.lower_bound(fingerprint);
                   name.empty() && twin != nameless_.end() && twin->first == fingerprint) {
            saved = nameless_.extract(twin).mapped();
        }
        return claim(saved, type);
    }

    SavedComponent* claim(SavedComponent* saved, const std::string& type) {
        const bool is_same = saved != nullptr && saved->type == type;
        return is_same && found_.insert(saved).second ? saved : nullptr;
    }

    void decide(Member& member, const ComponentPlan& plan, const TypeRecord& type) {
        if (member.saved == nullptr) {
            if (purpose_ != Purpose::restore) return;
            report_.add(code::new_since_save, plan.type_place,
                        called(plan.name, plan.type) + " is not in the save, and starts anew");
            return;
        }
        if (member.saved->is_gone()) {
            member.fate = Fate::gone;
            return;
        }
        const ComponentIndex found =
            purpose_ != Purpose::stream_in ? components_.find_id(member.saved->id) : 0;
        if (found == 0 || &components_.type(found) != &type ||
            components_.written_type(found) != plan.type || components_.name(found) != plan.name ||
            components_.row(found).is_attached || !living_on_.insert(found).second) {
            return;
        }
        member.component = found;
        // An instance's fingerprint does not cover its prefab's ports.
        const bool is_unchanged =
            components_.row(found).fingerprint == member.fingerprint && !type.ports;
        member.fate = is_unchanged ? Fate::kept : Fate::remade;
    }

    void claim_name(const ComponentPlan& plan) {
        const auto [first, is_new] = claimed_.emplace(plan.name, plan.name_place);
        const ComponentIndex present = components_.find_name(plan.name);
        if (is_new &&
            !(purpose_ == Purpose::stream_in ? present != 0 : components_.row(present).is_attached))
            return;
        draft_.has_errors = true;
        auto entry = report_repeated_name(plan, report_);
        if (!is_new && first->second.file != nullptr)
            entry.note(first->second, "this is the first");
    }

    /// Its factory has been given a prefab, and it is about to belong to another level. Or a file
    /// that it has read has changed. Or an edit removes what a property names, which is an error
    /// that only the factory can report.
    [[nodiscard]] bool is_outdated(ComponentIndex component, LevelId home) const {
        const FactoryNotes* notes = in_.build.objects.notes(component);
        if (notes == nullptr || components_.row(component).is_attached) return false;
        const auto has_changed = [](const auto& file) {
            return static_cast<const DataFiles::Entry*>(file.get())->is_outdated;
        };
        const auto is_removed = [&](Component reference) {
            const ComponentIndex named = components_.find(reference);
            return purpose_ == Purpose::reload && named != 0 &&
                   !components_.row(named).is_attached && !living_on_.contains(named) &&
                   !claimed_.contains(components_.name(named));
        };
        return (notes->has_prefab &&
                in_.world.units[components_.row(component).unit].home != home) ||
               std::ranges::any_of(notes->data_files, has_changed) ||
               std::ranges::any_of(notes->references, is_removed);
    }

    void report_losses() {
        for (const UnitDraft& unit : draft_.units) {
            for (const SavedComponent& saved : unit.unit->components) {
                // A designer who cuts what play has not touched loses nothing.
                if (saved.is_gone() || found_.contains(&saved) ||
                    (purpose_ != Purpose::restore && !saved.has_progress()))
                    continue;
                report_.add(code::lost_from_save, {},
                            fmt::format("{} {}, which {}", holder_of_image(purpose_),
                                        called(saved.name, saved.type), why_lost(unit.unit->kind)));
            }
        }
    }

    const SaveParts& in_;
    const Components& components_;
    Purpose purpose_;
    SceneDraft& draft_;
    Report& report_;

    // What the image has, in all levels and in the unit at hand.
    std::unordered_map<std::string_view, SavedComponent*> of_levels_;
    std::unordered_map<std::string_view, SavedComponent*> named_;
    std::multimap<std::uint64_t, SavedComponent*> nameless_;

    std::map<std::size_t, SavedComponent*> edited_;  ///< By their places in the expansion.
    std::unordered_set<const SavedComponent*> found_;
    std::unordered_set<ComponentIndex> living_on_;
    std::unordered_map<std::string_view, Where> claimed_;
};

}  // namespace

void match_components(const SaveParts& in, Purpose purpose, SceneDraft& draft, Report& report) {
    Matcher(in, purpose, draft, report).match();
}

}  // namespace lw::detail
