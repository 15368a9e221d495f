#pragma once

#include <string>
#include <vector>

namespace lw::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// Runs the levelwire program in this process.
Outcome levelwire(const std::vector<std::string>& arguments, const std::string& input = "");

}  // namespace lw::test
