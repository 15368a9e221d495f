#include "rebuild.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "kept_level.hpp"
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
    for_each_value(image, translate);
    for (StreamedOut& level : image.streamed_out) {
        Image kept = level.kept->image;
        for_each_value(kept, translate);
        level.kept =
            std::make_shared<KeptLevel>(std::move(kept), level.kept->is_reset, in.runtime.texts);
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
    in.build.library.drop_kept_levels();
    for (const auto& [kept, ties, key] : image.streamed_out)
        in.build.library.keep_level(key, kept->source().path, kept, ties);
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

std::vector<Diagnostic> findings_of_rebuild(Report& report, bool is_done) {
    std::vector<Diagnostic> found = report.take();
    std::erase_if(found, [&](const Diagnostic& diagnostic) {
        return !is_done && (diagnostic.code == spelling_of(code::lost_from_save) ||
                            diagnostic.code == spelling_of(code::new_since_save));
    });
    return found;
}

bool rebuild(const SaveParts& in, Snapshots& snapshots, Image image, Purpose purpose) {
    bool is_done = false;
    in.dispatcher.run([&] {
        in.dispatcher.ask_for_tidying();
        Report report;
        is_done = rebuild_at_once(in, snapshots, image, purpose, report);
        if (is_done && purpose == Purpose::reload) snapshots.note_reload();
        in.build.faults.publish(findings_of_rebuild(report, is_done));
    });
    return is_done;
}

}  // namespace lw::detail
