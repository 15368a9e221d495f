#pragma once

#include <functional>
#include <string_view>

#include <levelwire/scene.hpp>

// These functions define the component types that come with levelwire, which docs/components.md
// describes. A scene has none of them by default. Call each function at most once for a scene,
// before you load a level that needs the type. Machines, rules, dialogues and visual scripts have
// their own headers.
namespace lw::stock {

/// A `shouter` calls `print` with its own name and each text that its input `shout` receives.
void define_shouter(Scene& scene,
                    std::function<void(std::string_view name, std::string_view text)> print);

/// A `relay` emits from `out` each payload that `in` receives.
void define_relay(Scene& scene);

/// A `memory` keeps a payload in its state `value`. The inputs `set`, `add`, `spend`, `append` and
/// `reset` change it.
void define_memory(Scene& scene);

/// A `timer` emits `done` some seconds after `start`, either once or repeatedly.
void define_timer(Scene& scene);

/// A `sequence` emits the events listed in its `steps`, each at its own time after `start`.
void define_sequence(Scene& scene);

/// An `inventory` counts items. Each item has a state and an input that are named after it.
void define_inventory(Scene& scene);

/// A `toll` tries to take its `amount` on `ask`. It emits `paid` if it can, and `refused` if not.
void define_toll(Scene& scene);

/// A `group` stands for many components. It passes its inputs on to them, and emits their events.
void define_group(Scene& scene);

/// A `dice` emits a random `result` on `roll`. The same seed gives the same results on every run.
void define_dice(Scene& scene);

/// An `entity` has an input and a state for each of its properties.
void define_entity(Scene& scene);

/// A `spawner` creates an instance of its `prefab` on `spawn`, and emits it from `last_spawned`.
void define_spawner(Scene& scene);

/// A `slice` loads the level in its `file` when its input `present` is true, and streams the level
/// out when it is false.
void define_slice(Scene& scene);

/// An `autosave` asks for a checkpoint when its input `save` receives a payload.
/// `Scene::on_checkpoint` subscribers get that payload as the label.
void define_autosave(Scene& scene);

/// Defines the prefabs `Player`, `Door`, `HealthPickup` and nine more, for all levels of the scene.
/// Their parts need the types `entity`, `memory` and `spawner`.
void define_presets(Scene& scene);

}  // namespace lw::stock
