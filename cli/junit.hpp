#pragma once

#include <string>
#include <vector>

namespace lw::cli {

struct TestResult {
    std::string playthrough;
    std::string fault;  ///< The first error's message; "" if it passed.
    std::string log;
    double seconds = 0;
};

struct LevelResult {
    std::string level;
    std::vector<TestResult> tests;
    std::string idle_pipes;
};

std::string as_junit(const std::vector<LevelResult>& levels);

}  // namespace lw::cli
