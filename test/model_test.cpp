// Plays random scripts through the runtime and through the naive interpreter, and compares them.

#include <gtest/gtest.h>

#include <cstdlib>

#include "model/comparison.hpp"

namespace lw::test {
namespace {

class RandomLevels : public testing::TestWithParam<std::uint32_t> {};

constexpr std::uint32_t batches = 4;

TEST_P(RandomLevels, PlayAsTheNaiveInterpreterDoes) {
    const char* setting = std::getenv("LEVELWIRE_SEEDS");
    const auto seeds = static_cast<std::uint32_t>(setting != nullptr ? std::stoul(setting) : 2000);
    std::size_t deliveries = 0;
    std::size_t out_of_hand = 0;
    model::RuleCounts seeds_that_met;
    for (std::uint32_t seed = GetParam(); seed < seeds; seed += batches) {
        const model::Comparison compared = model::compare_with_interpreter(seed);
        ASSERT_TRUE(compared.difference.empty()) << compared.difference;
        deliveries += compared.deliveries;
        out_of_hand += compared.got_out_of_hand ? 1 : 0;
        for (const auto& [rule, times] : compared.rules_met) ++seeds_that_met[rule];
    }
    // Levels that do nothing, or that are all given up, would agree too.
    EXPECT_GT(deliveries, 20 * seeds / batches);
    EXPECT_LT(out_of_hand, seeds / batches / 5);
    for (int rule = 0; rule < static_cast<int>(model::Rule::count); ++rule)
        EXPECT_GT(seeds_that_met[static_cast<model::Rule>(rule)], seeds / batches / 100) << rule;
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomLevels, testing::Range(0U, batches));

}  // namespace
}  // namespace lw::test
