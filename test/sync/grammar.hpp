#pragma once

#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace lw::test::sync {

/// Makes random texts from patterns. It chooses from left to right, so a seed gives the same texts
/// with every compiler.
class Grammar {
public:
    explicit Grammar(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }

    /// Replaces each word in backticks with one of its `choices`, which is a pattern too.
    std::string expand(std::string_view pattern) {
        const std::size_t open = pattern.find('`');
        if (open == std::string_view::npos) return std::string(pattern);
        const std::size_t close = pattern.find('`', open + 1);
        const auto& all = choices.at(std::string(pattern.substr(open + 1, close - open - 1)));
        const std::string chosen = expand(all[below(all.size())]);
        return std::string(pattern.substr(0, open)) + chosen + expand(pattern.substr(close + 1));
    }

    std::map<std::string, std::vector<std::string>> choices;

private:
    std::mt19937 random_;
};

}  // namespace lw::test::sync
