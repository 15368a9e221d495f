#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "clock.hpp"
#include "loader.hpp"
#include "newcomers.hpp"
#include "port_waves.hpp"
#include "runaway_guard.hpp"
#include "sender.hpp"
#include "wave.hpp"

namespace lw::detail {

/// Keeps a flag true for as long as it lives.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag) { flag_ = true; }
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = false; }

private:
    bool& flag_;
};

/// Runs scripts: takes emissions, gives each its wave in turn, and calls the inputs they reach.
///
/// The outermost call into it returns once all that it caused has settled. Calls that handlers make
/// in the meantime only add to the queue.
class Router {
public:
    /// `tidy` runs when an outside call has settled, if it was asked for.
    /// It may call back in.
    Router(Directory& directory, TextPool& texts, const Limits& limits, Report& report,
           std::function<void(std::size_t round)> tidy);

    /// Inline for a payload that is no text, and is of the kind of the output's last.
    LEVELWIRE_INLINE void emit(Output& output, Tagged payload) {
        if (output.express_kind != payload.kind()) [[unlikely]]
            return emit_carefully(output, payload);
        // In this order, and with a store for events too, nothing branches on the kind of output.
        if (output.last.tagged().bits() == payload.bits() && output.is_state) [[unlikely]]
            return;
        if (is_busy_) [[unlikely]] {
            if (!queue_.allows_successor() || !guard_.admit_at_once()) [[unlikely]]
                return queue_plain(output, payload);
            output.last.overwrite(payload);
            return queue_.put_successor(output, payload);
        }
        output.last.overwrite(payload);
        const Raised busy(is_busy_);
        wave_.run_list(output, payload);
        if (is_unsettled_) [[unlikely]]
            settle();
    }

    /// For the handler of an instance's port: emits from its other side, in one wave with all else
    /// that this wave's pipes deliver to the instance. An input waits until the instance has
    /// started.
    void pass_through_port(Output& port, Direction direction, Tagged payload);

    /// Queues all that `emissions` emits as one wave, or as several if an output repeats. It must
    /// not throw.
    void emit_together(const auto& emissions) {
        run([&] {
            const bool is_nested = std::exchange(is_gathering_, true);
            queue_.forbid_successor();
            if (!is_nested) courier().tell(&Observer::joining, true);
            emissions();
            if (!is_nested) queue_gathered();
        });
    }

    /// States take what `action` tells them, and nobody hears of it. Its events, sends and alarms
    /// are dropped. It must not throw.
    void silently(const auto& action) {
        run([&] {
            const bool was_gathering = std::exchange(is_gathering_, true);
            const bool was_silent = std::exchange(is_silent_, true);
            const auto gathered = std::ssize(gathered_);
            queue_.forbid_successor();
            action();
            gathered_.erase(gathered_.begin() + gathered, gathered_.end());
            is_gathering_ = was_gathering;
            is_silent_ = was_silent;
        });
    }
    /// For `on_restore` hooks, which may also set alarms and have newcomers catch up.
    void silently_but_for_alarms(const auto& action) {
        silently([&] {
            const Raised allowed(allows_alarms_);
            action();
        });
    }
    [[nodiscard]] bool is_silent() const { return is_silent_; }

    void send(const Binding& binding, Tagged payload);
    /// See `Scene::catch_up`.
    void catch_up(Endpoint& newcomer, Endpoint& group);

    /// One outside call, in which `emissions` may call `emit_and_drain` as if each were one.
    void play_batch(const auto& emissions) {
        run([&] {
            emissions();
            guard_.end_call(report_);
        });
    }
    void emit_and_drain(Output& output, Tagged payload);
    /// Plays what comes due in the tick that the clock has begun.
    void play_due();
    /// Changes whenever a long tick gets its budget of emissions anew.
    [[nodiscard]] std::uint64_t renewals() const { return renewals_; }
    /// For an observer that acts when a tick has paused.
    void drain();

    void set_alarm(Endpoint& endpoint, Nanoseconds duration);
    void call_when_settled(Endpoint& endpoint);

    /// Lets go of a destroyed component. Call it from `tidy`, when its emissions have arrived.
    void forget(Endpoint& endpoint);

    /// For each component, once an observer has been added.
    void discard_lists(Endpoint& endpoint);

    /// Makes `action` an outside call, or part of the one that is going on.
    template <class Action>
    void run(Action action) {
        if (is_busy_) return action();
        const Raised busy(is_busy_);
        action();
        if (is_unsettled_) settle();
    }

    /// From now on calls only queue, and nothing is played.
    void stop() { is_busy_ = true; }

    void ask_for_tidying() { wants_tidying_ = is_unsettled_ = true; }

    Courier& courier() { return wave_.courier(); }
    [[nodiscard]] bool is_busy() const { return is_busy_; }
    Clock& clock() { return clock_; }
    Linker& linker() { return linker_; }
    InstructionLists& lists() { return lists_; }
    Loader& loader() { return loader_; }

private:
    /// An emission that its output has accepted, on its way to a wave.
    struct News {
        Output* output;
        Value payload;
        Value former;  ///< What a state had before.
    };

    void emit_carefully(Output& output, Tagged payload);
    void queue_plain(Output& output, Tagged payload);
    void queue(News news);
    std::optional<News> take_news(Output& output, Tagged payload);
    void tell_observers(const News& news);
    bool fits(Output& output, Tagged payload);
    void trace_drop(const Output& output, Tagged payload, std::string_view reason);
    void notify(Output& output, Tagged payload, bool has_subscribers,
                std::span<const Emission> events);
    bool confirm(const Turn& turn);
    /// It takes the payload. `wave` is null for a wave of its own.
    void enqueue(News& news, JointWave* wave);
    void schedule(NodeRef delay, const Value& payload, double seconds);

    void settle();
    void take_turns();
    void call_next_settled(std::size_t calls_so_far);
    void run_successors();
    void take_turn(Turn turn);
    void run_emission(Output& output, Tagged payload);
    void run_delayed(const Delayed& delayed);

    // In joint_waves.cpp.
    void queue_gathered();
    void queue_from_port(Output& port, Tagged payload, bool is_sent);
    void open_ports(LevelId level);
    void run_joint_emission(Turn& first);
    void notify_of_joined();

    TextPool& texts_;
    const Limits& limits_;
    Report& report_;
    std::function<void(std::size_t round)> tidy_;
    bool is_busy_ = false;
    bool is_unsettled_ = false;  ///< Something has been queued, or tidying asked for.
    bool wants_tidying_ = false;
    bool is_gathering_ = false;
    bool is_silent_ = false;
    bool is_sending_ =
        false;  ///< Inside a `send`, unless that only passes on what a pipe delivers.
    bool allows_alarms_ = false;
    std::uint64_t renewals_ = 0;
    std::vector<News> gathered_;  ///< For a wave that is yet to be queued.
    PortWaves port_waves_;

    /// What has reached an input port too early, by the level whose start-up it waits for.
    struct Held {
        Output* port;
        Value payload;
        bool is_sent;
        std::uint64_t wave;
        Cause cause;
        std::uint64_t traced_cause;
    };
    std::map<LevelId, std::vector<Held>> held_;

    // Of the joint wave that is running.
    struct Joined {
        /// It takes the payload.
        explicit Joined(Turn& queued) : turn(std::move(queued)) {}

        Turn turn;
        bool has_subscribers = false;
        std::span<const Emission> events = {};  ///< All of its component's, if it is the first.
    };
    std::vector<Joined> joined_;
    std::vector<Joined*> joined_events_;
    std::vector<Emission> emissions_;

    /// With their traced causes.
    std::deque<std::pair<Endpoint*, std::uint64_t>> waiting_to_settle_;

    Wave wave_;
    Sender sender_;
    Queue queue_;
    Clock clock_;
    RunawayGuard guard_;
    InstructionLists lists_;
    Linker linker_;
    Loader loader_;
    Newcomers newcomers_;
};

}  // namespace lw::detail
