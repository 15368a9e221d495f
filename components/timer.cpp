#include <levelwire/stock.hpp>

#include "kit/time.hpp"

namespace lw::stock {
namespace {

/// A pause leaves the alarm alone, and the time that was lost is made up after it has gone off. So
/// a timer need not know when it is due, which keeps `start` cheap, and which no early save says.
struct Pause {
    enum class Phase : std::uint8_t { none, before_alarm, after_alarm };

    kit::Time owed = 0;   ///< How long the timer still has to count after its alarm.
    kit::Time since = 0;  ///< In `before_alarm`, the time from here on is owed too.
    Phase phase = Phase::none;

    [[nodiscard]] kit::Time owed_by_now(const Scene& scene) const {
        return phase == Phase::before_alarm ? kit::within_reach(owed + (kit::now(scene) - since))
                                            : owed;
    }
};

struct Timer {
    Component self;
    double duration;
    bool repeats;
    Pause* pause;
};

/// Any faster, and one tick would take longer than it lasts.
constexpr double shortest_period = 1e-6;

Timer make_timer(const Properties& given) {
    const Timer timer{given.self(), given.get<double>("duration"), given.get<bool>("repeat"),
                      given.data<Pause>().data()};
    if (timer.duration < 0) {
        given.refuse("duration", "it cannot be negative");
    } else if (timer.repeats && timer.duration != 0 && timer.duration < shortest_period) {
        given.refuse("duration",
                     "a timer repeats at most every 0.000001 seconds; 0 means each tick");
    }
    return timer;
}

void count_what_is_owed(Scene& scene, const Timer& timer) {
    scene.set_alarm(timer.self, kit::to_seconds(timer.pause->owed));
    *timer.pause = {};
}

void resume_timer(Scene& scene, const Timer& timer) {
    if (timer.pause->phase == Pause::Phase::after_alarm) return count_what_is_owed(scene, timer);
    *timer.pause = {.owed = timer.pause->owed_by_now(scene)};
}

/// For when the alarm has gone off. False if a pause has put the end off.
bool is_time_up(Scene& scene, const Timer& timer) {
    Pause& pause = *timer.pause;
    if (pause.phase != Pause::Phase::none) {
        pause = {.owed = pause.owed_by_now(scene), .phase = Pause::Phase::after_alarm};
        return false;
    }
    if (pause.owed == 0) return true;
    count_what_is_owed(scene, timer);
    return false;
}

void save_pause(const Scene& scene, const Pause& pause, SavedData& data) {
    if (const kit::Time owed = pause.owed_by_now(scene)) data.put("owed", owed);
    if (pause.phase != Pause::Phase::none) data.put("paused", true);
    if (pause.phase == Pause::Phase::after_alarm) data.put("has_rung", true);
}

Pause restore_pause(const Scene& scene, const SavedData& data) {
    const kit::Time owed = kit::within_reach(data.get<kit::Time>("owed").value_or(0));
    if (data.get<bool>("paused") != true) return {.owed = owed};
    if (data.get<bool>("has_rung") == true) return {owed, 0, Pause::Phase::after_alarm};
    return {owed, kit::now(scene), Pause::Phase::before_alarm};
}

}  // namespace

void define_timer(Scene& scene) {
    auto type = scene.define<Timer>("timer", make_timer)
                    .plain()
                    .replayable()
                    .describe("Counts down scene time.");
    const auto running =
        type.state<bool>("running", false, "Whether it is under way, even if it is paused.");
    const auto done = type.event("done", "The time is up.");

    const auto start = [&scene, running](const Timer& timer) {
        *timer.pause = {};
        scene.set_alarm(timer.self, timer.duration);
        scene.emit(timer.self, running, true);
    };
    const auto stop = [&scene, running](const Timer& timer) {
        *timer.pause = {};
        scene.cancel_alarm(timer.self);
        scene.emit(timer.self, running, false);
    };
    const auto pause = [&scene, running](const Timer& timer) {
        if (timer.pause->phase != Pause::Phase::none || scene.state(timer.self, running) != true)
            return;
        *timer.pause = {timer.pause->owed, kit::now(scene), Pause::Phase::before_alarm};
    };
    type.property<double>("duration", 1, "Seconds from `start` to `done`.")
        .property<bool>("repeat", false, "Whether it starts again by itself.")
        .input("start", start, "Starts counting, from the beginning if it already is.")
        .input("stop", stop, "Stops counting, with no `done`.")
        .input("pause", pause, "Holds it, with the time that it has left.")
        .input(
            "resume", [&scene](const Timer& timer) { resume_timer(scene, timer); },
            "Goes on after `pause`.")
        .on_alarm([&scene, start, stop, done](const Timer& timer) {
            if (!is_time_up(scene, timer)) return;
            scene.emit_together([&] {
                timer.repeats ? start(timer) : stop(timer);
                scene.emit(timer.self, done);
            });
        })
        .on_save([&scene](const Timer& timer, SavedData& data) {
            save_pause(scene, *timer.pause, data);
        })
        .on_restore([&scene](const Timer& timer, const SavedData& data) {
            *timer.pause = restore_pause(scene, data);
        });
}

}  // namespace lw::stock
