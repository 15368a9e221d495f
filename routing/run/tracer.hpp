#pragma once

#include <functional>
#include <map>
#include <vector>

#include "observer.hpp"

namespace lw::detail {

/// The `detail` of a hold that has no duration.
constexpr std::string_view until_next_tick = "until the next tick";
/// That of an alarm which a component sets, as a tick starts, for the end of that tick.
constexpr std::string_view until_tick_end = "until the tick ends";

/// Numbers all that happens, and knows what caused it. While it is on, every node is updated
/// by its rule. Call the rest of it only then.
class Tracer {
public:
    Tracer(const Scripts& scripts, const Clock& clock, std::uint64_t& current_cause,
           const Where& outside_place, std::function<void()> ask_for_tidying)
        : cause(current_cause),
          scripts_(scripts),
          components_(scripts.components()),
          clock_(clock),
          outside_place_(outside_place),
          ask_for_tidying_(std::move(ask_for_tidying)) {}

    [[nodiscard]] bool is_on() const { return !observers_.empty(); }
    void add(Observer& observer) { observers_.push_back(&observer); }
    void remove(Observer& observer);

    /// The event that whatever happens now follows from.
    std::uint64_t& cause;

    std::uint64_t note(Event event);

    // Each of these is the cause of what follows.
    void begin_start_up() { cause = note({Trace::Kind::start_up, cause}); }
    void begin_wave(Trace::Kind kind, OutputIndex output, Value payload);
    /// `pipe` is none for a `send` or an alarm.
    void deliver(const Binding& binding, Value payload, CellIndex pipe_cell);

    void declare(ScriptIndex script);
    /// For a script that a rollback has brought back as it was.
    void declare_with_links(ScriptIndex script);
    void note_script_removal(ScriptIndex script);
    void note_removal(ComponentIndex component);
    void link(NodeRef node, ComponentIndex component, Symbol channel);

    void seed(NodeRef node);
    void update(NodeRef node, InputSet emitted, bool emits);
    /// The pipe's payload has been updated.
    void carry(NodeRef pipe, Value payload);
    /// The pipe is bound, and carries what it has held.
    void release(CellIndex pipe);
    std::uint64_t schedule(NodeRef delay, Value payload, Nanoseconds duration);
    std::uint64_t set_alarm(ComponentIndex component, Nanoseconds duration);

    void drop(NodeRef node, Value payload, std::string_view reason);
    void drop(OutputIndex output, Value payload, std::string_view reason);
    void refuse(const Binding& binding, Value payload, std::string reason);

    void end_wave();
    void end_call();

private:
    /// The pending alarm of a component that works in each tick.
    struct Tick {
        std::uint64_t hold;
        std::uint64_t cause;  ///< Of the hold.
    };

    [[nodiscard]] std::uint64_t cause_of(NodeRef node) const;
    void note_nodes(Trace::Kind kind, ScriptIndex script);
    std::uint64_t hold_for_tick(ComponentIndex component, std::string_view until,
                                std::uint64_t why);
    void note_reaction(std::uint64_t delivery);
    void forget_alarms();
    Event at_node(Trace::Kind kind, NodeRef node, Value payload, std::string detail = {});

    const Scripts& scripts_;
    const Components& components_;
    const Clock& clock_;
    const Where& outside_place_;
    std::function<void()> ask_for_tidying_;
    std::vector<Observer*> observers_;
    std::uint64_t last_id_ = 0;
    std::uint64_t wave_ = 1;
    bool has_news_ = false;
    /// By cell, the events of the nodes that have emitted in this wave, and of pipes that hold.
    std::map<CellIndex, std::uint64_t> emitted_;
    std::map<CellIndex, std::uint64_t> held_;
    std::map<ComponentIndex, Tick> ticks_;
    /// For each component, what has asked for an alarm at each time that is still to come.
    std::map<ComponentIndex, std::map<Nanoseconds, std::uint64_t>> alarm_causes_;
    std::uint64_t last_alarm_ = 0;
    bool is_last_alarm_for_tick_ = false;
    /// By their events, this call's deliveries to the components in `ticks_`.
    std::map<std::uint64_t, ComponentIndex> deliveries_to_ticking_;
};

}  // namespace lw::detail
