#pragma once

#include <functional>
#include <map>
#include <vector>

#include <levelwire/trace.hpp>

#include "clock.hpp"

namespace lw::detail {

/// A `Trace` before it is spelt out. What it points to lasts until the outside call is tidied.
struct Event {
    Trace::Kind kind;
    std::uint64_t cause = 0;
    NodeRef node = {};
    const Endpoint* endpoint = nullptr;
    std::string channel = {};
    Value payload = {};
    std::string detail = {};
    Where where = {};              ///< If it has no node.
    const Place* place = nullptr;  ///< In a component's own file. It lasts for this call alone.

    std::uint64_t id = 0;
    std::uint64_t wave = 0;
    Nanoseconds time = {};
};

class Witness {
public:
    /// The graph may be in motion, so this must change nothing.
    virtual void see(const Event& event) = 0;
    /// From here engine code may run.
    virtual void after_wave() {}

protected:
    ~Witness() = default;
};

/// The `detail` of a hold that has no duration.
constexpr std::string_view until_next_tick = "until the next tick";
/// That of an alarm which a component sets, as a tick starts, for the end of that tick.
constexpr std::string_view until_tick_end = "until the tick ends";

/// Numbers all that happens, and knows what caused it. While it is on, every wave takes the general
/// path. Call the rest of it only then.
class Tracer {
public:
    Tracer(const Clock& clock, TextPool& texts, const Where& outside_place,
           std::function<void()> ask_for_tidying)
        : clock_(clock),
          texts_(texts),
          outside_place_(outside_place),
          ask_for_tidying_(std::move(ask_for_tidying)) {}

    [[nodiscard]] bool is_on() const { return !witnesses_.empty(); }
    void add(Witness& witness) { witnesses_.push_back(&witness); }
    void remove(Witness& witness);

    /// The event that whatever happens now follows from.
    std::uint64_t cause = 0;

    std::uint64_t note(Event event);

    // Each of these is the cause of what follows.
    void begin_start_up() { cause = note({Trace::Kind::start_up, cause}); }
    void begin_wave(Trace::Kind kind, const Output& output, Tagged payload);
    /// `pipe` is none for a `send` or an alarm.
    void deliver(const Binding& binding, Tagged payload, NodeRef pipe);

    void declare(Script& script);
    void note_removal(Script& script);
    void note_removal(const Endpoint& endpoint);
    void link(NodeRef node, const Endpoint* endpoint, Tagged channel);

    void seed(NodeRef node);
    void update(NodeRef node, InputSet emitted, bool emits);
    /// The pipe's payload has been updated.
    void carry(NodeRef pipe, Tagged payload);
    /// The pipe is bound, and carries what it has held.
    void release(NodeRef pipe);
    std::uint64_t schedule(NodeRef delay, Tagged payload, Nanoseconds duration);
    std::uint64_t set_alarm(const Endpoint& endpoint, Nanoseconds duration);

    void drop(NodeRef node, Tagged payload, std::string_view reason);
    void drop(const Output& output, Tagged payload, std::string_view reason);
    void refuse(const Binding& binding, Tagged payload, std::string reason);

    void end_wave();
    void end_call();

private:
    /// The pending alarm of a component that works in each tick.
    struct Tick {
        std::uint64_t hold;
        std::uint64_t cause;  ///< Of the hold.
    };

    [[nodiscard]] std::uint64_t cause_of(NodeRef node) const;
    void note_nodes(Trace::Kind kind, Script& script);
    std::uint64_t hold_for_tick(const Endpoint& endpoint, std::string_view until,
                                std::uint64_t why);
    void note_reaction(std::uint64_t delivery);
    void forget_alarms();
    Event at_node(Trace::Kind kind, NodeRef node, Tagged payload, std::string detail = {});

    const Clock& clock_;
    TextPool& texts_;
    const Where& outside_place_;
    std::function<void()> ask_for_tidying_;
    std::vector<Witness*> witnesses_;
    std::uint64_t last_id_ = 0;
    std::uint64_t wave_ = 1;
    bool has_news_ = false;
    /// By cell, the events of the nodes that have emitted in this wave, and of pipes that hold.
    std::map<const Value*, std::uint64_t> emitted_;
    std::map<const Value*, std::uint64_t> held_;
    std::map<const Endpoint*, Tick> ticks_;
    /// For each component, what has asked for an alarm at each time that is still to come.
    std::map<const Endpoint*, std::map<Nanoseconds, std::uint64_t>> alarm_causes_;
    std::uint64_t last_alarm_ = 0;
    bool is_last_alarm_for_tick_ = false;
    /// By their events, this call's deliveries to the components in `ticks_`.
    std::map<std::uint64_t, const Endpoint*> deliveries_to_ticking_;
};

}  // namespace lw::detail
