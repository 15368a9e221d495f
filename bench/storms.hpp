#pragma once

// The storms: how a level is wired, and the events that every implementation is given. Each event
// of a state changes it, also when the list starts over.

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <variant>
#include <vector>

namespace lw::bench {

/// `@Door::open <- @A.state and @B.state`. Door `n` has the buttons `2n` and `2n + 1`, up at first.
struct Doors {
    struct Event {
        std::uint32_t button;
        bool down;
    };

    std::uint32_t doors;
    std::vector<Event> events;
};

/// `@Boss::damage <- ([@P.hit] + @P.boost) * 1.5 - @P.armor`, with a boss for each player. Boost
/// and armor are states, 0 at first. A new boost blanks the product, since the pulse is over; a new
/// armor delivers again if the product has a value.
struct Damage {
    enum Channel : std::uint8_t { hit, boost, armor };

    struct Event {
        std::uint32_t player;
        Channel channel;
        double amount;
    };

    std::uint32_t players;
    std::vector<Event> events;
};

/// `@Lamp::on <- {@Sun.angle > K}`. The events are angles, and the sun starts at 0.
struct Fanout {
    std::vector<double> thresholds;
    std::vector<double> events;
};

/// `@R1::in <- @R0.out`. `R0` emits the events, the relays count from 1, and the last one feeds
/// sink 0.
struct Chain {
    std::uint32_t relays;
    std::vector<double> events;
};

/// `@Hud::text <- @P.name ~ " has " ~ @P.score`. Players start with the first name, and 0.
struct Text {
    static constexpr std::array<std::string_view, 8> names = {
        "Nobody", "Ada", "Grace", "Edsger", "Barbara", "Christopher", "Ken", "Margaret"};

    struct Event {
        std::uint32_t player;
        std::int32_t score;
        std::string_view name;  ///< Empty if it is the score that changes.
    };

    std::uint32_t players;
    std::vector<Event> events;
};

using Storm = std::variant<Doors, Damage, Fanout, Chain, Text>;

struct NamedStorm {
    std::string_view name;
    Storm storm;
};

/// They last as long as the program.
const std::vector<NamedStorm>& storms();

std::size_t count_events(const Storm& storm);

/// Plays all of a storm's events, with one call into the implementation for each. It owns the
/// wiring, and refers to the storm.
using Pass = std::function<void()>;

/// `translate(event)` for each event: how an implementation looks its references up before timing.
template <class Event>
auto translated(const std::vector<Event>& events, const auto& translate) {
    std::vector<decltype(translate(events.front()))> calls;
    calls.reserve(events.size());
    for (const Event& event : events) calls.push_back(translate(event));
    return calls;
}

}  // namespace lw::bench
