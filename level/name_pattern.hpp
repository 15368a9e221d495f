#pragma once

#include <string_view>

namespace lw::detail {

/// `*` stands for any text, and `?` for one character.
bool matches_pattern(std::string_view pattern, std::string_view name);

}  // namespace lw::detail
