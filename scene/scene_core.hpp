#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "building/plans.hpp"
#include "building/resetter.hpp"
#include "building/spawner.hpp"
#include "saves/kept_level.hpp"
#include "saves/saves.hpp"
#include "ticks.hpp"
#include "types/slice_type.hpp"

namespace lw::detail {

/// What a `Scene` owns. It makes the parts, and hands each the others that it needs. Only the files
/// of the public API see it whole.
class SceneCore {
public:
    explicit SceneCore(Options given);
    SceneCore(const SceneCore&) = delete;
    SceneCore& operator=(const SceneCore&) = delete;
    ~SceneCore() = default;

    const std::uint64_t number;  ///< Unlike its address, no later scene has it.
    const Options options;
    Runtime runtime;
    const Faults faults{runtime.dispatcher, runtime.report};
    SceneObservers observers{runtime.dispatcher};
    Files files{options, runtime.functions};
    DataFiles data_files{files};
    Library library{runtime.world, files};
    Types types;
    GroupPatterns group_patterns{types, runtime.groups, runtime.dispatcher,
                                 [this](std::uint64_t id) { return is_streamed_out(library, id); }};
    Objects objects{types};
    Lifecycle lifecycle{runtime, library, objects, group_patterns, observers};
    Plans plans{runtime.components, library};
    BuildParts build_parts{options, files,   runtime,   types,   data_files,
                           library, objects, lifecycle, spawner, faults};
    Spawner spawner{build_parts, observers};
    Resetter resetter{build_parts, plans};
    Mailbox mailbox;
    Ticks ticks{runtime, mailbox, faults, observers};
    SaveParts save_parts{build_parts, plans, group_patterns, mailbox, observers, *this};
    Snapshots snapshots{save_parts, number};
    Saves saves{save_parts, snapshots, ticks};

    Levels levels{save_parts, [this](const std::string& path) { slices.note_change(path); }};
    Slices slices{save_parts, levels};

    Signal<const Diagnostic&> diagnostics;
    /// See `chosen_side`. It is empty while dice are left to themselves.
    std::function<std::optional<std::uint64_t>(ComponentIndex, std::uint64_t sides)> choose_side;
    /// Made by the first subscriber to traces.
    std::shared_ptr<void> trace_feed;

private:
    void tidy(std::size_t round);
    void collect_texts();
};

}  // namespace lw::detail
