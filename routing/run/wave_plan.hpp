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
    WavePlan(Scripts& scripts, Lists& lists)
        : world_(scripts.world()), scripts_(scripts), lists_(lists) {}

    void add(OutputIndex output, Value payload);
    /// In the order written.
    std::span<const PlannedRun> runs();
    void clear() {
        runs_.clear();
        is_sorted_ = true;
    }

    /// Which runs of a neck's routine its value concerns, or null for all.
    const std::vector<std::uint32_t>* choose_at_neck(NodeRef neck, const Routine& routine);

    /// For when cells have been set from outside a wave.
    void begin_era() { ++era_; }
    void forget_outputs(ComponentIndex component) {
        if (!fans_.empty())
            scripts_.components().for_each_output(component,
                                                  [&](OutputIndex output) { fans_.erase(output); });
    }
    void forget_script(ScriptIndex script);

private:
    /// The runs of an output that has many, for as long as it has the same named listeners.
    struct Fan {
        std::uint64_t stamp = 0;
        /// Making it costs several waves, and listeners that come and go would have it made for
        /// each.
        std::size_t waves_to_wait = 0;
        std::vector<PlannedRun> runs;
        std::optional<ThresholdIndex> thresholds;
    };

    struct NeckIndex {
        std::uint64_t stamp = 0;  ///< Of its script.
        std::optional<ThresholdIndex> thresholds;
    };

    void add_link(LinkIndex link, Value payload);
    void note_order(std::uint64_t order, CellIndex first);
    bool add_fan(OutputIndex output, Value payload);
    void consider_fan(OutputIndex output, std::span<const PlannedRun> runs);

    World& world_;
    Scripts& scripts_;
    Lists& lists_;
    Table<PlannedRun> runs_;
    bool is_sorted_ = true;
    std::uint64_t era_ = 1;
    std::map<OutputIndex, Fan> fans_;
    std::map<CellIndex, NeckIndex> necks_;
};

}  // namespace lw::detail
