#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "clock.hpp"
#include "runaway_guard.hpp"
#include "sender.hpp"
#include "wave.hpp"

namespace lw::detail {

class StepReader;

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
        output.last.overwrite(payload);
        if (!is_busy_) return run_plain(output, payload);
        if (!queue_.is_open_for_express() || !guard_.admit_at_once()) [[unlikely]]
            return queue_plain(output, payload);
        queue_.put_express(output, payload);
    }

    /// Queues all that `emissions` emits as one wave. It must not throw.
    void emit_together(const auto& emissions) {
        run([&] {
            const bool is_nested = std::exchange(is_gathering_, true);
            queue_.close_for_express();
            emissions();
            if (!is_nested) queue_gathered();
        });
    }

    void send(const Binding& binding, Tagged payload);

    /// `at_start` may call `emit_and_drain`.
    void tick(Nanoseconds duration, const auto& at_start) {
        run([&] {
            clock_.begin_tick(duration);
            at_start();
            play_due();
        });
    }
    /// As if from outside, but as a part of the tick.
    void emit_and_drain(Output& output, Tagged payload);

    /// Queues a start-up. Call it, and `add_script`, inside `run`.
    LevelId begin_level();
    /// `names` gives the ID for a name, or blank.
    void add_script(LevelId level, std::shared_ptr<const CompiledScript> compiled,
                    const std::function<Value(std::string_view)>& names);

    /// Its scripts stop at once, and are freed when the outside call ends. Call it inside `run`.
    void remove_level(LevelId level);

    /// Lets go of a destroyed component. Call it from `tidy`, when its emissions have arrived.
    void forget(Endpoint& endpoint);

    /// For each component, once an observer has been added.
    void discard_lists(Endpoint& endpoint);

    /// Makes `action` an outside call, or part of the one that is going on.
    template <class Action>
    void run(Action action) {
        if (is_busy_) return action();
        const Busy busy(is_busy_);
        action();
        if (is_unsettled()) settle();
    }

    /// From now on calls only queue, and nothing is played.
    void stop() { is_busy_ = true; }

    void ask_for_tidying() { wants_tidying_ = true; }

    Courier& courier() { return wave_.courier(); }
    [[nodiscard]] bool is_busy() const { return is_busy_; }
    Clock& clock() { return clock_; }

private:
    class Busy {
    public:
        explicit Busy(bool& flag) : flag_(flag) { flag_ = true; }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { flag_ = false; }

    private:
        bool& flag_;
    };

    LEVELWIRE_NEVER_INLINE void run_plain(Output& output, Tagged payload) {
        const Busy busy(is_busy_);
        wave_.run_list(output, payload);
        if (!queue_.empty()) [[unlikely]]
            settle();
        if (wants_tidying_) [[unlikely]]
            settle();
    }

    void emit_carefully(Output& output, Tagged payload);
    void queue_plain(Output& output, Tagged payload);
    void queue(Output& output, Tagged owned);
    std::optional<Value> take_news(Output& output, Tagged payload);
    bool fits(Output& output, Tagged payload);
    bool enqueue(Turn::Kind kind, Output& output, Value payload);
    void schedule(NodeRef delay, const Value& payload, double seconds);

    [[nodiscard]] bool is_unsettled() const { return !queue_.empty() || wants_tidying_; }
    void queue_gathered();
    void play_due();
    void settle();
    void drain();
    void run_express();
    void take_turn(Turn turn);
    void run_emission(Output& output, Tagged payload);
    void run_joint_emission(Turn first);
    void run_delayed(const Delayed& delayed);

    // In start_up.cpp.
    void free_removed_levels();
    void start_up(LevelId level);
    void run_start_step(NodeRef node, const StartStep& step, StepReader& reader);

    Directory& directory_;
    TextPool& texts_;
    const Limits& limits_;
    Report& report_;
    std::function<void(std::size_t round)> tidy_;
    bool is_busy_ = false;
    bool wants_tidying_ = false;
    bool wants_smaller_queue_ = false;
    bool is_gathering_ = false;
    std::vector<std::pair<Output*, Value>> gathered_;  ///< For a wave that is yet to be queued.
    std::vector<std::pair<Output*, Value>> joined_;    ///< Of the wave that is running.

    std::map<LevelId, std::vector<std::unique_ptr<Script>>> levels_;
    std::vector<decltype(levels_)::node_type> removed_levels_;
    LevelId last_level_ = 0;
    std::uint64_t scripts_loaded_ = 0;

    Wave wave_;
    Sender sender_;
    Queue queue_;
    Clock clock_;
    RunawayGuard guard_;
    InstructionLists lists_;
    Linker linker_;
};

}  // namespace lw::detail
