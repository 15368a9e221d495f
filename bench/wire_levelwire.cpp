// The storms in levelwire: script text, and the public API.

#include <memory>

#include "implementations.hpp"
#include "layouts.hpp"

namespace lw::bench {
namespace {

/// An event, with the handle of the component that emits it.
template <class Event>
struct Call {
    Component from;
    Event event;
};

template <class Event>
Pass pass(std::shared_ptr<Rig> rig, std::vector<Event> events, auto emit) {
    return [rig = std::move(rig), events = std::move(events), emit] {
        Rig& played = *rig;
        for (const Event& event : events) emit(played, event);
        played.check();
    };
}

Pass wire(const Doors& storm) {
    const auto rig = std::make_shared<Rig>(doors_layout(storm.doors));
    const std::array sides = {rig->row("A"), rig->row("B")};
    const auto address = [&](Doors::Event event) {
        return Call<bool>{sides[event.button % 2][event.button / 2], event.down};
    };
    return pass(rig, translated(storm.events, address), [](Rig& on, const Call<bool>& call) {
        on.scene.emit(call.from, on.pressed, call.event);
    });
}

Pass wire(const Damage& storm) {
    struct Blow {
        Output<double> output;
        double amount;
    };
    const auto rig = std::make_shared<Rig>(
        Layout{{{"target", "Boss", storm.players}, {"player", "P", storm.players}},
               repeat(storm.players,
                      "@Boss{0}::damage <- ([@P{0}.hit] + @P{0}.boost) * 1.5 - @P{0}.armor")});
    const std::vector<Component> players = rig->row("P");
    const std::array outputs = {rig->hit, rig->boost, rig->armor};
    const auto address = [&](const Damage::Event& event) {
        return Call<Blow>{players[event.player], {outputs[event.channel], event.amount}};
    };
    return pass(rig, translated(storm.events, address), [](Rig& on, const Call<Blow>& call) {
        on.scene.emit(call.from, call.event.output, call.event.amount);
    });
}

Pass wire(const Fanout& storm, bool is_scaled = false) {
    const auto lamps = static_cast<std::uint32_t>(storm.thresholds.size());
    Layout layout{{{"target", "Lamp", lamps}, {"sun", "Sun", 1}}, {}};
    for (std::uint32_t n = 0; n < lamps; ++n) {
        layout.script +=
            fmt::format("@Lamp{}::on <- {{@Sun0.angle{} > {}}}\n", n, is_scaled ? " * 2" : "",
                        storm.thresholds[n] * (is_scaled ? 2 : 1));
    }
    const auto rig = std::make_shared<Rig>(layout);
    return pass(rig, storm.events, [sun = rig->scene.find("Sun0")](Rig& on, double angle) {
        on.scene.emit(sun, on.angle, angle);
    });
}

Pass wire(const Chain& storm) {
    const auto rig = std::make_shared<Rig>(chain_layout(storm.relays + 1));
    return pass(rig, storm.events, [source = rig->scene.find("R0")](Rig& on, double number) {
        on.scene.emit(source, on.out, number);
    });
}

Pass wire(const Text& storm) {
    const auto rig = std::make_shared<Rig>(
        Layout{{{"target", "Hud", storm.players}, {"scorer", "P", storm.players}},
               repeat(storm.players, R"(@Hud{0}::text <- @P{0}.name ~ " has " ~ @P{0}.score)")});
    const std::vector<Component> players = rig->row("P");
    const auto address = [&](const Text::Event& event) {
        return Call<Text::Event>{players[event.player], event};
    };
    return pass(rig, translated(storm.events, address), [](Rig& on, const Call<Text::Event>& call) {
        if (call.event.name.empty()) {
            on.scene.emit(call.from, on.score, call.event.score);
        } else {
            on.scene.emit(call.from, on.name, call.event.name);
        }
    });
}

}  // namespace

Pass wire_scaled_fanout(const Fanout& storm) { return wire(storm, true); }

Pass wire_levelwire(const Storm& storm) {
    return std::visit([](const auto& which) { return wire(which); }, storm);
}

}  // namespace lw::bench
