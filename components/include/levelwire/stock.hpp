#pragma once

#include <functional>
#include <string_view>

#include <levelwire/scene.hpp>

// The components that come with levelwire. A scene has only those that it is given.
// docs/components.md describes them. Machines, rules, dialogues and visual scripts have headers of
// their own. Call each of these once for a scene, before it loads a level that needs the type.
namespace lw::stock {

/// `shouter` hands what its input `shout` receives to `print`, with its own name.
void define_shouter(Scene& scene,
                    std::function<void(std::string_view name, std::string_view text)> print);

/// `relay` emits from `out` what `in` receives.
void define_relay(Scene& scene);

/// `memory` keeps a payload in its state `value`, for the inputs `set`, `add`, `spend`, `append`
/// and `reset`.
void define_memory(Scene& scene);

/// `timer` emits `done` some seconds after `start`, once or again and again.
void define_timer(Scene& scene);

/// `sequence` emits the events of its `steps`, each at its time after `start`.
void define_sequence(Scene& scene);

/// `inventory` has a count of every item, as a state and an input of the item's name.
void define_inventory(Scene& scene);

/// `toll` answers `ask` with `paid` if it could take its `amount`, or else with `refused`.
void define_toll(Scene& scene);

/// `group` stands for many components: it passes inputs on to them, and emits their events.
void define_group(Scene& scene);

/// `dice` answers `roll` with a random `result`, the same on every run with the same seed.
void define_dice(Scene& scene);

/// `entity` has an input and a state for each of its properties.
void define_entity(Scene& scene);

/// `spawner` makes instances of its `prefab` on `spawn`, and emits each from `last_spawned`.
void define_spawner(Scene& scene);

/// `slice` streams the level in its `file` in and out, as its input `present` says.
void define_slice(Scene& scene);

/// `autosave` has `Scene::on_checkpoint` called with what its input `save` receives.
void define_autosave(Scene& scene);

/// The prefabs `Player`, `Door`, `HealthPickup` and nine more, for any level of the scene. Their
/// parts are of the types `entity`, `memory` and `spawner`.
void define_presets(Scene& scene);

}  // namespace lw::stock
