// The dungeon in hand-written C++. Ports and groups are direct calls, made in the order in which
// levelwire's waves would deliver.

#include <algorithm>
#include <charconv>
#include <utility>

#include "levels/engine.hpp"
#include "levels/handlers.hpp"
#include "sink.hpp"

namespace lw::bench {
namespace {

using Plan = Dungeon::Room;

struct Hero {
    double armor = 0;
    std::uint32_t gold = 0;
    std::uint32_t body = 0;  ///< The target after it is the HUD.
    std::size_t prefix = 0;  ///< How much of `line` never changes.
    std::array<char, 40> line{};

    void wear(double amount) { armor = amount; }

    void reward(std::uint32_t amount) {
        gold = (gold + amount) % 10'000;
        sink(body + 1, {line.data(), std::to_chars(&line[prefix], &line.back(), gold).ptr});
    }
};

struct Room {
    struct Trap {
        Hero* victim;
        Dungeon::Trap plan;
        bool is_reloading = false;
    };

    Hero* heroes;
    std::uint32_t first_output;
    std::uint32_t first_target;
    std::uint32_t gold;
    std::uint32_t gate_ticks;
    std::uint32_t alarm_ticks;
    std::array<Trap, 2> traps;
    std::array<std::string, 2> signs;  ///< Without the alarm, and with it.
    bool is_pulled = false;
    bool is_open = false;
    bool is_alarmed = false;

    void call_gate(double /*weight*/) {
        if (is_alarmed) return;
        start_timer(first_output + Plan::gate_timer, gate_ticks);
        if (!std::exchange(is_open, true)) sink_truth(first_target + Plan::gate, true);
    }

    void shut_gate(double /*done*/) {
        is_open = false;
        sink_truth(first_target + Plan::gate, false);
    }

    void pull_lever(double down) {
        is_pulled = down > 0;
        if (!is_alarmed) light(is_pulled);
    }

    void open_chest(double hero) const { heroes[static_cast<int>(hero)].reward(gold); }

    template <std::uint32_t Side>
    void step_on(double hero) {
        traps[Side].victim = &heroes[static_cast<int>(hero)];
    }

    template <std::uint32_t Side>
    void spring(double force) {
        Trap& trap = traps[Side];
        if (std::exchange(trap.is_reloading, true)) return;
        start_timer(first_output + Plan::reload0 + Side, trap.plan.reload_ticks);
        sink_number(trap.victim->body,
                    std::max(force * trap.plan.damage - trap.victim->armor, 1.0));
        sink_truth(first_target + Plan::spikes0 + Side, true);
        start_timer(first_output + Plan::alarm_timer, alarm_ticks);
        if (!is_alarmed) set_alarm(true);
    }

    template <std::uint32_t Side>
    void reload(double /*done*/) {
        traps[Side].is_reloading = false;
        sink_truth(first_target + Plan::spikes0 + Side, false);
    }

    void end_alarm(double /*done*/) { set_alarm(false); }

    void set_alarm(bool on) {
        is_alarmed = on;
        if (!is_pulled) light(on);
        sink(first_target + Plan::sign, signs[on ? 1 : 0]);
    }

    void light(bool on) const {
        for (const auto lamp : {Plan::lamp0, Plan::lamp1, Plan::lamp2}) {
            sink_truth(first_target + lamp, on);
        }
    }
};

template <class Object, auto Method>
void call(void* object, double payload) {
    (static_cast<Object*>(object)->*Method)(payload);
}

constexpr std::array<Handler::Function, Plan::outputs> room_functions = {
    call<Room, &Room::call_gate>,  call<Room, &Room::call_gate>,  call<Room, &Room::pull_lever>,
    call<Room, &Room::open_chest>, call<Room, &Room::spring<0>>,  call<Room, &Room::step_on<0>>,
    call<Room, &Room::spring<1>>,  call<Room, &Room::step_on<1>>, call<Room, &Room::reload<0>>,
    call<Room, &Room::reload<1>>,  call<Room, &Room::shut_gate>,  call<Room, &Room::end_alarm>};

}  // namespace

HandlerTable handler_table(const Dungeon& level) {
    const auto objects = std::make_shared<std::pair<std::vector<Hero>, std::vector<Room>>>();
    auto& [heroes, rooms] = *objects;
    // The handlers point into these, so they must never grow.
    heroes.reserve(level.heroes.size());
    rooms.reserve(level.rooms.size());

    HandlerTable table{{}, objects};
    std::uint32_t target = 0;
    for (const std::string& name : level.heroes) {
        Hero& hero = heroes.emplace_back();
        hero.body = target;
        hero.prefix = (name + " has ").copy(hero.line.data(), hero.line.size());
        table.handlers.push_back({call<Hero, &Hero::wear>, &hero});
        target += Dungeon::targets_a_hero;
    }
    for (const Plan& plan : level.rooms) {
        rooms.push_back({.heroes = heroes.data(),
                         .first_output = static_cast<std::uint32_t>(table.handlers.size()),
                         .first_target = target,
                         .gold = plan.gold,
                         .gate_ticks = plan.gate_ticks,
                         .alarm_ticks = plan.alarm_ticks,
                         .traps = {{{heroes.data(), plan.left}, {heroes.data(), plan.right}}},
                         .signs = {plan.title + " is safe", plan.title + " is locked"}});
        for (const auto function : room_functions)
            table.handlers.push_back({function, &rooms.back()});
        target += Plan::targets;
    }
    return table;
}

}  // namespace lw::bench
