#include "takeovers.hpp"

#include <unordered_map>
#include <unordered_set>

#include "id.hpp"
#include "pairing.hpp"

namespace lw::detail {
namespace {

/// The first two keys tell memories of one kind apart. After those, a statement in which only
/// constants differ is the likeliest successor, and then one with the same target.
Edited edited_memory(const Outline& outline, Outline::Memory memory, std::uint64_t after) {
    const std::uint64_t shape = mix_hash(outline.shape, memory.key);
    return {{mix_hash(memory.expression, mix_hash(outline.head, memory.key)),
             mix_hash(memory.other_constants, shape), shape, mix_hash(outline.head, memory.key),
             memory.key},
            after};
}

/// Of a list of tiers, an edit may tune the conditions or the rewards, and one may get the number
/// that its neighbour had. So what has stayed in more of them comes first.
void order_first_keys(std::span<Edited> olds, std::span<Edited> news) {
    std::unordered_map<std::uint64_t, std::ptrdiff_t> leads;
    for (const std::size_t key : {0, 1}) {
        std::unordered_map<std::uint64_t, std::size_t> free;
        for (const Edited& old : olds) ++free[old.keys.at(key)];
        for (const Edited& edited : news) {
            std::size_t& left = free[edited.keys.at(key)];
            if (left == 0) continue;
            --left;
            leads[edited.keys.back()] += key == 0 ? 1 : -1;
        }
    }
    for (const std::span<Edited> all : {olds, news}) {
        for (Edited& edited : all) {
            if (leads[edited.keys.back()] < 0) std::swap(edited.keys[0], edited.keys[1]);
        }
    }
}

std::vector<Outline> outlines_in(Runtime& runtime, const ScriptDraft& script) {
    const Texts& texts = runtime.texts;
    std::vector<std::uint64_t> names(script.program->links.size());
    for (std::size_t link = 0; link < names.size(); ++link)
        names[link] = name_hash(texts, script.unit->work.meanings[script.first_meaning + link].key);
    const auto [compiled, instance] = script.unit->expansion().scripts[script.number];
    std::vector<Value> constants(script.program->nodes.size());
    for (const StartStep& step : (*compiled)->start_up) {
        if (step.has_channel()) continue;
        constants[step.node] =
            step.link == StartStep::no_link
                ? runtime.programs.literal_of(**compiled, step)
                : runtime.programs.constant_of(
                      script.unit->work.meanings[script.first_meaning + step.link].value,
                      step.kind);
    }
    return outlines_of(
        *script.program, names,
        instance != Expansion::top ? name_hash(texts, script.unit->work.names[instance]) : 0,
        [&](std::uint32_t node) { return texts.hash(constants[node]); });
}

struct Memories {
    std::vector<Edited> keys;
    std::vector<std::pair<ScriptDraft*, Takeover>> owners;
};

Memories new_memories(Runtime& runtime, std::span<ScriptDraft> scripts) {
    Memories found;
    const UnitDraft* unit = nullptr;
    std::uint64_t after = 0;
    for (ScriptDraft& script : scripts) {
        if (std::exchange(unit, script.unit) != script.unit) after = 0;
        const auto outlines = std::ranges::count(script.formers, nullptr) != 0
                                  ? outlines_in(runtime, script)
                                  : std::vector<Outline>();
        for (std::size_t at = 0; at < script.formers.size(); ++at) {
            if (script.formers[at] != nullptr) {
                after = script.keys[at];
                continue;
            }
            for (const Outline::Memory memory : outlines[at].memories) {
                found.keys.push_back(edited_memory(outlines[at], memory, after));
                found.owners.push_back({&script, {memory.place, nullptr, 0}});
            }
        }
    }
    return found;
}

Memories former_memories(const SceneDraft& draft, std::span<const ScriptDraft> scripts) {
    std::unordered_set<const StatementState*> resumed;
    for (const ScriptDraft& script : scripts)
        resumed.insert(script.formers.begin(), script.formers.end());
    Memories found;
    for (const UnitDraft& unit : draft.units) {
        std::uint64_t after = 0;
        for (const StatementState& saved : unit.unit->statements) {
            if (resumed.contains(&saved)) {
                after = saved.key;
                continue;
            }
            for (const Outline::Memory memory : saved.outline.memories) {
                found.keys.push_back(edited_memory(saved.outline, memory, after));
                found.owners.push_back(
                    {nullptr, {0, &saved, memory.place, memory.is_absent_state}});
            }
        }
    }
    return found;
}

}  // namespace

void find_takeovers(Runtime& runtime, const SceneDraft& draft, std::span<ScriptDraft> scripts) {
    Memories olds = former_memories(draft, scripts);
    if (olds.keys.empty()) return;
    Memories news = new_memories(runtime, scripts);
    order_first_keys(olds.keys, news.keys);
    const std::vector<std::size_t> pairs = pair_edited(olds.keys, news.keys);
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        if (pairs[at] == no_counterpart) continue;
        const auto& [script, taker] = news.owners[at];
        const Takeover& given = olds.owners[pairs[at]].second;
        script->takeovers.push_back({taker.node, given.former, given.term, given.is_absent_state});
    }
}

}  // namespace lw::detail
