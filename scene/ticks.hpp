#pragma once

#include <array>
#include <string_view>

#include "faults.hpp"
#include "mailbox.hpp"
#include "run/runtime.hpp"
#include "scene_observer.hpp"
#include "tasks.hpp"

namespace lw::detail {

/// Runs the tasks of a tick, of which two are the scene's own: posted events, and timers.
class Ticks {
public:
    Ticks(Runtime& runtime, Mailbox& mailbox, const Faults& faults, SceneObservers& observers);

    Signal<Payload> checkpoints;

    /// `seconds` is the length before rounding, which tasks get, so that a fixed step stays fixed.
    void tick(Nanoseconds duration, double seconds);
    void tick(double seconds) { tick(runtime_.clock.round_tick(seconds), seconds); }

    [[nodiscard]] bool is_ticking() const { return is_ticking_; }
    /// Whether a handler or a task is running.
    [[nodiscard]] bool is_playing() const { return runtime_.dispatcher.is_busy() || is_ticking_; }
    /// Reports it if not, since the scene cannot be `done`, as in "saved".
    bool is_at_rest(std::string_view done);

    Connection add_task(std::string_view name, TaskOrder order, Callback<void(double seconds)> run);
    [[nodiscard]] bool has_engine_tasks() const { return tasks_.count() > own_tasks_.size(); }

private:
    /// One outside call, in which each emission is played as if it were one of its own.
    void play_batch(const auto& emissions);
    void play_posted();
    void run_tasks(Nanoseconds duration, double seconds);

    Runtime& runtime_;
    Mailbox& mailbox_;
    const Faults& faults_;
    SceneObservers& observers_;
    Tasks tasks_;
    std::array<Connection, 2> own_tasks_;
    bool is_ticking_ = false;
};

/// Reports it if the handle's component is there, and so is of another type than the output.
void report_if_foreign_output(const Components& components, const Faults& faults,
                              SlotHandle handle);

}  // namespace lw::detail
