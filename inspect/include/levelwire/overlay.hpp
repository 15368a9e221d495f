#pragma once

#include <optional>
#include <string>
#include <vector>

#include <levelwire/scene.hpp>

namespace lw {

/// Reads a running scene, for a debug overlay. An overlay changes nothing, and costs nothing
/// between calls. It must not outlive its scene. To see events and deliveries as they happen, use
/// `Scene::on_trace`.
class Overlay {
public:
    struct Channel {
        std::string name;
        std::string type;  ///< The payload's type, as the schema names it.
        bool is_state = false;
        std::optional<std::string> payload = {};  ///< A state's current payload.
    };

    struct Description {
        std::string name;    ///< This is "" if the component has no name.
        std::string type;    ///< The component's tag, which is `instance` for an instance.
        std::string prefab;  ///< The prefab's name, if the component is an instance.
        std::string level;   ///< The path of the level that the component is unloaded with, if any.
        /// If the type accepts channels of any name, the only undeclared ones listed are the
        /// outputs that have been used.
        std::vector<Channel> inputs;
        std::vector<Channel> outputs;
    };

    struct Variable {
        std::string name;
        /// This is `std::nullopt` while the variable is blank, as a pulse is between waves.
        std::optional<std::string> payload;
        Place place;  ///< The place of the variable's expression.
    };

    /// Counts the bytes that the scene uses on the heap, including spare capacity. The engine's
    /// objects and snapshots are not counted.
    struct Memory {
        std::size_t world = 0;    ///< Components, links, values and timers.
        std::size_t texts = 0;    ///< Names and payloads.
        std::size_t scripts = 0;  ///< Compiled scripts.
        std::size_t levels = 0;   ///< Level files and their parsed form, for reloads and rollbacks.
        std::size_t streamed_out = 0;
        std::size_t native_code = 0;  ///< Machine code, which is mapped outside the heap.

        [[nodiscard]] std::size_t total() const {
            return world + texts + scripts + levels + streamed_out + native_code;
        }
    };

    explicit Overlay(const Scene& scene) : scene_(*scene.core_) {}

    /// Returns all components, oldest first. An instance comes before its parts.
    [[nodiscard]] std::vector<Component> components() const;
    /// Describes a component. The result is empty if the component is gone.
    [[nodiscard]] Description describe(Component component) const;
    /// These two return the variables of a level's own scripts, or of an instance's scripts, in the
    /// order written.
    [[nodiscard]] std::vector<Variable> variables(const Level& level) const;
    [[nodiscard]] std::vector<Variable> variables(Component instance) const;
    [[nodiscard]] Memory memory() const;

private:
    const detail::SceneCore& scene_;
};

}  // namespace lw
