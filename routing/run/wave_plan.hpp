#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "lists.hpp"
#include "scripts.hpp"
#include "threshold_index.hpp"

namespace lw::detail {

/// A run of one running script, with the payload that it is for.
struct PlannedRun {
    std::uint64_t order;  ///< Of its script.
    CellIndex first;
    CellIndex end;
    std::uint32_t code;
    std::uint32_t pipes;
    LinkIndex link;
    Value payload;
};

/// Finds the runs that a wave consists of, where that is more than one short list. Each listener
/// has its runs whoever else listens, so a computed source or a joint wave slows only the pipes
/// that it shares nodes with.
class WavePlan {
public:
    /// The runs of an output that has many, for as long as it has the same named listeners.
    struct Fan {
        std::uint64_t stamp = 0;
        /// Making it costs several waves, and listeners that come and go would have it made for
        /// each.
        std::size_t waves_to_wait = 0;
        std::vector<PlannedRun> runs;
        std::optional<ThresholdIndex> thresholds;
        bool is_plain = false;  ///< Each run has a list, shares no node, and does not fan out.
    };

    // In the `cell` of an output that has no list. It is 0 if no list has been tried.
    static constexpr CellIndex has_no_list = 1;
    static constexpr CellIndex may_have_fan = 2;

    WavePlan(Scripts& scripts, const Programs& programs, Lists& lists)
        : world_(scripts.world()), scripts_(scripts), programs_(programs), lists_(lists) {}

    /// Null if it has none.
    Fan* fan_of(OutputIndex output) {
        const auto found =
            world_.outputs[output].cell == may_have_fan ? fans_.find(output) : fans_.end();
        const bool is_good = found != fans_.end() &&
                             found->second.stamp == world_.output_details[output].stamp &&
                             !found->second.runs.empty();
        return is_good ? &found->second : nullptr;
    }

    /// Those of its runs that the payload concerns, in order.
    LEVELWIRE_INLINE void for_each_chosen(Fan& fan, Value payload, auto visit) const {
        const auto* chosen =
            fan.thresholds ? fan.thresholds->choose(payload, world_.cells.begin(), era_) : nullptr;
        if (chosen == nullptr) return void(std::ranges::for_each(fan.runs, visit));
        for (const std::uint32_t number : *chosen) visit(fan.runs[number]);
    }

    void add(OutputIndex output, Value payload) {
        const OutputDetails& details = world_.output_details[output];
        // One that has a list has one link, and few runs.
        if (world_.outputs[output].code > empty_list) return add_link(details.listeners, payload);
        if ((details.listeners | details.computed_listeners) != 0) add_many(output, payload);
    }
    void add_link(LinkIndex link, Value payload);
    /// In the order written.
    std::span<const PlannedRun> runs() {
        if (!is_sorted_) sort();
        return runs_;
    }
    void clear() {
        runs_.clear();
        is_sorted_ = true;
    }

    /// Which runs of a neck's routine its value concerns, or null for all.
    const std::vector<std::uint32_t>* choose_at_neck(NodeRef neck, const Routine& routine);

    /// For when cells have been set from outside a wave.
    void begin_era() { ++era_; }
    void forget_outputs(ComponentIndex component) {
        if (!fans_.empty()) {
            scripts_.components().for_each_output(component,
                                                  [&](OutputIndex output) { fans_.erase(output); });
        }
    }
    void forget_script(ScriptIndex script);

private:
    struct NeckIndex {
        std::uint64_t stamp = 0;  ///< Of its script.
        std::optional<ThresholdIndex> thresholds;
    };

    void sort();
    void note_order(std::uint64_t order, CellIndex first);

    void add_many(OutputIndex output, Value payload);
    void consider_fan(OutputIndex output, std::span<const PlannedRun> runs);

    World& world_;
    Scripts& scripts_;
    const Programs& programs_;
    Lists& lists_;
    Table<PlannedRun> runs_;
    bool is_sorted_ = true;
    std::uint64_t era_ = 1;
    std::map<OutputIndex, Fan> fans_;
    std::map<CellIndex, NeckIndex> necks_;
};

}  // namespace lw::detail
