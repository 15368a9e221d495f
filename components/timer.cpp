#include <levelwire/stock.hpp>

namespace lw::stock {
namespace {

struct Timer {
    Component self;
    double duration;
    bool repeats;
};

/// Any faster, and one tick would take longer than it lasts.
constexpr double shortest_period = 1e-6;

Timer make_timer(const Properties& given) {
    const Timer timer{given.self(), given.get<double>("duration"), given.get<bool>("repeat")};
    if (timer.duration < 0) {
        given.refuse("duration", "it cannot be negative");
    } else if (timer.repeats && timer.duration != 0 && timer.duration < shortest_period) {
        given.refuse("duration",
                     "a timer repeats at most every 0.000001 seconds; 0 means each tick");
    }
    return timer;
}

}  // namespace

void define_timer(Scene& scene) {
    auto type = scene.define<Timer>("timer", make_timer)
                    .plain()
                    .replayable()
                    .describe("Counts down scene time.");
    const auto running = type.state<bool>("running", false, "Whether it is counting.");
    const auto done = type.event("done", "The time is up.");

    const auto start = [&scene, running](const Timer& timer) {
        scene.set_alarm(timer.self, timer.duration);
        scene.emit(timer.self, running, true);
    };
    const auto stop = [&scene, running](const Timer& timer) {
        scene.cancel_alarm(timer.self);
        scene.emit(timer.self, running, false);
    };
    type.property<double>("duration", 1, "Seconds from `start` to `done`.")
        .property<bool>("repeat", false, "Whether it starts again by itself.")
        .input("start", start, "Starts counting, from the beginning if it already is.")
        .input("stop", stop, "Stops counting, with no `done`.")
        .on_alarm([&scene, start, stop, done](const Timer& timer) {
            scene.emit_together([&] {
                timer.repeats ? start(timer) : stop(timer);
                scene.emit(timer.self, done);
            });
        });
}

}  // namespace lw::stock
