#include "name_pattern.hpp"

#include <optional>
#include <tuple>
#include <utility>

namespace lw::detail {

bool matches_pattern(std::string_view pattern, std::string_view name) {
    const auto skip_character = [](std::string_view& text) {
        do {
            text.remove_prefix(1);
        } while (!text.empty() && (text.front() & 0xC0) == 0x80);
    };
    // Only the latest `*` ever needs to take more.
    std::optional<std::pair<std::string_view, std::string_view>> retry;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            retry = {pattern, name};
        } else if (pattern.starts_with('?') || pattern.starts_with(name.front())) {
            pattern.front() == '?' ? skip_character(name) : name.remove_prefix(1);
            pattern.remove_prefix(1);
        } else if (retry) {
            skip_character(retry->second);
            std::tie(pattern, name) = *retry;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace lw::detail
