#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lw::test {

/// One case of test/cases, whose README gives the format.
struct Case {
    std::string suite;
    std::string title;
    std::map<std::string, std::string> files;  ///< With `level.xml` and `case.play`.
    std::string out;
    std::optional<std::string> whole_err;
    std::vector<std::string> parts_of_err;
    int status = 0;
};

std::vector<Case> read_cases();

}  // namespace lw::test
