#include "storms.hpp"

#include <algorithm>

#include "states.hpp"

namespace lw::bench {
namespace {

/// Too many for a branch predictor to learn.
constexpr std::size_t many_events = 1 << 16;

Doors doors(std::uint32_t count, std::size_t presses) {
    Doors storm{count, {}};
    Dice dice;
    const std::uint32_t buttons = 2 * count;
    States states(buttons);
    while (storm.events.size() < presses) {
        const std::uint32_t button = dice.below(buttons);
        storm.events.push_back({button, states.change(button, 2, dice) != 0});
    }
    // In random order too, or the end of the list would walk through memory.
    std::vector<std::uint32_t> down;
    states.for_each_changed([&](std::uint32_t button) { down.push_back(button); });
    for (; !down.empty(); down.pop_back()) {
        std::swap(down[dice.below(down.size())], down.back());
        storm.events.push_back({down.back(), false});
    }
    return storm;
}

Damage damage(std::uint32_t players) {
    Damage storm{players, {}};
    Dice dice;
    States boosts(players);
    States armors(players);
    const auto add = [&](std::uint32_t player, Damage::Channel channel, std::uint32_t quarters) {
        storm.events.push_back({player, channel, quarters / 4.0});
    };
    while (storm.events.size() < 2 * many_events) {
        const std::uint32_t player = dice.below(players);
        switch (dice.below(10)) {
            case 0: add(player, Damage::boost, boosts.change(player, 40, dice)); break;
            case 1: add(player, Damage::armor, armors.change(player, 40, dice)); break;
            default: add(player, Damage::hit, 1 + dice.below(400));
        }
    }
    boosts.for_each_changed([&](std::uint32_t player) { add(player, Damage::boost, 0); });
    armors.for_each_changed([&](std::uint32_t player) { add(player, Damage::armor, 0); });
    return storm;
}

/// The sun rises past all the lamps and sets again, in steps that cross one threshold on average.
Fanout fanout(std::uint32_t lamps) {
    Fanout storm;
    for (std::uint32_t lamp = 0; lamp < lamps; ++lamp) storm.thresholds.push_back(lamp + 0.5);
    Dice dice;
    const auto step = [&] { return (1 + dice.below(127)) / 64.0; };
    while (storm.events.size() < many_events / 2) {
        double angle = 0;
        while (angle < lamps) storm.events.push_back(angle += step());
        while (angle > 0) storm.events.push_back(angle = std::max(0.0, angle - step()));
    }
    return storm;
}

/// No branch depends on a payload, so a short list will do.
Chain chain(std::uint32_t relays) {
    Chain storm{relays, {}};
    Dice dice;
    while (storm.events.size() < 2'048) storm.events.push_back(dice.below(1'000) / 4.0);
    return storm;
}

Text text(std::uint32_t players) {
    const auto& names = Text::names;
    Text storm{players, {}};
    Dice dice;
    States named(players);
    States scores(players);
    while (storm.events.size() < many_events) {
        const std::uint32_t player = dice.below(players);
        if (dice.below(20) == 0) {
            storm.events.push_back({player, 0, names[named.change(player, names.size(), dice)]});
        } else {
            const auto score = static_cast<std::int32_t>(scores.change(player, 100'000, dice));
            storm.events.push_back({player, score, {}});
        }
    }
    named.for_each_changed([&](std::uint32_t n) { storm.events.push_back({n, 0, names[0]}); });
    scores.for_each_changed([&](std::uint32_t n) { storm.events.push_back({n, 0, {}}); });
    return storm;
}

}  // namespace

const std::vector<NamedStorm>& storms() {
    static const std::vector<NamedStorm> all = {
        {"doors", doors(1'000, many_events)},
        {"doors100k", doors(100'000, 8 * many_events)},  // Touches nine buttons in ten.
        {"damage", damage(1'000)},
        {"fanout", fanout(1'000)},
        {"chain", chain(100)},
        {"text", text(1'000)}};
    return all;
}

std::size_t count_events(const Storm& storm) {
    return std::visit([](const auto& which) { return which.events.size(); }, storm);
}

}  // namespace lw::bench
