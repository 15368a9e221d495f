// How long a script takes to load into a scene that holds its components, and the memory it keeps.

#include <malloc.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "implementations.hpp"
#include "layouts.hpp"
#include "registration.hpp"
#include "sink.hpp"

namespace lw::bench {
namespace {

/// Needs glibc; elsewhere memory reads as 0.
double heap_bytes() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

// An output may build something on its first emissions, so each of these makes every output emit
// twice. It returns the bytes that the outputs which it left out would have added.

double exercise_doors(Rig& rig) {
    for (const bool down : {true, false}) {
        for (const std::string_view side : {"A", "B"}) {
            for (const Component button : rig.row(side)) rig.scene.emit(button, rig.pressed, down);
        }
    }
    return 0;
}

double exercise_chain(Rig& rig) {
    for (const double number : {1.0, 2.0}) rig.scene.emit(rig.scene.find("R0"), rig.out, number);
    return 0;
}

/// All sources of the largest hub would make two billion deliveries, so a sample stands for them.
double exercise_hub(Rig& rig) {
    const std::vector<Component> suns = rig.row("Sun");
    const std::size_t half_sample = std::min<std::size_t>(suns.size() / 2, 250);
    const auto bytes_a_source = [&](std::size_t first) {
        const double before = heap_bytes();
        for (std::size_t n = first; n < first + half_sample; ++n) {
            for (const double angle : {1.0, 2.0}) rig.scene.emit(suns[n], rig.angle, angle);
        }
        return (heap_bytes() - before) / static_cast<double>(half_sample);
    };
    // What only one half pays for, such as a shared buffer, the other sources would not pay again.
    const double steady = std::min({bytes_a_source(0), bytes_a_source(half_sample)});
    return std::max(0.0, steady) * static_cast<double>(suns.size() - 2 * half_sample);
}

struct Shape {
    std::string_view name;
    Layout (*layout)(std::uint32_t pipes);
    double (*exercise)(Rig& rig);
};

constexpr std::array shapes = {Shape{"doors", doors_layout, exercise_doors},
                               Shape{"hub", hub_layout, exercise_hub},
                               Shape{"chain", chain_layout, exercise_chain}};

/// A level, and the memory that it was found to take.
struct Weighed {
    Layout layout;
    benchmark::UserCounters memory;
};

Weighed weigh(const Shape& shape, std::uint32_t pipes) {
    Weighed level{shape.layout(pipes), {}};
    double components = 0;
    for (const Layout::Row& row : level.layout.rows) components += row.count;

    Rig rig;
    const double empty = heap_bytes();
    rig.spawn(level.layout.rows);
    const double spawned = heap_bytes();
    rig.scene.load_script(level.layout.script);  // The copy of the text counts.
    take_tally();
    const double left_out = shape.exercise(rig);
    const double played = heap_bytes() + left_out;

    rig.check();
    if (take_tally().deliveries == 0) throw std::runtime_error("the level delivers nothing");
    level.memory["bytes_a_component"] = (spawned - empty) / components;
    level.memory["bytes_a_pipe"] = (played - spawned) / pipes;
    return level;
}

/// Times `load(place, text)` alone, each time into a new `make_place()`.
void time_loads(benchmark::State& state, const Weighed& level, auto make_place, auto load) {
    while (state.KeepRunning()) {
        state.PauseTiming();
        {
            const auto place = make_place();
            std::string text = level.layout.script;
            state.ResumeTiming();
            load(*place, std::move(text));
            state.PauseTiming();
        }
        state.ResumeTiming();
    }
    state.counters = level.memory;
}

void measure_levelwire(benchmark::State& state, const Weighed& level) {
    const auto populated = [&] {
        auto rig = std::make_unique<Rig>();
        rig->spawn(level.layout.rows);
        return rig;
    };
    time_loads(state, level, populated,
               [](Rig& rig, std::string text) { rig.scene.load_script(std::move(text)); });
}

/// Lua is spared running the chunk and connecting its functions, and keeps no source text.
Weighed weigh_lua(std::uint32_t pipes) {
    const std::string functions =
        repeat(pipes, "function() Door{0}:open(A{0}.state and B{0}.state) end,");
    Weighed level{{{}, "return {\n" + functions + "}\n"}, {}};
    const LuaCompiler compile = lua_module()->make_compiler();
    const double empty = heap_bytes();
    compile(level.layout.script);
    level.memory["bytes_a_pipe"] = (heap_bytes() - empty) / pipes;
    return level;
}

void measure_lua(benchmark::State& state, const Weighed& level) {
    time_loads(
        state, level, [] { return std::make_unique<LuaCompiler>(lua_module()->make_compiler()); },
        [](const LuaCompiler& compile, std::string_view text) { compile(text); });
}

}  // namespace

void add_load_benchmarks() {
    for (const std::uint32_t pipes : {1'000, 10'000, 100'000}) {
        for (const Shape& shape : shapes) {
            add_benchmark(
                fmt::format("load_{}/levelwire/{}", shape.name, pipes),
                [&shape, pipes] { return weigh(shape, pipes); }, measure_levelwire);
        }
        if (lua_module() == nullptr) continue;
        add_benchmark(
            fmt::format("load_doors/lua/{}", pipes), [pipes] { return weigh_lua(pipes); },
            measure_lua);
    }
}

}  // namespace lw::bench
