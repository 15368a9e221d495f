#pragma once

#include "building/plans.hpp"
#include "building/spawner.hpp"
#include "mailbox.hpp"

namespace lw::detail {

class SceneCore;

/// The parts of a scene that saves and snapshots work with.
struct SaveParts {
    BuildParts& build;
    Plans& plans;
    GroupPatterns& group_patterns;
    Mailbox& mailbox;
    SceneObservers& observers;
    SceneCore& scene;  ///< Only to be handed to hooks.

    Runtime& runtime = build.runtime;
    World& world = runtime.world;
    Components& components = runtime.components;
    Dispatcher& dispatcher = runtime.dispatcher;
};

}  // namespace lw::detail
