#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <levelwire/trace.hpp>

#include "clock.hpp"
#include "scripts.hpp"

namespace lw::detail {

/// One input of one component.
struct Binding {
    ComponentIndex component;
    const InputChannel* input;
    Symbol channel = 0;  ///< None for an alarm.
    CellIndex pipe = 0;  ///< For traces, if a pipe that leads to a group delivers to one member.
};

inline bool is_call_when_settled(const Components& components, const Binding& binding) {
    const auto& settled = components.type(binding.component).settled;
    return settled && binding.input == &*settled;
}

/// A `Trace` before it is spelt out. What it names lasts until the outside call is tidied.
struct Event {
    Trace::Kind kind;
    std::uint64_t cause = 0;
    NodeRef node = {};
    ComponentIndex component = 0;
    std::string_view channel = {};
    Value payload = {};
    std::string detail = {};
    Where where = {};              ///< If it has no node.
    const Place* place = nullptr;  ///< In a component's own file. It lasts for this call alone.
    bool has_returned = false;     ///< The component is back from streaming.
    std::uint64_t id = 0;
    std::uint64_t wave = 0;
    Nanoseconds time = {};
};

/// Sees what passes between components and scripts. It must keep no value, since the scene does not
/// know of that when it frees texts.
class Observer {
public:
    /// Its wave begins.
    virtual void emitted(OutputIndex /*output*/, Value /*payload*/) {}
    virtual void delivered(const Binding& /*binding*/, Value /*payload*/) {}

    // What engine code asks for, as it does so.
    virtual void told(OutputIndex /*output*/, Value /*payload*/) {}
    virtual void sent(const Binding& /*binding*/, Value /*payload*/) {}
    virtual void joining(bool /*has_begun*/) {}

    /// Around a handler, or with null around an emission's subscribers.
    virtual void entered(const Binding* /*handler*/) {}
    virtual void left() {}

    /// Inside a tick, whenever all has settled.
    virtual void paused() {}
    /// 0 for a delay.
    virtual void came_due(ComponentIndex /*alarm_of*/) {}

    /// While an observer wants these two, every node is updated by its rule.
    [[nodiscard]] virtual bool wants_traces() const { return false; }
    /// The graph may be in motion, so this must change nothing.
    virtual void traced(const Event& /*event*/) {}
    /// From here engine code may run.
    virtual void after_wave() {}

protected:
    ~Observer() = default;
};

}  // namespace lw::detail
