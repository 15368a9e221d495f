#pragma once

#include <optional>
#include <string_view>

#include <levelwire/scene.hpp>

namespace lw::kit {

/// Declares a property as a number with an empty default, which means none. The factory reads it
/// with `get(name, fallback)`. That refuses what is no number, so the declaration lets all text
/// pass, and a spawn does not read it twice.
struct OptionalNumber {};

}  // namespace lw::kit

template <>
struct lw::Convert<lw::kit::OptionalNumber> {
    static constexpr std::string_view name = Convert<double>::name;
    static std::optional<kit::OptionalNumber> read(Payload /*text*/) {
        return kit::OptionalNumber();
    }
    static Payload write(kit::OptionalNumber /*none*/) { return ""; }
};
