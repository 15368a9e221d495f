#pragma once

#include <gmock/gmock.h>

#include <regex>

namespace lw::test {

/// On Windows, GoogleTest's own patterns have no brackets.
inline auto has_match(const std::string& pattern) {
    const auto search = [regex = std::regex(pattern)](const std::string& text) {
        return std::regex_search(text, regex);
    };
    return testing::ResultOf("a search for " + pattern, search, true);
}

}  // namespace lw::test
