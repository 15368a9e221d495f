#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/component.hpp>
#include <levelwire/diagnostic.hpp>

namespace lw {

/// Describes one thing that has happened in a scene; see `Scene::on_trace`. Later releases may add
/// kinds.
struct Trace {
    enum class Kind {
        // The scene was restored or reloaded. Every node may then be announced again, with a new
        // ID.
        restore,
        reload,

        // These kinds describe the wiring as it is created.
        component,  ///< A component was created. `detail` is its tag, or an instance's prefab.
        node,       ///< A node is made, before start-up. If it resumes, `payload` is its value.
        link,       ///< A source or a pipe now leads to this channel, or to no component.

        // These kinds start a wave. So does the `value` of a constant or of a `delay`.
        start_up,
        emission,
        catch_up,
        alarm,

        value,  ///< A node emits.
        /// A pipe or a `delay` holds a payload back, or an alarm is set. `detail` says for how
        /// long.
        hold,
        delivery,  ///< An input receives a payload. There is no `node` if it came from a `send`.
        drop,      ///< A payload goes no further. `detail` says why.
        step,      ///< A component describes its own work in `detail`.
        removal,   ///< A component is destroyed, or a node's script is removed from the scene.

        settled,  ///< The outermost call ends.
    };

    /// A node is one part of a script: a constant, a source, an operator or a pipe.
    struct Node {
        enum class Role { constant, source, operation, pipe };

        std::uint64_t id = 0;
        Role role = Role::constant;
        /// An operator's symbol or name. For a constant or a link, this is its text as written.
        std::string sign;
        std::string expression;  ///< The node with its operands, shortened.
        std::string variable;    ///< The variable that names this node, if any.
        /// The IDs of the node's operands. For a computed link, the first two give its component
        /// and its channel. For a pipe, the last gives its payload.
        std::vector<std::uint64_t> inputs;
        Component instance;  ///< The instance whose script contains the node, if any.
    };

    Kind kind = Kind::settled;
    std::uint64_t id = 0;     ///< Later traces have higher IDs.
    std::uint64_t cause = 0;  ///< The `id` of the trace that caused this, or 0 if the engine did.
    std::uint64_t wave = 0;   ///< Later waves have higher numbers.
    double seconds = 0;       ///< The scene time.

    std::optional<Node> node;
    Component component;
    std::string name;  ///< The component's name. The component itself may be gone.
    std::string channel;
    std::optional<std::string> payload;  ///< This is `std::nullopt` if the value is blank.
    std::string detail;
    /// The place of the node or the component, or of the playthrough step that caused this.
    Place place;
};

}  // namespace lw
