#pragma once

#include "clock.hpp"
#include "level_plan.hpp"
#include "observer.hpp"

namespace lw::detail {

/// Also sees what engine code asks of a scene, before it is done.
class SceneObserver : public Observer {
public:
    virtual void loading(const std::string& /*path*/) {}
    virtual void unloading(LevelId /*level*/) {}
    /// `prefab` is empty unless it is an instance.
    virtual void spawning(const ComponentPlan& /*plan*/, std::string_view /*prefab*/) {}
    virtual void destroying(Component /*component*/) {}
    /// To the file at that path.
    virtual void reloaded(const std::string& /*path*/) {}
    /// By a save or a snapshot, before anything hears of it.
    virtual void restored() {}
    virtual void ticking(double /*seconds*/) {}
    virtual void ticked() {}

    /// Before the subscribers hear of it, and before its level starts up.
    virtual void made(Endpoint* /*newcomer*/) {}
    /// An outside call that asked for tidying has ended.
    virtual void settled() {}

protected:
    ~SceneObserver() = default;
};

}  // namespace lw::detail
