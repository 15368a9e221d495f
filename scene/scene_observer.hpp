#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "level_plan.hpp"
#include "run/dispatcher.hpp"

namespace lw::detail {

/// Also sees what engine code asks of a scene, before it is done.
class SceneObserver : public Observer {
public:
    virtual void loading(const std::string& /*path*/) {}
    virtual void unloading(const std::string& /*path*/) {}
    virtual void streaming_out(const std::string& /*path*/) {}
    virtual void resetting(ComponentIndex /*instance*/) {}
    /// `prefab` is empty unless it is an instance.
    virtual void spawning(const ComponentPlan& /*plan*/, std::string_view /*prefab*/) {}
    virtual void destroying(Component /*component*/) {}
    /// To the file at that path.
    virtual void reloaded(const std::string& /*path*/) {}
    /// By a save or a snapshot, once that is sure to succeed, and before any wave.
    virtual void restored() {}

    virtual void ticking(double /*seconds*/) {}
    virtual void ticked() {}

    /// Before the subscribers hear of it, and before its level starts up.
    virtual void made(ComponentIndex /*newcomer*/) {}
    /// All that it has emitted has arrived.
    virtual void freed(Component /*component*/) {}
    /// An outside call that asked for tidying has ended.
    virtual void settled() {}

protected:
    ~SceneObserver() = default;
};

class SceneObservers {
public:
    explicit SceneObservers(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

    void add(SceneObserver& observer) {
        all_.push_back(&observer);
        dispatcher_.add_observer(observer);
    }

    void remove(SceneObserver& observer) {
        std::erase(all_, &observer);
        dispatcher_.remove_observer(observer);
    }

    [[nodiscard]] bool empty() const { return all_.empty(); }

    /// Calls that member of each.
    void tell(auto member, const auto&... arguments) const {
        for (std::size_t i = 0; i < all_.size();) (all_[i++]->*member)(arguments...);
    }

private:
    Dispatcher& dispatcher_;
    std::vector<SceneObserver*> all_;
};

}  // namespace lw::detail
