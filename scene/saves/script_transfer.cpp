#include "script_transfer.hpp"

#include "takeovers.hpp"

#include <fmt/format.h>

namespace lw::detail {
namespace {

/// Those that have not been given to a statement. Twins stay in their order.
using Unclaimed = std::multimap<std::uint64_t, const StatementState*>;

void claim(ScriptDraft& draft, const std::vector<std::uint64_t>& keys, Unclaimed& unclaimed) {
    for (std::size_t at = 0; at < keys.size(); ++at) {
        const auto found = unclaimed.lower_bound(keys[at]);
        if (draft.formers[at] == nullptr && found != unclaimed.end() && found->first == keys[at] &&
            fits(*found->second, *draft.program, at)) {
            draft.formers[at] = unclaimed.extract(found).mapped();
        }
    }
}

/// First come those whose variables are unchanged too, then the rest of the same unit, and last
/// those that have moved to another level.
std::vector<ScriptDraft> match_statements(const World& world, SceneDraft& draft, Unclaimed& left) {
    std::vector<ScriptDraft> scripts;
    for (UnitDraft& unit : draft.units) {
        // A factory may have unloaded its level.
        if (world.units[unit.index].is_removed) continue;
        const std::size_t first = scripts.size();
        Unclaimed by_lineage;
        for (const StatementState& saved : unit.unit->statements)
            by_lineage.emplace(saved.lineage, &saved);
        std::size_t meanings = 0;
        for (std::size_t number = 0; number < unit.expansion().scripts.size(); ++number) {
            const auto [script, instance] = unit.expansion().scripts[number];
            const CompiledScript& compiled = **script;
            const std::size_t first_meaning =
                std::exchange(meanings, meanings + compiled.link_tokens.size());
            if (instance != Expansion::top && unit.members[instance].component == 0) continue;
            const auto keys = statement_keys(compiled, unit.expansion().scope_of(instance));
            scripts.push_back({&unit,
                               number,
                               first_meaning,
                               compiled.program.get(),
                               keys,
                               {keys.size(), nullptr}});
            claim(scripts.back(), lineages(*compiled.program, keys), by_lineage);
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

void report_new(const ScriptDraft& draft, NodeRef script, Report& report) {
    std::set<std::size_t> replacing;
    for (const Takeover& takeover : draft.takeovers)
        replacing.insert(draft.program->statement_of(takeover.node));
    for (std::size_t at = 0; at < draft.formers.size(); ++at) {
        if (draft.formers[at] != nullptr || replacing.contains(at)) continue;
        const std::uint32_t last = script.program->nodes_of(at).second - 1;
        report.add(code::new_since_save, script.at(last).where(),
                   "this is not in the save, and starts up");
    }
}

/// A restore tells of each statement that nothing replaces. A designer who cuts one hears of it
/// only if it had something to remember.
void report_left(const Unclaimed& left, std::span<const ScriptDraft> scripts, Purpose purpose,
                 Report& report) {
    std::map<const StatementState*, std::set<std::size_t>> taken;
    for (const ScriptDraft& script : scripts) {
        for (const Takeover& takeover : script.takeovers)
            taken[takeover.former].insert(takeover.term);
    }
    std::size_t statements = 0;
    std::size_t delays = 0;
    for (const auto& keyed : left) {
        const StatementState& saved = *keyed.second;
        const std::set<std::size_t>& terms = taken[&saved];
        const auto lost_delays = std::ranges::count_if(
            saved.delays, [&](const auto& delay) { return !terms.contains(delay.term); });
        const bool loses_payload =
            std::ranges::any_of(saved.outline.memories, [&](Outline::Memory memory) {
                return !terms.contains(memory.place) && !memory.is_absent_state &&
                       !saved.values[memory.place].is_blank();
            });
        delays += lost_delays;
        statements +=
            lost_delays != 0 || loses_payload || (purpose == Purpose::restore && terms.empty()) ? 1
                                                                                                : 0;
    }
    if (statements == 0) return;
    report.add(code::lost_from_save, {},
               fmt::format("{} {} {} that the level no longer has{}", holder_of_image(purpose),
                           grouped(statements),
                           statements == 1 ? "pipe or variable" : "pipes or variables",
                           delays == 0 ? ""
                                       : fmt::format(", with {} pending delay{}", grouped(delays),
                                                     delays == 1 ? "" : "s")));
}

/// In their former order, which decides among those that are due together.
void schedule(const SaveParts& in, SceneDraft& draft, std::vector<Pending> all) {
    draft.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.saved == nullptr || member.component == 0) return;
        in.runtime.clock.cancel_alarm(member.component);
        if (member.saved->alarm && in.components.type(member.component).alarm)
            all.push_back({*member.saved->alarm, {member.component}});
    });
    in.runtime.clock.put_back(std::move(all));
}

}  // namespace

void transfer_scripts(const SaveParts& in, SceneDraft& draft, Purpose purpose, Resumed resumed,
                      Report& report) {
    Unclaimed left;
    std::vector<ScriptDraft> scripts = match_statements(in.world, draft, left);
    if (!left.empty()) find_takeovers(in.runtime, draft, scripts);
    for (const ScriptDraft& next : scripts) {
        UnitDraft& unit = *next.unit;
        const std::size_t instance = unit.expansion().scripts[next.number].instance;
        // A name that has been made up, and then destroyed, is not to come back.
        const bool may_invent = std::ranges::count(next.formers, nullptr) != 0;
        const ScriptIndex script = unit.builder->add_script(
            next.number, next.first_meaning,
            {unit.index, instance != Expansion::top ? unit.members[instance].component : 0, 0},
            may_invent);
        in.runtime.loader.resume(script, next.formers, next.takeovers, resumed);
        if (purpose == Purpose::restore) report_new(next, in.runtime.scripts.at(script, 0), report);
    }
    report_left(left, scripts, purpose, report);
    if (in.runtime.loader.begin_edits(resumed))
        in.dispatcher.when_settled([&loader = in.runtime.loader] { loader.end_edits(); });
    schedule(in, draft, std::move(resumed.delays));
}

}  // namespace lw::detail
