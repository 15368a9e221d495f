#include "workloads.hpp"

#include <atomic>
#include <memory>
#include <thread>

#include "layouts.hpp"
#include "mixed_storm.hpp"
#include "states.hpp"

namespace lw::bench {
namespace {

constexpr std::uint32_t pipes = 1'000;
constexpr std::size_t many_events = 1 << 16;

/// `count` of the components, at random, each with a number.
auto random_numbers(const std::vector<Component>& components, std::size_t count) {
    Dice dice;
    std::vector<std::pair<Component, double>> events;
    while (events.size() < count) {
        const Component from = dice.pick(components);
        events.emplace_back(from, dice.below(256));
    }
    return events;
}

/// Each event moves both a pipe's target and a link to a state, whose catch-up then delivers.
Workload rebind() {
    const auto rig = std::make_shared<Rig>(
        Layout{{{"turret", "Turret", pipes}, {"player", "P", pipes}},
               repeat(pipes, "foe{0} = @Turret{0}.aim; foe{0}::damage <- 10 - foe{0}.armor")});
    const std::vector<Component> turrets = rig->row("Turret");
    const std::vector<Component> players = rig->row("P");
    Dice dice;
    States aims(pipes);
    std::vector<std::pair<Component, Component>> events;
    while (events.size() < many_events) {
        const std::uint32_t n = dice.below(pipes);
        events.emplace_back(turrets[n], players[aims.change(n, pipes, dice)]);
    }
    aims.for_each_changed([&](std::uint32_t n) { events.emplace_back(turrets[n], players[0]); });
    const auto pass = [rig, events] {
        for (const auto& [turret, foe] : events) rig->scene.emit(turret, rig->aim, foe);
        rig->check();
    };
    return {pass, events.size(), events.size()};
}

/// An event is one wave of three channels.
Workload joint() {
    const auto rig = std::make_shared<Rig>(Layout{
        {{"sensor", "S", pipes}, {"target", "Meter", pipes}},
        repeat(pipes,
               "@Meter{0}::damage <- @S{0}.red * 0.3 + @S{0}.green * 0.6 + @S{0}.blue * 0.1")});
    const auto pass = [rig, events = random_numbers(rig->row("S"), many_events)] {
        for (const auto& event : events) {
            rig->scene.emit_together([&] {
                rig->scene.emit(event.first, rig->red, event.second);
                rig->scene.emit(event.first, rig->green, event.second + 1);
                rig->scene.emit(event.first, rig->blue, event.second + 2);
            });
        }
        rig->check();
    };
    return {pass, many_events, many_events};
}

/// 1,000 events in each tick of 10 ms wait for a second on average, so 100,000 are pending. A pass
/// outlasts the longest delay, so the first one reaches that steady state.
Workload delays() {
    constexpr std::size_t events_a_tick = 1'000;
    constexpr std::size_t count = 200 * events_a_tick;
    const auto rig = std::make_shared<Rig>(
        Layout{{{"source", "S", pipes}, {"target", "Mine", pipes}},
               repeat(pipes, "@Mine{0}::damage <- delay(@S{0}.out, 0.5 + {0} / 1000)")});
    const auto pass = [rig, events = random_numbers(rig->row("S"), count)] {
        std::size_t played = 0;
        for (const auto& [source, number] : events) {
            rig->scene.emit(source, rig->out, number);
            if (++played % events_a_tick == 0) rig->scene.tick(0.01);
        }
        rig->check();
    };
    return {pass, count, count};
}

/// An event changes one of 1,000 sources, and so is 10,000 deliveries.
Workload hub() {
    constexpr std::uint32_t readers = 10'000;
    const auto rig = std::make_shared<Rig>(hub_layout(readers));
    const std::vector<Component> suns = rig->row("Sun");
    const auto pass = [rig, suns, angle = 0.0]() mutable {
        ++angle;
        for (const Component sun : suns) rig->scene.emit(sun, rig->angle, angle);
        rig->check();
    };
    return {pass, suns.size(), suns.size() * readers};
}

Workload mixed() {
    constexpr std::size_t frames = 10;
    constexpr std::size_t events = frames * MixedStorm::events_a_frame;
    const auto pass = [storm = std::make_shared<MixedStorm>()] {
        for (std::size_t frame = 0; frame < frames; ++frame) storm->play_frame();
    };
    return {pass, events, events};
}

/// One thread posts as fast as it can, while the scene's own ticks without a pause.
Workload post() {
    const auto rig =
        std::make_shared<Rig>(Layout{{{"source", "S", pipes}, {"target", "Boss", pipes}},
                                     repeat(pipes, "@Boss{0}::damage <- @S{0}.out * 1.5")});
    const auto pass = [rig, events = random_numbers(rig->row("S"), 4 * many_events)] {
        std::atomic<bool> all_posted = false;
        std::thread poster([&] {
            for (const auto& [source, number] : events) rig->scene.post(source, rig->out, number);
            all_posted = true;
        });
        while (!all_posted) rig->scene.tick(0);
        poster.join();
        rig->scene.tick(0);
        rig->check();
    };
    return {pass, 4 * many_events, 4 * many_events};
}

/// An event spawns an instance of two parts and four pipes, uses it once, and destroys the oldest
/// of the 1,000 that are alive.
Workload spawn() {
    const auto rig = std::make_shared<Rig>(Layout{{{"target", "Bell", 1}}, {}});
    rig->scene.load(rig->scene.read("cell.prefab.xml", R"(<prefab name="Cell">
        <param name="LIMIT" value="3"/> <param name="ALARM" type="component"/>
        <input name="call"/> <output name="full"/> <target name="Door"/> <memory name="Calls" value="0"/>
        <script>
          @Calls::add <- $THIS$.call          @Door::open <- @Calls.value &lt; $LIMIT$
          $ALARM$::on <- @Calls.value > 0     $THIS$::full <- rise(@Calls.value >= $LIMIT$)
        </script></prefab>)"));
    constexpr std::size_t rounds = 10'000;
    const auto pass = [rig, cell = rig->scene.find_prefab("Cell"),
                       alive = std::vector<Component>(pipes)]() mutable {
        const PropertyValues arguments{{"LIMIT", "5"}, {"ALARM", "Bell0"}};
        for (std::size_t round = 0; round < rounds; ++round) {
            Component& oldest = alive[round % alive.size()];
            rig->scene.destroy(oldest);
            oldest = rig->scene.spawn(cell, {}, arguments);
            rig->scene.send(oldest, "call", 1);
        }
        rig->check();
    };
    return {pass, rounds, 4 * rounds};
}

}  // namespace

std::vector<NamedWorkload> workloads() {
    return {{"rebind", rebind}, {"joint", joint}, {"delays", delays},  {"hub", hub},
            {"mixed", mixed},   {"spawn", spawn}, {"post", post, true}};
}

}  // namespace lw::bench
