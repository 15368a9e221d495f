#pragma once

#include "endpoint.hpp"

namespace lw::detail {

/// Sees what passes between components and scripts. Unlike a tracer, it leaves waves on their
/// lists.
class Observer {
public:
    /// Its wave begins.
    virtual void emitted(const Output& /*output*/, Tagged /*payload*/) {}
    virtual void delivered(const Binding& /*binding*/, Tagged /*payload*/) {}

    // What engine code asks for, as it does so.
    virtual void told(const Output& /*output*/, Tagged /*payload*/) {}
    virtual void sent(const Binding& /*binding*/, Tagged /*payload*/) {}
    virtual void joining(bool /*has_begun*/) {}

    /// Around a handler, or with null around an emission's subscribers.
    virtual void entered(const Binding* /*handler*/) {}
    virtual void left() {}

    /// Inside a tick, whenever all has settled.
    virtual void paused() {}
    /// Null for a delay.
    virtual void came_due(const Endpoint* /*alarm_of*/) {}

protected:
    ~Observer() = default;
};

}  // namespace lw::detail
