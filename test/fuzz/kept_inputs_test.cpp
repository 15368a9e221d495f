// Each file in inputs/TARGET once found a fault. These run without libFuzzer, in every build.

#include <gtest/gtest.h>

#include "support/folder.hpp"
#include "targets.hpp"

namespace lw::test::fuzz {
namespace {

TEST(FuzzTargets, PassOnTheInputsThatOnceFailed) {
    std::size_t inputs = 0;
    for (const Target& target : targets()) {
        std::error_code has_none;
        const auto folder = source_path("test/fuzz/inputs") / target.name;
        for (const auto& file : std::filesystem::directory_iterator(folder, has_none)) {
            EXPECT_NO_THROW(target.run(read_file(file.path()))) << file.path();
            ++inputs;
        }
    }
    EXPECT_GT(inputs, 0);
}

// A seed that fails would stop a fuzzer before it has begun. The other targets' seeds are the
// cases.
TEST(FuzzTargets, PassOnTheirSeeds) {
    std::size_t inputs = 0;
    for (const Target& target : targets()) {
        if (!target.is_json) continue;
        for (const std::string& seed : target.seeds()) {
            EXPECT_NO_THROW(target.run(seed)) << target.name;
            ++inputs;
        }
    }
    EXPECT_GT(inputs, 0);
}

}  // namespace
}  // namespace lw::test::fuzz
