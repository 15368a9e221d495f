#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <levelwire/callback.hpp>
#include <levelwire/limits.hpp>

namespace lw {

/// What a scene is made with. None of it changes afterwards.
struct Options {
    /// IDs, and so dice, derive from it and from the components' names.
    std::uint64_t seed = 0;
    Limits limits = {};

    /// If set, paths start from this folder, and one that leads out of it is refused.
    std::string root = {};
    /// Reads a file in place of the disk, as from a pak archive; nothing if there is no such file.
    /// The path includes `root`, has `/` between its parts, and has `.` and `..` worked out.
    Callback<std::optional<std::string>(const std::string& path)> read_file = {};

    /// The type that stands in for those that are not defined. With none, such a tag is an error.
    std::string fallback_type = {};
    /// Whether a `@Name` that no component has gets one of the fallback type.
    bool invent_components = false;

    /// Whether hot pipes are compiled to machine code, where that can run. Nothing but speed
    /// depends on it.
    bool native_code = true;
};

}  // namespace lw
