#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/chart.hpp>
#include <levelwire/scene.hpp>

// This header defines the `machine` component, a state machine, which docs/machines.md describes.
namespace lw::stock {

/// A machine passes this to one of your actions for each frame in which the action runs. It is
/// valid until the action returns.
struct ActionFrame {
    Component machine;
    Component owner;
    /// The `values` of the action's node, as payloads. A value inside a JSON object has a name like
    /// `target.field`.
    const std::map<std::string, std::string, std::less<>>& values;
    /// The length of this frame. If the action starts in mid-frame, this is the remaining part.
    double seconds;
    double elapsed;  ///< The seconds since the action was entered, including this frame.
    bool is_first;
    /// The action may keep its own data here. The text starts empty, is kept from frame to frame,
    /// and is included in saves.
    std::string& memory;
    /// When the action finishes, set this to the part of `seconds` that it has used. The next
    /// action begins after that time. The default is 0 in the action's first frame, and all of
    /// `seconds` in later frames.
    mutable double seconds_used = 0;
};

struct MachineAction {
    /// Runs one frame of the action. Return the output pin to finish on, or `std::nullopt` to run
    /// again in the next frame. If this throws, the machine stops.
    std::function<std::optional<std::size_t>(const ActionFrame&)> run;
    std::size_t pins = 1;  ///< The number of output pins.
};

struct MachineOptions {
    /// Your engine's own actions. The key is the `type` that their nodes have in a graph.
    std::map<std::string, MachineAction, std::less<>> actions = {};
};

/// Defines the type `machine`, which moves between states according to its `rules` or to the graph
/// in its `file`. The scene keeps the options.
void define_machine(Scene& scene, MachineOptions options = {});

/// Returns a chart of a machine's file, or `std::nullopt` if the file has errors. Errors and
/// warnings are added to `diagnostics`.
[[nodiscard]] std::optional<Chart> chart_machine(const DataFile& file,
                                                 std::vector<Diagnostic>& diagnostics,
                                                 const MachineOptions& options = {});

}  // namespace lw::stock
