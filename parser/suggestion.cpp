#include "suggestion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "characters.hpp"
#include "report.hpp"

namespace lw::detail {
namespace {

constexpr std::size_t longest_word = 64;
constexpr std::size_t most_slips = 3;

/// Letters added, dropped, changed or swapped with their neighbour; `enough` if there are more.
std::size_t count_slips(std::string_view from, std::string_view to, std::size_t enough) {
    using Row = std::array<std::uint8_t, longest_word + 1>;
    Row two_above{};
    Row above{};
    Row row{};
    std::iota(row.begin(), row.end(), std::uint8_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        two_above = above;
        above = row;
        std::uint8_t least = row[0] = static_cast<std::uint8_t>(i);
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const int changed = from[i - 1] == to[j - 1] ? 0 : 1;
            int slips = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + changed});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                slips = std::min(slips, two_above[j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(slips);
            least = std::min(least, row[j]);
        }
        if (least >= enough) return enough;
    }
    return row[to.size()];
}

}  // namespace

Suggestion::Suggestion(std::string_view word)
    : word_(lower_ascii(word)), slips_to_beat_(1 + std::min((word.size() + 1) / 3, most_slips)) {}

void Suggestion::consider(std::string_view candidate) {
    const auto [shorter, longer] = std::minmax({word_.size(), candidate.size()});
    if (shorter == 0 || longer > longest_word || longer - shorter >= slips_to_beat_) return;
    const std::size_t slips = count_slips(word_, lower_ascii(candidate), slips_to_beat_);
    if (slips >= slips_to_beat_) return;
    slips_to_beat_ = slips;
    best_ = candidate;
}

std::string did_you_mean(std::string_view spelling) {
    return "did you mean " + ticked(spelling) + '?';
}

}  // namespace lw::detail
