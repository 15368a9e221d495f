#pragma once

#include <map>
#include <set>

#include "registry.hpp"
#include "signals.hpp"

namespace lw::detail {

class SceneCore;

/// What has to be done when a name that a property holds comes back, or comes at last.
///
/// The property's handle needs nothing, since the registry looks its name up at each use. But
/// subscriptions and the values of ports were made from the component that had the name before.
class Followers {
public:
    explicit Followers(SceneCore& scene) : scene_(scene) {}

    /// Calls `subscribe` for what the handle means now, and again for each later component of that
    /// name, until the result ends.
    Connection keep_subscribed(Component handle, std::function<Connection(Component)> subscribe);

    /// The instance has a port whose first payload is that handle's ID.
    void add_port(ComponentRecord& instance, const std::string& port, Component handle);

    /// For each new component, once its whole level has been made.
    void note_arrival(const ComponentRecord& record);

    /// A property of `reader` names a component that is not there. It may yet come in this call,
    /// as with `load_together`, so the warning waits. `reader` is none for a level's data.
    void note_missing(Component reader, Component handle, std::string_view written, Where where);
    /// As the outermost call ends.
    void warn_of_missing();

private:
    using Key = std::pair<std::uint32_t, std::uint32_t>;

    struct Waiting {
        Signal<Component> subscriptions;
        std::set<Component> instances;  ///< In the order of their IDs, which a restore keeps.
    };

    struct Missing {
        Component reader;
        Component handle;
        std::string written;
        Diagnostic warning;
    };

    Waiting& waiting_for(Component handle);
    void forget_unused();
    void update_ports(ComponentRecord& instance, const ComponentRecord& newcomer);

    SceneCore& scene_;
    std::map<Key, Waiting> waiting_;
    std::size_t additions_until_sweep_ = 0;
    std::vector<Missing> missing_;
};

}  // namespace lw::detail
