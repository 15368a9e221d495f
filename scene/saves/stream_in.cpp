#include "stream_in.hpp"

#include <unordered_set>

#include "rebuild.hpp"
#include "revival.hpp"

namespace lw::detail {
namespace {

class Return {
public:
    Return(const SaveParts& in, LevelId level, Report& report)
        : in_(in),
          components_(in.components),
          level_(level),
          kept_(in.build.library.kept_levels().at(level)),
          image_(kept_->image),
          report_(report) {}

    bool run(const LevelPlan& plan) {
        image_.units.front().key = level_;
        image_.units.front().new_version = &plan;
        write_out(in_, image_, Purpose::stream_in, draft_, report_);
        if (!draft_.has_errors) match_components(in_, Purpose::stream_in, draft_, report_);
        if (draft_.has_errors || !has_room()) return false;
        try {
            if (!revive()) {
                give_up();
                return false;
            }
        } catch (...) {
            give_up();
            throw;
        }
        in_.build.library.drop_kept_level(level_);
        arrive();
        return true;
    }

private:
    bool has_room() {
        const Limits& limits = in_.build.options.limits;
        std::size_t count = in_.world.counters.components;
        draft_.for_each_member([&](UnitDraft& unit, std::size_t at, const Member& member) {
            if (member.fate != Member::Fate::gone && count++ == limits.components) {
                report_too_many_components(unit.expansion().components[at].plan->type_place, limits,
                                           report_);
            }
        });
        return count <= limits.components;
    }

    bool revive() {
        in_.world.counters.nameless_instances = draft_.nameless_instances;
        in_.runtime.groups.begin_restore();
        Trial trial(in_, draft_);
        // A factory may have unloaded the level.
        return trial.run(Purpose::stream_in, report_) &&
               Revival(in_, draft_, Purpose::stream_in, report_).run(image_, trial, level_) &&
               in_.build.library.unit_of(level_) != 0;
    }

    void give_up() {
        draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
            // Memory has run out before it was put into its unit.
            if (components_.row(member.component).exists() &&
                components_.row(member.component).unit == 0)
                components_.remove(member.component);
        });
        for (const UnitDraft& unit : draft_.units) {
            if (unit.index != 0 && !unit.is_level()) in_.build.lifecycle.end_unit(unit.index);
        }
        if (const UnitIndex unit = draft_.units.front().index)
            in_.build.lifecycle.give_up_level(level_, unit);
    }

    void for_each_living(auto visit) {
        draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
            if (components_.row(member.component).exists())
                visit(member.component, member.saved != nullptr);
        });
    }

    void arrive() {
        std::map<ComponentIndex, bool> is_known;
        for_each_living([&](ComponentIndex component, bool has_returned) {
            is_known.emplace(component, has_returned);
            has_returned ? in_.runtime.loader.note_return(component)
                         : in_.runtime.loader.note_arrival(component);
        });
        in_.runtime.groups.end_absences([&](const Membership& membership) {
            using Outcome = Groups::Outcome;
            if (!has_member(in_.build.library, *kept_, membership, in_.runtime.texts))
                return Outcome::still_away;
            const auto member = is_known.find(components_.find_symbol(membership.away));
            if (member == is_known.end()) return Outcome::gone;
            const bool is_meant = in_.group_patterns.is_meant(membership.group, member->first);
            if (!member->second) return is_meant ? Outcome::afresh : Outcome::gone;
            return membership.was_by_name && !is_meant ? Outcome::unwanted : Outcome::back;
        });
        for_each_living([&](ComponentIndex component, bool has_returned) {
            has_returned ? in_.build.lifecycle.announce_return(component)
                         : in_.build.lifecycle.announce(component);
        });
    }

    const SaveParts& in_;
    Components& components_;
    LevelId level_;
    std::shared_ptr<const KeptLevel> kept_;
    Image image_;
    Report& report_;
    SceneDraft draft_;
};

}  // namespace

LoadResult stream_in(const SaveParts& in, LevelId level, const LevelPlan& plan) {
    in.dispatcher.ask_for_tidying();
    in.build.data_files.forget_unused();
    Report report;
    const bool is_done = Return(in, level, report).run(plan);
    LoadResult result{is_done ? level : 0, findings_of_rebuild(report, is_done)};
    in.build.faults.publish(result.diagnostics);
    return result;
}

}  // namespace lw::detail
