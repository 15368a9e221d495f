// The samples, saved midway by release 0.1.0. Those saves are never written again: if a sample has
// to change, its old files move here.

#include <gtest/gtest.h>

#include <set>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

namespace fs = std::filesystem;

/// The level of the sample that `NAME.steps` or `NAME.ANYTHING.steps` is of.
fs::path level_of(const fs::path& steps) {
    for (const fs::path& file :
         fs::directory_iterator(source_path("samples") / steps.stem().stem())) {
        if (file.string().ends_with(".level.xml")) return file;
    }
    return {};
}

TEST(ReleasedSaves, OpenWholeAndPlayOn) {
    std::set<fs::path> played;
    for (const fs::path& file : fs::directory_iterator(source_path("test/saves/samples"))) {
        if (file.extension() != ".steps") continue;
        const Outcome outcome =
            levelwire({"run", level_of(file).string(), "--play", file.string()});
        EXPECT_EQ(outcome.err, "") << file;
        EXPECT_EQ(outcome.status, 0) << file;
        played.insert(file);
    }
    EXPECT_EQ(played.size(), 12U);
}

}  // namespace
}  // namespace lw::test
