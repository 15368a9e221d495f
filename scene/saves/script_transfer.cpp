#include "script_transfer.hpp"

#include <fmt/format.h>

#include "spawning.hpp"

namespace lw::detail {
namespace {

struct ScriptDraft {
    UnitDraft* unit;
    const Expansion::Script* script;
    std::vector<std::uint64_t> keys;
    std::vector<const StatementState*> formers;  ///< Null for a statement that is new.
};

/// Those that have not been given to a statement. Twins stay in their order.
using Unclaimed = std::multimap<std::uint64_t, const StatementState*>;

void claim(ScriptDraft& draft, const std::vector<std::uint64_t>& keys, Unclaimed& unclaimed) {
    for (std::size_t at = 0; at < keys.size(); ++at) {
        const auto found = unclaimed.lower_bound(keys[at]);
        if (draft.formers[at] == nullptr && found != unclaimed.end() && found->first == keys[at] &&
            fits(*found->second, *draft.script->compiled->blueprint, at)) {
            draft.formers[at] = unclaimed.extract(found).mapped();
        }
    }
}

/// First come those whose variables are unchanged too, then the rest of the same unit, and last
/// those that have moved to another level.
std::vector<ScriptDraft> match_statements(SceneDraft& draft, Unclaimed& left) {
    std::vector<ScriptDraft> scripts;
    for (UnitDraft& unit : draft.units) {
        const std::size_t first = scripts.size();
        Unclaimed by_lineage;
        for (const StatementState& saved : unit.unit->statements)
            by_lineage.emplace(saved.lineage, &saved);
        for (const Expansion::Script& script : unit.expansion().scripts) {
            if (script.instance != Expansion::top &&
                unit.members[script.instance].record == nullptr)
                continue;
            const auto keys =
                statement_keys(*script.compiled, unit.expansion().scope_of(script.instance));
            scripts.push_back({&unit, &script, keys, {keys.size(), nullptr}});
            claim(scripts.back(), lineages(*script.compiled->blueprint, keys), by_lineage);
        }
        std::set<const StatementState*> in_order;
        for (const auto& keyed : by_lineage) in_order.insert(keyed.second);
        Unclaimed by_key;
        for (const StatementState* saved : in_order) by_key.emplace(saved->key, saved);
        for (ScriptDraft& script : std::span(scripts).subspan(first))
            claim(script, script.keys, by_key);
        left.merge(by_key);
    }
    for (ScriptDraft& script : scripts) claim(script, script.keys, left);
    return scripts;
}

void report_new(const ScriptDraft& draft, const Script& script, Report& report) {
    for (std::size_t at = 0; at < draft.formers.size(); ++at) {
        if (draft.formers[at] != nullptr) continue;
        const std::uint32_t last = script.blueprint->nodes_of(at).second - 1;
        report.add(code::new_since_save, script.where(script.blueprint->span(last)),
                   "this is not in the save, and starts up");
    }
}

void report_left(const Unclaimed& left, Report& report) {
    if (left.empty()) return;
    std::size_t delays = 0;
    for (const auto& keyed : left) delays += keyed.second->delays.size();
    const bool is_one = left.size() == 1;
    report.add(code::lost_from_save, {},
               fmt::format("the save has {} {} that the level no longer has{}",
                           grouped(left.size()), is_one ? "pipe or variable" : "pipes or variables",
                           delays == 0 ? ""
                                       : fmt::format(", with {} pending delay{}", grouped(delays),
                                                     delays == 1 ? "" : "s")));
}

/// In their former order, which decides among those that are due together.
void schedule(Clock& clock, SceneDraft& draft, const std::vector<Resumed::Delay>& delays) {
    std::vector<std::pair<Countdown, Delayed>> all;
    all.reserve(delays.size());
    for (const auto& [node, saved] : delays)
        all.push_back({saved->countdown, {node, saved->payload}});
    draft.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.saved == nullptr || member.record == nullptr) return;
        clock.cancel_alarm(*member.record);
        if (member.saved->alarm && member.record->type().alarm)
            all.push_back({*member.saved->alarm, {.alarm_of = member.record}});
    });
    clock.put_back(std::move(all));
}

}  // namespace

void transfer_scripts(SceneCore& scene, SceneDraft& draft, Purpose purpose,
                      const std::function<bool(const Endpoint&)>& is_newcomer, Report& report) {
    Loader& loader = scene.router.loader();
    Unclaimed left;
    Resumed resumed{[&](std::string_view name) { return scene.registry.find_name_or_id(name); },
                    is_newcomer};
    const auto find = [&](std::string_view name) { return find_or_invent(scene, name); };
    for (const ScriptDraft& next : match_statements(draft, left)) {
        const std::size_t instance = next.script->instance;
        const bool is_in_prefab = instance != Expansion::top;
        // A name that has been made up, and then destroyed, is not to come back.
        const bool may_invent = std::ranges::count(next.formers, nullptr) != 0;
        const ScriptKey key = loader.add_script(
            next.unit->start_up, next.script->compiled,
            is_in_prefab ? next.unit->expansion().components[instance].scope : nullptr,
            may_invent ? decltype(resumed.find)(find) : resumed.find);
        if (is_in_prefab)
            scene.instances[next.unit->members[instance].record].scripts.push_back(key);
        Script& script = *loader.scripts().at(key);
        loader.resume(script, next.formers, resumed);
        if (purpose == Purpose::restore) report_new(next, script, report);
    }
    if (purpose == Purpose::restore) report_left(left, report);
    schedule(scene.router.clock(), draft, resumed.delays);
}

}  // namespace lw::detail
