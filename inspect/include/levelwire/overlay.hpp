#pragma once

#include <optional>
#include <string>
#include <vector>

#include <levelwire/scene.hpp>

namespace lw {

/// Reads a running scene, for a debug overlay. It changes nothing, and costs nothing between its
/// calls. For events and deliveries as they happen, use `Scene::on_trace`. It must not outlive the
/// scene.
class Overlay {
public:
    struct Channel {
        std::string name;
        std::string type;  ///< Of its payload, as in the schema.
        bool is_state = false;
        std::optional<std::string> payload = {};  ///< What a state holds.
    };

    struct Description {
        std::string name;    ///< "" if it has none.
        std::string type;    ///< Its tag, which is `instance` for an instance.
        std::string prefab;  ///< Of an instance.
        std::string level;   ///< The path of the level that it is unloaded with, if there is one.
        /// Where a type takes channels of any name, these have only the outputs that have been
        /// used.
        std::vector<Channel> inputs;
        std::vector<Channel> outputs;
    };

    struct Variable {
        std::string name;
        std::optional<std::string>
            payload;  ///< Nothing while it is blank, as a pulse is between waves.
        Place place;  ///< Of its expression.
    };

    /// Bytes of the heap, with the room that is kept for later. They leave out the engine's
    /// objects, and snapshots.
    struct Memory {
        std::size_t world = 0;    ///< Components, links, values and timers.
        std::size_t texts = 0;    ///< Names and payloads.
        std::size_t scripts = 0;  ///< Compiled.
        std::size_t levels = 0;   ///< Their files and plans, which reloads and rollbacks need.
        std::size_t streamed_out = 0;
        std::size_t native_code = 0;  ///< It is mapped from the system, and not on the heap.

        [[nodiscard]] std::size_t total() const {
            return world + texts + scripts + levels + streamed_out + native_code;
        }
    };

    explicit Overlay(const Scene& scene) : scene_(*scene.core_) {}

    /// All of them, oldest first, and each instance before its parts.
    [[nodiscard]] std::vector<Component> components() const;
    /// It is empty if the component is gone.
    [[nodiscard]] Description describe(Component component) const;
    /// Those of the level's own scripts, or of an instance's, in the order written.
    [[nodiscard]] std::vector<Variable> variables(const Level& level) const;
    [[nodiscard]] std::vector<Variable> variables(Component instance) const;
    [[nodiscard]] Memory memory() const;

private:
    const detail::SceneCore& scene_;
};

}  // namespace lw
