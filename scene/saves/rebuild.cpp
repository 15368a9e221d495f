#include "rebuild.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include <levelwire/spelling.hpp>

#include "id.hpp"
#include "script_transfer.hpp"
#include "trial.hpp"

namespace lw::detail {
namespace {

using Fate = Member::Fate;

/// An engine may have attached its components in another order than last time.
void translate_ids(Image& image, SceneDraft& draft) {
    std::unordered_map<std::uint64_t, Tagged> now;
    draft.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.saved == nullptr || member.record == nullptr) return;
        const Tagged id = tagged_of(member.record->self.id());
        if (id.bits() != member.saved->id) now.emplace(member.saved->id, id);
    });
    if (now.empty()) return;
    const auto translate = [&](Value& value) {
        const auto id = id_of(value.tagged());
        if (id && now.contains(*id)) value.assign(now[*id]);
    };
    for (SavedPost& post : image.posts) {
        translate(post.component);
        translate(post.payload);
    }
    for (Unit& unit : image.units) {
        for (SavedComponent& saved : unit.components) {
            for (SavedState& state : saved.states) translate(state.value);
            for (auto& field : saved.fields.entries) translate(field.second);
        }
        for (StatementState& statement : unit.statements) {
            std::ranges::for_each(statement.values, translate);
            std::ranges::for_each(statement.delays, translate, &StatementState::Delay::payload);
        }
    }
}

/// Brings the components and scripts of a draft that has passed its trial to life.
class Revival {
public:
    Revival(SceneCore& scene, SceneDraft& draft, Purpose purpose, Report& report)
        : scene_(scene), draft_(draft), purpose_(purpose), report_(report) {}

    void run(const Image& image, Trial& trial) {
        draft_.for_each_member([&](UnitDraft& unit, std::size_t at, Member& member) {
            if (member.record == nullptr) return;
            if (member.fate == Fate::made) unit.builder->trace(at, *member.record);
            if (member.saved == nullptr) return;
            known_.insert(member.record);
            if (purpose_ == Purpose::restore || member.fate != Fate::kept) merge_states(member);
        });
        put_back_states();
        scene_.router.clock().jump_to(image.time);
        scene_.router.clock().set_carry(image.carry);
        if (purpose_ == Purpose::restore) put_back_posts(scene_, image.posts);
        const auto is_newcomer = [&](const Endpoint& endpoint) {
            return !known_.contains(&endpoint);
        };
        transfer_scripts(scene_, draft_, purpose_, is_newcomer, report_);

        // From here on engine code runs, and may destroy any component.
        const auto tell_subscribers = [&] {
            // First, or an object that has been replaced would still act on what it hears.
            trial.confirm();
            for (const ComponentRecord* record : draft_.doomed) scene_.destroy(record->self);
            draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, Member& member) {
                if (member.fate == Fate::made && member.record->details->is_alive)
                    scene_.announce(*member.record);
            });
        };
        if (purpose_ == Purpose::restore) {
            scene_.router.silently(tell_subscribers);
            put_back_states();
            if (image.has_own_data) restore_own_data();
        } else {
            restore_own_data();
            tell_subscribers();
        }
    }

private:
    struct State {
        Output* output;
        Value merged;
        Value heard;  ///< By the statements that live on.
    };

    /// A state that play has not changed follows the level.
    void merge_states(Member& member) {
        ComponentRecord& record = *member.record;
        restored_.push_back(&member);
        std::map<std::string_view, const SavedState*> by_name;
        for (const SavedState& saved : member.saved->states) {
            by_name.emplace(saved.name, &saved);
            // A playthrough's `state` has made it one.
            if (record.type().has_any_output && record.existing_output(saved.name) == nullptr)
                record.add_output(saved.name, true);
        }
        // A factory need not give the same twice, so the first payloads are the save's if they can
        // be.
        const bool is_as_saved =
            member.saved->fingerprint == member.fingerprint && !record.type().ports;
        std::vector<std::string> dropped;
        decltype(record.details->first_payloads) firsts;
        record.for_each_state(scene_.texts, [&](Output& state, const Value& made_with) {
            if (member.fate == Fate::remade && record.has_stopped_adding(state)) {
                dropped.emplace_back(state.name());
                return;
            }
            const auto found = by_name.find(state.name());
            const SavedState unsaved{{}, {}, {}};
            const bool is_saved = found != by_name.end();
            const SavedState& saved = is_saved ? *found->second : unsaved;
            const Value& first = is_saved && is_as_saved ? saved.first : made_with;
            firsts.emplace_back(&state, first);
            states_.push_back(
                {&state, saved.value != saved.first ? saved.value : first, saved.value});
            if (is_saved) by_name.erase(found);
        });
        for (const auto& [name, saved] : by_name) {
            if (saved->value != saved->first)
                report_lost(record, "a value for " + ticked(spell_channel(name)));
        }
        record.details->first_payloads = std::move(firsts);
        for (const std::string& name : dropped) record.remove_state(name);
    }

    void report_lost(const ComponentRecord& record, std::string_view what) {
        if (purpose_ != Purpose::restore) return;
        report_.add(code::lost_from_save, {},
                    fmt::format("the save of {} has {}, which the level no longer has",
                                record.spelling(), what));
    }

    void put_back_states() {
        for (const State& state : states_) state.output->put_back(state.merged);
    }

    /// Where that leaves a state other than it was, as a patch may, the state emits.
    void restore_own_data() {
        scene_.router.silently_but_for_alarms([&] {
            for (Member* member : restored_) {
                if (!member->record->details->is_alive) continue;
                restore_fields(scene_, *member->record, member->saved->fields);
                for (const std::string& what : member->saved->fields.lost)
                    report_lost(*member->record, what);
            }
        });
        for (auto first = states_.begin(); first != states_.end();) {
            const auto end = std::find_if(first, states_.end(), [&](const State& state) {
                return &state.output->owner() != &first->output->owner();
            });
            emit_changes({std::exchange(first, end), end});
        }
    }

    /// Those of one component are one wave, so that no operator sees half of the change.
    void emit_changes(std::span<const State> states) {
        const auto has_changed = [](const State& state) {
            return state.output->last != state.heard && !state.output->last.is_blank() &&
                   state.output->owner().details->is_alive;
        };
        const auto emit_all = [&] {
            for (const State& state : states) {
                if (!has_changed(state)) continue;
                const Value now = state.output->last;
                state.output->put_back(state.heard);
                scene_.router.emit(*state.output, now.tagged());
            }
        };
        std::ranges::count_if(states, has_changed) > 1 ? scene_.router.emit_together(emit_all)
                                                       : emit_all();
    }

    SceneCore& scene_;
    SceneDraft& draft_;
    Purpose purpose_;
    Report& report_;
    std::unordered_set<const Endpoint*> known_;
    std::vector<Member*> restored_;
    std::vector<State> states_;
};

Extras find_extras(SceneCore& scene, SceneDraft& draft, std::uint64_t first_birth) {
    std::unordered_set<const ComponentRecord*> made;
    draft.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.fate == Fate::made) made.insert(member.record);
    });
    Extras extras;
    scene.registry.for_each([&](ComponentRecord& record) {
        if (record.details->birth > first_birth && !made.contains(&record))
            extras.components.push_back(&record);
    });
    std::ranges::sort(extras.components, {},
                      [](const ComponentRecord* record) { return record->details->birth; });
    for (const auto& [key, level] : scene.levels) {
        if (level.birth > first_birth) extras.levels.push_back(key);
    }
    return extras;
}

void announce_change(SceneCore& scene, const SceneDraft& draft, Purpose purpose) {
    if (Tracer* tracer = scene.router.courier().tracer())
        tracer->note({purpose == Purpose::restore ? Trace::Kind::restore : Trace::Kind::reload});
    if (purpose == Purpose::restore) return scene.tell(&SceneObserver::restored);
    ++scene.reloads;
    for (const UnitDraft& unit : draft.units) {
        if (unit.unit->new_version != nullptr)
            scene.tell(&SceneObserver::reloaded, scene.levels.at(unit.home).source.path);
    }
}

bool rebuild_at_once(SceneCore& scene, Image& image, Purpose purpose, Report& report) {
    Loader& loader = scene.router.loader();
    std::vector<ScriptKey> former_scripts;
    for (const auto& keyed : loader.scripts()) former_scripts.push_back(keyed.first);
    PrefabCatalog former_prefabs = std::exchange(scene.prefabs, {});
    const std::uint64_t former_seed = scene.registry.seed();
    const std::uint64_t former_serial = scene.registry.serial();
    const std::uint64_t former_nameless =
        std::exchange(scene.nameless_instances, image.nameless_instances);
    const auto give_up = [&] {
        scene.prefabs = std::move(former_prefabs);
        scene.registry.count_from(former_seed, former_serial);
        scene.nameless_instances = former_nameless;
        return false;
    };

    SceneDraft draft;
    write_out(scene, image, purpose, draft, report);
    if (!draft.has_errors) match_components(scene, purpose, draft, report);
    if (draft.has_errors) return give_up();

    // Queued before the factories run, so that the scripts hear the events that those emit.
    for (const UnitDraft& unit : draft.units) {
        if (unit.start_up != 0) loader.queue_resumption(unit.start_up);
    }
    scene.registry.count_from(image.seed, image.serial);
    Trial trial(scene, draft);
    const std::uint64_t first_birth = scene.registry.next_birth();
    const bool has_passed = trial.run(purpose, report);
    ++scene.rebuilds;
    const Extras extras = find_extras(scene, draft, first_birth);
    if (!has_passed) {
        for (const LevelId level : extras.levels) scene.unload(level);
        for (const ComponentRecord* record : extras.components) scene.destroy(record->self);
        trial.take_back();
        return give_up();
    }
    translate_ids(image, draft);
    take_over(scene, draft, former_scripts, extras);
    announce_change(scene, draft, purpose);
    Revival(scene, draft, purpose, report).run(image, trial);
    return true;
}

}  // namespace

bool rebuild(SceneCore& scene, Image image, Purpose purpose) {
    bool is_done = false;
    scene.router.run([&] {
        Report report;
        is_done = rebuild_at_once(scene, image, purpose, report);
        std::vector<Diagnostic> found = report.take();
        // What would have been lost has not been.
        std::erase_if(found, [&](const Diagnostic& diagnostic) {
            return !is_done && (diagnostic.code == spelling_of(code::lost_from_save) ||
                                diagnostic.code == spelling_of(code::new_since_save));
        });
        scene.publish(found);
    });
    return is_done;
}

}  // namespace lw::detail
