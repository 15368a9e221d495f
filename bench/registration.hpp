#pragma once

#include <benchmark/benchmark.h>

#include <exception>
#include <optional>
#include <string>

namespace lw::bench {

/// Registers `measure(state, prepared)`. `prepare()` is called once for all repetitions, outside
/// the timing, and not at all if a filter leaves the benchmark out. An exception fails the
/// benchmark.
benchmark::internal::Benchmark* add_benchmark(const std::string& name, auto prepare, auto measure) {
    using Prepared = std::optional<decltype(prepare())>;
    auto run = [prepare = std::move(prepare), measure,
                prepared = Prepared()](benchmark::State& state) mutable {
        try {
            if (!prepared) prepared.emplace(prepare());
            measure(state, *prepared);
        } catch (const std::exception& error) {
            state.SkipWithError(error.what());
        }
    };
    // Through a pointer, or the analyzer reports a leak inside the library, which keeps the object.
    static auto* add = &benchmark::RegisterBenchmark<decltype(run)&>;
    return add(name.c_str(), run);
}

/// `load_SHAPE/IMPLEMENTATION/PIPES`
void add_load_benchmarks();
void add_machine_benchmarks();
void add_save_benchmarks();

}  // namespace lw::bench
