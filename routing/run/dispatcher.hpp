#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "groups.hpp"
#include "loader.hpp"
#include "scoped.hpp"
#include "subscriptions.hpp"

namespace lw::detail {

/// Takes emissions, gives each its wave in turn, and calls the inputs that they reach.
///
/// The outermost call into it returns once all that it caused has settled. Calls that handlers make
/// in the meantime only add to the queue.
class Dispatcher {
public:
    /// The other parts of the runtime that it uses.
    struct Parts {
        Scripts& scripts;
        Programs& programs;
        Linker& linker;
        Clock& clock;
        Loader& loader;
        Groups& groups;
        Subscriptions& subscriptions;
        const Limits& limits;
        Report& report;
        /// Runs when an outside call has settled, if it was asked for. It may call back in.
        std::function<void(std::size_t round)> tidy;
        /// Frees the texts that nothing holds. It is called between waves.
        std::function<void()> collect;
        /// Makes an instance's parts and scripts anew, and queues their start-up.
        std::function<void(ComponentIndex)> reset;
    };

    explicit Dispatcher(Parts parts);

    // It owns what each emission goes through, which saves that as many loads.
    [[nodiscard]] Queue& queue() { return queue_; }
    [[nodiscard]] RunawayGuard& guard() { return guard_; }
    [[nodiscard]] Wave& wave() { return wave_; }

    /// Whether an emission would have its wave at once, with no observer.
    [[nodiscard]] bool is_idle() const { return mode_ == 0; }

    /// For an output that lacks the `careful_bit`. Only a state's payload may be a text.
    LEVELWIRE_INLINE void emit_when_idle(OutputIndex index, Output& output, Value payload) {
        // In this order, and with a store for events too, nothing branches on the kind of output.
        if (output.last == payload && output.is_state()) [[unlikely]]
            return;
        if (output.code < empty_list) [[unlikely]]
            return emit_without_list(index, output, payload);
        output.last = payload;
        mode_ = busy;
        try {
            wave_.run_list(output, payload);
            if (queue_.has_news) settle();
        } catch (...) {
            recover();
            throw;
        }
        mode_ &= ~busy;
    }
    /// The same if it is not idle, for a payload that is no text.
    LEVELWIRE_INLINE void emit_when_busy(OutputIndex index, Output& output, Value payload) {
        if (output.is_state() && output.last == payload) return drop_unchanged(index, payload);
        if (mode_ != busy) {
            return mode_ == (busy | gathering) ? gather(index, output, payload)
                                               : emit_carefully(index, payload);
        }
        if (output.is_state() || next_.output != 0 || !queue_.empty() || !guard_.admit_at_once())
            return emit_to_queue(index, output, payload);
        next_ = {payload, index, deliverer().cause.starting};
        queue_.has_news = true;
    }

    void emit(OutputIndex output, Value payload);
    /// It refuses a text that is too long.
    void emit(OutputIndex output, Tagged payload);

    /// A state that has been given a payload behind its listeners' backs, and what they have heard.
    struct Change {
        OutputIndex state;
        Value heard;
    };
    /// Emits those that differ. Those of one component are neighbours, and share a wave.
    void emit_changes(std::span<const Change> changes);
    /// Queues all that `emissions` emits as one wave, or as several if an output repeats.
    void emit_together(const auto& emissions) {
        run([&] {
            if ((mode_ & gathering) != 0) return emissions();
            deliverer().tell(&Observer::joining, true);
            {
                const ScopedBits joint(mode_, gathering);
                emissions();
            }
            queue_gathered();
        });
    }

    /// For the handler of an input that only passes its payload on.
    LEVELWIRE_INLINE void relay(OutputIndex index, Value payload) {
        Output& output = world_.outputs[index];
        if ((output.key & (Output::careful_bit | Output::unplayed_bit)) != 0 ||
            !payload.is_numeric()) [[unlikely]]
            return relay_slowly(index, payload);
        if (take_turn_early(index, output)) return wave_.go_on_with(output, payload);
        return emit_when_busy(index, output, payload);
    }

    /// For the handler of an instance's port: emits from its other side, in one wave with all else
    /// that this wave's pipes deliver to the instance. An input waits until the instance has
    /// started.
    void pass_through_port(Recipient instance, std::uint32_t port, Direction direction,
                           Value payload);

    /// Calls an input at once. One that the component lacks is reported.
    void send(ComponentIndex component, Symbol input, Value payload);
    void send(const Binding& binding, Tagged payload);
    void set_alarm(ComponentIndex component, Nanoseconds duration);
    void cancel_alarm(ComponentIndex component) {
        if (!is_frozen()) in_.clock.cancel_alarm(component);
    }
    void call_when_settled(ComponentIndex component);
    /// Runs `job` once nothing is queued and no component waits for its call, before the outside
    /// call ends.
    void when_settled(std::function<void()> job);
    /// Queues it. The instance's inputs wait from now until it has started up again.
    void reset(ComponentIndex instance);

    /// States take what `action` tells them, and nobody hears of it. Its events, sends and alarms
    /// are dropped.
    void silently(const auto& action) { run_with(silent, action); }
    /// For `on_restore` hooks, which may also set alarms and have newcomers catch up.
    void silently_but_for_work(const auto& action) { run_with(silent | allows_work, action); }
    /// For code that runs while a rollback makes objects: it changes no state either.
    void frozenly(const auto& action) { run_with(silent | frozen, action); }
    [[nodiscard]] bool is_silent() const { return (mode_ & silent) != 0; }
    [[nodiscard]] bool is_frozen() const { return (mode_ & frozen) != 0; }
    [[nodiscard]] bool may_queue_work() const { return (mode_ & (silent | allows_work)) != silent; }

    /// Makes `action` an outside call, or part of the one that is going on.
    template <class Action>
    void run(const Action& action) {
        if (is_busy()) return action();
        mode_ |= busy;
        try {
            action();
            if (queue_.has_news) settle();
        } catch (...) {
            recover();
            throw;
        }
        mode_ &= ~busy;
    }
    [[nodiscard]] bool is_busy() const { return (mode_ & busy) != 0; }

    /// Inside `run`: plays the emission and all that it causes, as if it were an outside call.
    void emit_and_drain(OutputIndex output, Tagged payload);
    /// Inside `run`: plays all that is queued.
    void drain();

    /// From now on calls only queue, and nothing is played.
    void stop() { mode_ |= busy; }
    /// Drops all that is queued, for when the world goes back to before the outside call.
    void abandon();
    void ask_for_tidying() { wants_tidying_ = queue_.has_news = true; }

    void add_observer(Observer& observer);
    void remove_observer(Observer& observer);
    [[nodiscard]] Deliverer& deliverer() { return wave_.deliverer(); }

    /// Marks the payloads that are on their way.
    void mark() const;

private:
    // The bits of `mode_`. With none, an emission has its wave at once; with `busy` alone, it is
    // queued with no more ado.
    static constexpr std::uint8_t busy = 1;
    static constexpr std::uint8_t observed = 2;
    static constexpr std::uint8_t gathering = 4;
    static constexpr std::uint8_t silent = 8;
    static constexpr std::uint8_t allows_work = 16;
    static constexpr std::uint8_t frozen = 32;

    static constexpr std::string_view in_runaway = "it is part of a runaway";

    /// An emission that its output has accepted, on its way to the queue.
    struct Accepted {
        OutputIndex output;
        Value payload;
        Value former;  ///< What a state had before.
    };

    /// What has reached an input port too early. With no payload, it is a reset of the port's
    /// instance.
    struct Held {
        OutputIndex port;
        Value payload;
        bool is_sent;
        std::uint64_t wave;
        Cause cause;
    };

    /// An event that has found the queue empty. It goes before all that is queued, and takes less
    /// than half the work of a turn.
    struct NextEvent {
        Value payload = {};
        OutputIndex output = 0;
        StartUp starting = 0;
    };

    struct PortWave {
        ComponentIndex instance;
        JointWave wave;
    };

    /// An emission of the joint wave that is running.
    struct Joined {
        Emission emission;
        std::uint64_t traced_cause;
        bool is_heard;
    };

    void run_with(std::uint8_t bits, const auto& action) {
        run([&] {
            const ScopedBits scoped(mode_, bits);
            action();
        });
    }

    /// For a relay or a port that is delivered to. If nothing else is left to do, its event's wave
    /// can follow at once, with no way through the queue. The output must lack the `careful_bit`.
    LEVELWIRE_INLINE bool take_turn_early(OutputIndex index, const Output& output) {
        // Some go through the queue all the same, for builds in which a last call is no jump.
        constexpr std::uint64_t most_in_a_row = 32;
        Deliverer& now = deliverer();
        if (mode_ != busy || output.is_state() || output.code < empty_list ||
            !wave_.ends_with_this_delivery() || now.cause.starting != 0 || next_.output != 0 ||
            !queue_.empty() || now.wave % most_in_a_row == 0 || !guard_.admit_at_once())
            return false;
        queue_.has_news = true;
        ++now.wave;
        now.cause.output = index;
        now.cause.pipe = 0;
        return true;
    }
    void emit_to_queue(OutputIndex index, Output& output, Value payload);
    void gather(OutputIndex index, Output& output, Value payload);
    void emit_without_list(OutputIndex index, Output& output, Value payload);
    void relay_slowly(OutputIndex output, Value payload);
    void emit_carefully(OutputIndex output, Value payload);
    void drop_unchanged(OutputIndex output, Value payload);
    /// A state takes the payload. Nothing if there is nothing to emit.
    std::optional<Accepted> accept(OutputIndex output, Value payload);
    bool fits(OutputIndex output, Tagged payload);
    /// `wave` is null for a wave of its own.
    void enqueue(const Accepted& accepted, JointWave* wave);
    LEVELWIRE_INLINE void enqueue_joined(const Accepted& accepted, JointWave& wave) {
        if (accepted.payload.is_text() || queue_.is_full() || !guard_.admit_at_once()) [[unlikely]]
            return enqueue(accepted, &wave);
        queue_.push_joined(accepted.output, world_.outputs[accepted.output], accepted.payload,
                           accepted.former, deliverer().cause, wave);
    }
    void trace_drop(OutputIndex output, Value payload, std::string_view reason);
    void send_kept(const Binding& binding, Value payload);

    // In turns.cpp.
    void settle();
    void recover();
    void take_turns();
    void play_next_event();
    void take_turn(const Turn& queued);
    void play_usual_joint(std::uint32_t number);
    bool confirm(const Turn& turn);
    void call_next_settled(std::size_t calls_so_far);
    void run_next_job();
    void play_start_up(const Turn& turn);
    void play(OutputIndex output, Value payload);
    [[nodiscard]] bool is_heard(OutputIndex output) const {
        return in_.subscriptions.is_heard(output) ||
               (components_.row(components_.owner(output)).groups != 0 &&
                !world_.outputs[output].is_state());
    }
    /// `events` are all that its component has in this wave, if it is the first of them.
    void notify(Emission emission, std::span<const Emission> events, std::uint64_t last_listener);

    // In joint_waves.cpp.
    void queue_gathered();
    void queue_from_port(ComponentIndex instance, OutputIndex port, Value payload, bool is_sent);
    JointWave& port_wave_of(ComponentIndex instance);
    /// False if no start-up makes the instance wait.
    bool hold(ComponentIndex instance, const Held& held);
    void open_ports(StartUp start_up);
    void play_joint(const Turn& first);
    void notify_of_joined(std::uint64_t last_listener);

    std::uint8_t mode_ = 0;
    bool wants_tidying_ = false;
    bool is_sending_ =
        false;  ///< Inside a `send`, unless that only passes on what a pipe delivers.
    NextEvent next_;
    World& world_;
    Texts& texts_;
    Components& components_;
    Queue queue_;
    RunawayGuard guard_;
    Wave wave_;
    Parts in_;

    Table<Accepted> gathered_;  ///< For a wave that is yet to be queued.
    /// For each instance whose ports the wave `port_waves_of_` has reached, the wave that passes
    /// all that on.
    Table<PortWave> port_waves_;
    Table<std::uint32_t>
        port_wave_places_;  ///< By instance. One counts only if it leads back to that.
    std::uint64_t port_waves_of_ = 0;
    Table<Joined> joined_;
    std::vector<std::pair<ComponentIndex, std::uint32_t>> joined_events_;
    std::vector<Emission> events_;

    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::multimap<StartUp, Held> held_{&memory_};  ///< By the start-up that each waits for.
    /// With their traced causes. An entry with no component stands for all of `jobs_`.
    std::vector<std::pair<ComponentIndex, std::uint64_t>> waiting_to_settle_;
    std::size_t next_to_settle_ = 0;
    std::list<std::function<void()>> jobs_;
    std::optional<Turn>
        unfinished_;  ///< A start-up that is going on, or that an exception has left.
};

}  // namespace lw::detail
