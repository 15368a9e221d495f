#include "wave_plan.hpp"

#include <algorithm>
#include <utility>

namespace lw::detail {
namespace {

constexpr auto place_of_run = [](const PlannedRun& run) { return std::pair(run.order, run.first); };

}  // namespace

void WavePlan::add_many(OutputIndex output, Value payload) {
    const OutputDetails& details = world_.output_details[output];
    if (Fan* fan = fan_of(output)) {
        for_each_chosen(*fan, payload, [&](PlannedRun run) {
            note_order(run.order, run.first);
            run.payload = payload;
            runs_.push_back(run);
        });
    } else {
        const std::size_t first = runs_.size();
        Links::for_each(world_.links, details.listeners,
                        [&](LinkIndex link) { add_link(link, payload); });
        if (runs_.size() - first >= ThresholdIndex::fewest)
            consider_fan(output, std::span(runs_).subspan(first));
    }
    Links::for_each(world_.links, details.computed_listeners,
                    [&](LinkIndex link) { add_link(link, payload); });
}

void WavePlan::sort() { std::ranges::sort(runs_, {}, place_of_run); }

LEVELWIRE_INLINE void WavePlan::note_order(std::uint64_t order, CellIndex first) {
    if (runs_.empty()) return;
    const PlannedRun& last = runs_.end()[-1];
    if (last.order == order ? last.first > first : last.order > order) is_sorted_ = false;
}

void WavePlan::add_link(LinkIndex link, Value payload) {
    const ScriptRow& script = world_.scripts[world_.links[link].script];
    const Routine& routine = lists_.of_link(programs_[script.program], link - script.links);
    note_order(script.order, script.cells + routine.runs.front().first);
    const std::uint64_t order = script.order;
    const CellIndex cells = script.cells;
    for (const Run& run : routine.runs) {
        runs_.emplace_back() = {
            order, cells + run.first, cells + run.end, run.code, run.pipes, link, payload};
    }
}

void WavePlan::consider_fan(OutputIndex output, std::span<const PlannedRun> runs) {
    constexpr std::size_t waves_after_change = 8;
    const std::uint64_t stamp = world_.output_details[output].stamp;
    const auto [found, is_new] = fans_.try_emplace(output);
    Fan& fan = found->second;
    if (std::exchange(fan.stamp, stamp) != stamp) {
        fan.runs.clear();
        fan.waves_to_wait = is_new ? 0 : waves_after_change;
    }
    if (fan.waves_to_wait != 0) return void(--fan.waves_to_wait);
    world_.outputs[output].cell = may_have_fan;
    if (!fan.runs.empty()) return;

    std::vector<PlannedRun> sorted(runs.begin(), runs.end());
    std::ranges::sort(sorted, {}, place_of_run);
    std::vector<ThresholdIndex::Entry> gates;
    bool is_plain = true;
    Links::for_each(world_.links, world_.output_details[output].listeners, [&](LinkIndex link) {
        const ScriptRow& script = world_.scripts[world_.links[link].script];
        const Routine& routine = lists_.of_link(programs_[script.program], link - script.links);
        is_plain &= routine.is_plain;
        for (const auto& [run, threshold] : routine.thresholds) {
            const auto place = std::ranges::lower_bound(
                sorted, std::pair(script.order, script.cells + routine.runs[run].first), {},
                place_of_run);
            if (const auto gate = ThresholdIndex::Entry::of(threshold, world_, script.cells,
                                                            place - sorted.begin()))
                gates.push_back(*gate);
        }
    });
    fan.thresholds.reset();
    if (gates.size() >= ThresholdIndex::fewest)
        fan.thresholds.emplace(std::move(gates), sorted.size());
    const auto overlaps = [](const PlannedRun& run, const PlannedRun& next) {
        return run.order == next.order && next.first < run.end;
    };
    fan.is_plain = is_plain && std::ranges::adjacent_find(sorted, overlaps) == sorted.end();
    fan.runs = std::move(sorted);
}

const std::vector<std::uint32_t>* WavePlan::choose_at_neck(NodeRef neck, const Routine& routine) {
    if (routine.thresholds.size() < ThresholdIndex::fewest) return nullptr;
    NeckIndex& index = necks_[neck.cell];
    if (index.stamp != neck.row().stamp) {
        std::vector<ThresholdIndex::Entry> gates;
        for (const auto& [run, threshold] : routine.thresholds) {
            if (const auto gate =
                    ThresholdIndex::Entry::of(threshold, world_, neck.row().cells, run))
                gates.push_back(*gate);
        }
        index.thresholds.emplace(std::move(gates), routine.runs.size());
        index.stamp = neck.row().stamp;
    }
    return index.thresholds->choose(neck.value(), world_.cells.begin(), era_);
}

void WavePlan::forget_script(ScriptIndex script) {
    if (necks_.empty()) return;
    const CellIndex first = world_.scripts[script].cells;
    necks_.erase(
        necks_.lower_bound(first),
        necks_.lower_bound(first + static_cast<CellIndex>(scripts_.program(script).nodes.size())));
}

}  // namespace lw::detail
