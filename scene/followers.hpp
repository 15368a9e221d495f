#pragma once

#include <map>
#include <set>

#include "registry.hpp"
#include "signals.hpp"

namespace lw::detail {

class SceneCore;

/// What has to be done when a name that a property holds comes back.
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

private:
    using Key = std::pair<std::uint32_t, std::uint32_t>;

    struct Waiting {
        Signal<Component> subscriptions;
        std::set<Component> instances;  ///< In the order of their IDs, which a restore keeps.
    };

    Waiting& waiting_for(Component handle);
    void forget_unused();
    void update_ports(ComponentRecord& instance, const ComponentRecord& newcomer);

    SceneCore& scene_;
    std::map<Key, Waiting> waiting_;
    std::size_t additions_until_sweep_ = 0;
};

}  // namespace lw::detail
