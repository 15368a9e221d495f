#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/chart.hpp>
#include <levelwire/scene.hpp>

// State machines. docs/machines.md describes them.
namespace lw::stock {

/// One frame of one of the engine's own actions. It lasts until the action returns.
struct ActionFrame {
    Component machine;
    Component owner;
    /// The node's `values` as payloads. Those inside an object have names like `target.field`.
    const std::map<std::string, std::string, std::less<>>& values;
    /// Of this frame, or of what is left of it for an action that is reached in the middle.
    double seconds;
    double elapsed;  ///< Since the action was entered, with this frame.
    bool is_first;
    std::string& memory;  ///< Empty at first, and kept from frame to frame, in saves too.
    /// When the action finishes, the next one begins after this much of `seconds`. Unless you set
    /// it, an action that finishes in its first frame has used none, and any other has used all.
    mutable double seconds_used = 0;
};

struct MachineAction {
    /// Gives the output pin that it has finished on, or nothing to run again in the next frame. If
    /// it throws, the machine stops.
    std::function<std::optional<std::size_t>(const ActionFrame&)> run;
    std::size_t pins = 1;
};

struct MachineOptions {
    /// By the `type` of their nodes.
    std::map<std::string, MachineAction, std::less<>> actions = {};
};

/// `machine` moves from state to state as its `rules` say, or as the graph in its `file` does. The
/// scene keeps the options.
void define_machine(Scene& scene, MachineOptions options = {});

/// Nothing if the file has errors. Those, and warnings, are added to `diagnostics`.
[[nodiscard]] std::optional<Chart> chart_machine(const DataFile& file,
                                                 std::vector<Diagnostic>& diagnostics,
                                                 const MachineOptions& options = {});

}  // namespace lw::stock
