#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/component.hpp>
#include <levelwire/diagnostic.hpp>

namespace lw {

/// One thing that has happened in a scene. Later releases may add kinds.
struct Trace {
    enum class Kind {
        // Every node may then be told of again, under a new ID.
        restore,
        reload,

        // The wiring, as it is made.
        component,  ///< `detail` is its tag, or an instance's prefab.
        node,       ///< Before its script starts up. If it resumes, `payload` is its value.
        link,       ///< A source or a pipe now leads to this channel, or to no component.

        // What starts a wave. So does the `value` of a constant, or of a `delay`.
        start_up,
        emission,
        catch_up,
        alarm,

        value,  ///< A node emits.
        hold,  ///< A pipe or a `delay` keeps a payload, or an alarm is set. `detail` says how long.
        delivery,  ///< It has no node if it was sent.
        drop,      ///< A payload goes no further. `detail` says why.
        step,      ///< A component tells of its own work, in `detail`.
        removal,   ///< A component is destroyed, or a node's script is taken out of the scene.

        settled,  ///< The outermost call ends.
    };

    /// A part of a script.
    struct Node {
        enum class Role { constant, source, operation, pipe };

        std::uint64_t id = 0;
        Role role = Role::constant;
        /// An operator's sign or name, or else a constant or a link's two sides as written.
        std::string sign;
        std::string expression;  ///< With its operands, shortened.
        std::string variable;    ///< That names it, if one does.
        /// A computed link's first two are its component and channel. A pipe's last is its payload.
        std::vector<std::uint64_t> inputs;
        Component instance;  ///< Whose script it is in, if any.
    };

    Kind kind = Kind::settled;
    std::uint64_t id = 0;     ///< Higher for later ones.
    std::uint64_t cause = 0;  ///< The `id` of what led to it; 0 if the engine did.
    std::uint64_t wave = 0;   ///< Higher for later ones.
    double seconds = 0;       ///< Scene time.

    std::optional<Node> node;
    Component component;
    std::string name;  ///< Of the component, which may be gone.
    std::string channel;
    std::optional<std::string> payload;  ///< Nothing if it is blank.
    std::string detail;
    Place place;  ///< Of the node or the component, or of the playthrough's step that caused it.
};

}  // namespace lw
