// The benchmarks compare like with like, and do the work that they claim.

#include <gtest/gtest.h>

#include <algorithm>

#include "implementations.hpp"
#include "levels/level_storms.hpp"
#include "sink.hpp"
#include "workloads.hpp"

namespace lw::bench {
namespace {

/// Of two passes, since the second starts from what the first left behind.
Tally play_twice(const Pass& pass) {
    take_tally();  // levelwire's start-up delivers too.
    pass();
    pass();
    return take_tally();
}

void expect_same(const Tally& found, const Tally& expected, std::string_view implementation) {
    EXPECT_EQ(found.deliveries, expected.deliveries) << implementation;
    EXPECT_EQ(found.checksum, expected.checksum) << implementation;
}

class EveryStorm : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryStorm, IsDeliveredAlikeByAllImplementations) {
    Storm storm = storms()[GetParam()].storm;
    // One day of the sun will do, since the peers take long over it.
    if (auto* fanout = std::get_if<Fanout>(&storm)) {
        fanout->events.erase(std::ranges::find(fanout->events, 0) + 1, fanout->events.end());
    }

    const Tally expected = play_twice(wire_cpp(storm));
    EXPECT_GT(expected.deliveries, count_events(storm));
    EXPECT_NE(expected.checksum, 0U);
    for (const auto& [name, wire, wire_each] : implementations()) {
        expect_same(play_twice(wire(storm)), expected, name);
        if (const auto* doors = std::get_if<Doors>(&storm);
            doors != nullptr && wire_each != nullptr)
            expect_same(play_twice(wire_each(*doors)), expected, name);
    }
    if (const auto* fanout = std::get_if<Fanout>(&storm)) {
        expect_same(play_twice(wire_sorted_fanout(*fanout)), expected, "sorted");
        expect_same(play_twice(wire_scaled_fanout(*fanout)), expected, "scaled");
    }
}

INSTANTIATE_TEST_SUITE_P(Bench, EveryStorm, testing::Range<std::size_t>(0, storms().size()),
                         [](const auto& test) { return std::string(storms()[test.param].name); });

/// With fewer copies than the benchmark has, since loading 40,000 kits takes seconds.
const std::vector<LevelStorm>& small_levels() {
    static const std::vector<LevelStorm> all = level_storms(50);
    return all;
}

class EveryLevelStorm : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryLevelStorm, IsDeliveredAlikeByAllImplementations) {
    const LevelStorm& storm = small_levels()[GetParam()];
    const Tally expected = play_twice(wire_level_cpp(storm));
    // Two passes, at about one delivery an event.
    EXPECT_GT(expected.deliveries, storm.events.size());
    EXPECT_LT(expected.deliveries, 4 * storm.events.size());
    EXPECT_NE(expected.checksum, 0U);
    for (const auto& [name, wire] : level_implementations()) {
        expect_same(play_twice(wire(storm)), expected, name);
    }
}

INSTANTIATE_TEST_SUITE_P(Bench, EveryLevelStorm,
                         testing::Range<std::size_t>(0, small_levels().size()),
                         [](const auto& test) {
                             return std::string(small_levels()[test.param].name);
                         });

class EveryWorkload : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryWorkload, DeliversWithoutADiagnostic) {
    const Workload workload = workloads()[GetParam()].make();
    workload.pass();
    take_tally();
    workload.pass();
    EXPECT_GE(take_tally().deliveries, workload.least_deliveries);
}

INSTANTIATE_TEST_SUITE_P(Bench, EveryWorkload, testing::Range<std::size_t>(0, workloads().size()),
                         [](const auto& test) {
                             return std::string(workloads()[test.param].name);
                         });

}  // namespace
}  // namespace lw::bench
