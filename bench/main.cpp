// The benchmarks of events. Their time is that of one event, except for those of frames.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "implementations.hpp"
#include "levels/level_storms.hpp"
#include "mixed_storm.hpp"
#include "registration.hpp"
#include "sink.hpp"
#include "workloads.hpp"

namespace lw::bench {
namespace {

void measure_events(benchmark::State& state, const Workload& workload) {
    take_tally();
    std::uint64_t passes = 0;
    for (; state.KeepRunningBatch(static_cast<std::int64_t>(workload.events)); ++passes) {
        workload.pass();
    }
    const std::uint64_t deliveries = take_tally().deliveries;
    if (deliveries < passes * workload.least_deliveries) state.SkipWithError("too few deliveries");
    state.counters["deliveries"] = {static_cast<double>(deliveries),
                                    benchmark::Counter::kAvgIterations};
}

auto* add_workload(std::string_view name, std::string_view implementation,
                   const std::function<Workload()>& make) {
    const auto warmed_up = [make] {
        Workload workload = make();
        workload.pass();
        return workload;
    };
    return add_benchmark(fmt::format("{}/{}", name, implementation), warmed_up, measure_events);
}

void add_level_storms() {
    static const std::vector<LevelStorm> all = level_storms();
    for (const LevelStorm& storm : all) {
        for (const LevelImplementation& implementation : level_implementations()) {
            add_workload(storm.name, implementation.name, [&storm, wire = implementation.wire] {
                Pass pass = wire(storm);
                // Both compilers need more than one pass for the rarer parts of a level.
                for (std::size_t events = 0; events < 2'000'000; events += storm.events.size())
                    pass();
                return Workload{std::move(pass), storm.events.size(), 1};
            });
        }
    }
}

/// That they deliver the right things is for the test to prove.
void add_storms() {
    for (const NamedStorm& named : storms()) {
        const Storm& storm = named.storm;
        for (const Implementation& implementation : implementations()) {
            add_workload(named.name, implementation.name, [&storm, wire = implementation.wire] {
                return Workload{wire(storm), count_events(storm), 1};
            });
            const auto* doors = std::get_if<Doors>(&storm);
            if (doors == nullptr || implementation.wire_each == nullptr) continue;
            add_workload(fmt::format("{}_each", named.name), implementation.name,
                         [doors, wire = implementation.wire_each] {
                             return Workload{wire(*doors), doors->events.size(), 1};
                         });
        }
        if (const auto* fanout = std::get_if<Fanout>(&storm)) {
            add_workload("fanout_scaled", "levelwire", [fanout] {
                return Workload{wire_scaled_fanout(*fanout), fanout->events.size(), 1};
            });
            add_workload("fanout_sorted", "cpp", [fanout] {
                return Workload{wire_sorted_fanout(*fanout), fanout->events.size(), 1};
            });
        }
    }
}

/// Enough for a 99th percentile that is not the worst frame.
constexpr int least_frames = 200;

void measure_frames(benchmark::State& state, const std::shared_ptr<MixedStorm>& storm) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    take_tally();
    while (state.KeepRunningBatch(least_frames)) {
        for (int frame = 0; frame < least_frames; ++frame) {
            const Clock::time_point start = Clock::now();
            storm->play_frame();
            times.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
        }
    }
    if (take_tally().deliveries < times.size() * MixedStorm::events_a_frame) {
        return state.SkipWithError("too few deliveries");
    }
    std::ranges::sort(times);
    state.counters["p99_ns"] = times[times.size() * 99 / 100 - 1];
    state.counters["worst_ns"] = times.back();
}

/// The frames that follow a load, in which lists are written and compiled.
void measure_first_frames(benchmark::State& state, bool native_code) {
    using Clock = std::chrono::steady_clock;
    Clock::duration worst{};
    while (state.KeepRunningBatch(least_frames)) {
        state.PauseTiming();
        MixedStorm storm(native_code);
        state.ResumeTiming();
        for (int frame = 0; frame < least_frames; ++frame) {
            const Clock::time_point start = Clock::now();
            storm.play_frame();
            worst = std::max(worst, Clock::now() - start);
        }
    }
    state.counters["worst_ns"] = std::chrono::duration<double, std::nano>(worst).count();
}

void add_levelwire_workloads() {
    for (const auto& [name, make, threaded] : workloads()) {
        auto* added = add_workload(name, "levelwire", make);
        if (threaded) added->UseRealTime();
    }
    const auto warmed_up = [] {
        auto storm = std::make_shared<MixedStorm>();
        for (int frame = 0; frame < least_frames; ++frame) storm->play_frame();
        return storm;
    };
    add_benchmark("frame/levelwire", warmed_up, measure_frames);
    add_benchmark(
        "first_frames/levelwire", [] { return true; }, measure_first_frames);
    add_benchmark(
        "first_frames/interpreter", [] { return false; }, measure_first_frames);
}

}  // namespace
}  // namespace lw::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    lw::bench::add_level_storms();
    lw::bench::add_storms();
    lw::bench::add_levelwire_workloads();
    lw::bench::add_load_benchmarks();
    lw::bench::add_machine_benchmarks();
    lw::bench::add_save_benchmarks();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
