#include "rebuild.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "revival.hpp"

namespace lw::detail {
namespace {

/// An engine may have attached its components in another order than last time.
void translate_ids(const SaveParts& in, Image& image, SceneDraft& draft) {
    std::unordered_map<std::uint64_t, ComponentIndex> now;
    draft.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.saved != nullptr && member.component != 0 &&
            in.components.row(member.component).id != member.saved->id)
            now.emplace(member.saved->id, member.component);
    });
    if (now.empty()) return;
    const auto translate = [&](Value& value) {
        if (value.is_id() && now.contains(in.runtime.texts.hash(value)))
            value = in.components.id(now[in.runtime.texts.hash(value)]);
    };
    for (SavedPost& post : image.posts) {
        translate(post.component);
        translate(post.payload);
    }
    for (Unit& unit : image.units) {
        for (SavedComponent& saved : unit.components) {
            std::ranges::for_each(saved.states, translate, &SavedState::value);
            std::ranges::for_each(saved.fields.entries, translate,
                                  &std::pair<std::string, Value>::second);
        }
        for (StatementState& statement : unit.statements) {
            std::ranges::for_each(statement.values, translate);
            std::ranges::for_each(statement.delays, translate, &StatementState::Delay::payload);
        }
    }
}

bool put_in_place(const SaveParts& in, Image& image, SceneDraft& draft, Purpose purpose,
                  Report& report, Trial& trial, Revival& revival) {
    Counters& counters = in.world.counters;
    counters.seed = image.seed;
    counters.serial = image.serial;
    counters.nameless_instances = draft.nameless_instances;
    counters.last_rebuild = in.world.unique();

    in.runtime.groups.begin_restore();
    if (!trial.run(purpose, report)) return false;
    translate_ids(in, image, draft);
    for (const UnitIndex unit : trial.former_units()) {
        in.runtime.scripts.for_each_in(
            unit, [&](ScriptIndex script) { in.runtime.loader.remove_script(script); });
    }
    if (Tracer* tracer = in.dispatcher.deliverer().tracer())
        tracer->note({purpose == Purpose::restore ? Trace::Kind::restore : Trace::Kind::reload});
    return revival.run(image, trial);
}

bool rebuild_at_once(const SaveParts& in, Snapshots& snapshots, Image& image, Purpose purpose,
                     Report& report) {
    SceneDraft draft;
    write_out(in, image, purpose, draft, report);
    if (!draft.has_errors) match_components(in, purpose, draft, report);
    if (draft.has_errors) return false;

    const std::shared_ptr<SnapshotData> backup = snapshots.take_backup();
    Trial trial(in, draft);
    Revival revival(in, draft, purpose, report);
    const auto take_back = [&] {
        trial.take_back();
        snapshots.return_to_backup(*backup, revival.has_called_hooks());
    };
    try {
        if (put_in_place(in, image, draft, purpose, report, trial, revival)) return true;
    } catch (...) {
        take_back();
        throw;
    }
    take_back();
    return false;
}

}  // namespace

bool rebuild(const SaveParts& in, Snapshots& snapshots, Image image, Purpose purpose) {
    bool is_done = false;
    in.dispatcher.run([&] {
        in.dispatcher.ask_for_tidying();
        Report report;
        is_done = rebuild_at_once(in, snapshots, image, purpose, report);
        if (is_done && purpose == Purpose::reload) snapshots.note_reload();
        std::vector<Diagnostic> found = report.take();
        // What would have been lost has not been.
        std::erase_if(found, [&](const Diagnostic& diagnostic) {
            return !is_done && (diagnostic.code == spelling_of(code::lost_from_save) ||
                                diagnostic.code == spelling_of(code::new_since_save));
        });
        in.build.faults.publish(found);
    });
    return is_done;
}

}  // namespace lw::detail
