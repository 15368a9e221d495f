#pragma once

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace lw::cli {

inline constexpr std::string_view level_extension = ".level.xml";
inline constexpr std::string_view moves_extension = ".moves";

/// In any case, as on Windows. Each extension has its dot.
inline bool has_extension(std::string_view path, std::initializer_list<std::string_view> any_of) {
    return std::ranges::any_of(any_of, [&](std::string_view extension) {
        return boost::algorithm::iends_with(path, extension, std::locale::classic());
    });
}

}  // namespace lw::cli
