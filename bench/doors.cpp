// The doors storm: 1,000 × `@Door::open <- @A.state and @B.state`, and random buttons that flip.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <boost/signals2.hpp>

#include <random>
#include <vector>

#include <levelwire/scene.hpp>

#include "sink.hpp"

namespace lw::bench {
namespace {

constexpr std::uint32_t doors = 1000;
constexpr std::uint32_t buttons = 2 * doors;

struct Press {
    std::uint32_t button;
    bool down;
};

/// Every press changes its button, also when the list starts over, so each is one delivery.
std::vector<Press> random_presses() {
    std::mt19937 random(1);  // The same storm on every run.
    std::vector<bool> is_down(buttons);
    std::vector<Press> presses;
    for (int i = 0; i < 1 << 16; ++i) {
        const auto button = static_cast<std::uint32_t>(random() % buttons);
        is_down[button].flip();
        presses.push_back({button, is_down[button]});
    }
    for (std::uint32_t button = 0; button < buttons; ++button) {
        if (is_down[button]) presses.push_back({button, false});
    }
    return presses;
}

void storm(benchmark::State& state, const Sink& sink, auto press) {
    const std::vector<Press> presses = random_presses();
    const std::uint64_t before = sink.deliveries();
    while (state.KeepRunningBatch(static_cast<std::int64_t>(presses.size()))) {
        for (const Press next : presses) press(next);
    }
    if (sink.deliveries() - before != static_cast<std::uint64_t>(state.iterations())) {
        state.SkipWithError("a press was not delivered exactly once");
    }
}

void with_levelwire(benchmark::State& state) {
    Sink sink;
    Scene scene;
    const auto pushed = scene.define("button").state<bool>("state", false);
    scene
        .define<std::uint32_t>(
            "door", [](const Properties& given) { return given.get<std::uint32_t>("n"); })
        .input("open", [&](std::uint32_t door, bool open) { sink.truth(door, open); });

    std::string level = "<level>";
    std::string script;
    for (std::uint32_t n = 0; n < doors; ++n) {
        level +=
            fmt::format("<door name='Door{0}' n='{0}'/><button name='B{1}'/><button name='B{2}'/>",
                        n, 2 * n, 2 * n + 1);
        script += fmt::format("@Door{}::open <- @B{}.state and @B{}.state\n", n, 2 * n, 2 * n + 1);
    }
    scene.load(scene.read("doors.level.xml", level + "<script>" + script + "</script></level>"));
    std::vector<Component> handles;
    for (std::uint32_t n = 0; n < buttons; ++n)
        handles.push_back(scene.find(fmt::format("B{}", n)));

    storm(state, sink, [&](Press press) { scene.emit(handles[press.button], pushed, press.down); });
}

void with_signals2(benchmark::State& state) {
    // As a careful engine would: no locking, and the gate's inputs side by side.
    namespace signals2 = boost::signals2;
    using Signal =
        signals2::signal_type<void(bool),
                              signals2::keywords::mutex_type<signals2::dummy_mutex>>::type;
    Sink sink;
    std::vector<Signal> signals(buttons);
    std::vector<std::uint8_t> is_down(buttons);
    for (std::uint32_t button = 0; button < buttons; ++button) {
        signals[button].connect([&, button](bool down) {
            is_down[button] = down ? 1 : 0;
            sink.truth(button / 2, down && is_down[button ^ 1] != 0);
        });
    }
    storm(state, sink, [&](Press press) { signals[press.button](press.down); });
}

BENCHMARK(with_levelwire)->Name("doors/levelwire");
BENCHMARK(with_signals2)->Name("doors/signals2");

}  // namespace
}  // namespace lw::bench
