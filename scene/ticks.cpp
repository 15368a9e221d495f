#include "ticks.hpp"

namespace lw::detail {

void report_if_foreign_output(const Components& components, const Faults& faults,
                              SlotHandle handle) {
    const ComponentIndex component = components.find(handle);
    if (component == 0) return;
    faults.report_misuse(components.spelling(component) + " is given an output that its type " +
                         ticked(components.type(component).type_name) + " did not declare");
}

void Ticks::play_batch(const auto& emissions) {
    runtime_.dispatcher.run([&] {
        emissions();
        runtime_.dispatcher.guard().end_call(runtime_.report,
                                             runtime_.dispatcher.deliverer().outside_place());
    });
}

Ticks::Ticks(Runtime& runtime, Mailbox& mailbox, const Faults& faults, SceneObservers& observers)
    : runtime_(runtime),
      mailbox_(mailbox),
      faults_(faults),
      observers_(observers),
      own_tasks_{tasks_.add(
                     task::posted_events, {}, [this](double) { play_posted(); }, runtime.report),
                 tasks_.add(
                     task::timers, {.after = {task::posted_events}},
                     [this](double) { play_batch([&] { runtime_.due_player.play(); }); },
                     runtime.report)} {}

void Ticks::tick(Nanoseconds duration, double seconds) {
    run_tasks(duration, seconds);
    if (runtime_.world.counters.checkpoint.is_blank()) return;
    // A copy, since a subscriber may do what frees texts.
    const std::string label =
        runtime_.texts.string(std::exchange(runtime_.world.counters.checkpoint, {}));
    checkpoints(Payload(label));
}

void Ticks::run_tasks(Nanoseconds duration, double seconds) {
    const Scoped ticking(is_ticking_, true);
    runtime_.dispatcher.run([&] { tasks_.prepare(runtime_.report); });
    observers_.tell(&SceneObserver::ticking, seconds);
    runtime_.clock.begin_tick(duration);
    tasks_.run(seconds);
    observers_.tell(&SceneObserver::ticked);
}

bool Ticks::is_at_rest(std::string_view done) {
    if (is_playing()) {
        faults_.report_misuse("the scene cannot be " + std::string(done) +
                              " from a handler or a task: do it between ticks");
        return false;
    }
    // A call that has run out of memory may have left something in the queue.
    runtime_.dispatcher.run([] {});
    return true;
}

Connection Ticks::add_task(std::string_view name, TaskOrder order,
                           Callback<void(double seconds)> run) {
    Connection added;
    runtime_.dispatcher.run([&] {
        const auto guarded = [this, what = "the task " + ticked(name), run = std::move(run)](
                                 double seconds) { faults_.guarded(what, [&] { run(seconds); }); };
        added = tasks_.add(name, std::move(order), guarded, runtime_.report);
    });
    return added;
}

void Ticks::play_posted() {
    play_batch([&] {
        mailbox_.take_all([&](SlotHandle handle, OutputKey channel, Tagged payload) {
            const OutputIndex output = runtime_.components.find_output(handle, channel);
            if (output == 0) return report_if_foreign_output(runtime_.components, faults_, handle);
            runtime_.dispatcher.emit_and_drain(output, payload);
        });
    });
}

}  // namespace lw::detail
