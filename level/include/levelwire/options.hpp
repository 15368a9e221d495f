#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <levelwire/callback.hpp>
#include <levelwire/limits.hpp>

namespace lw {

/// Holds the settings for a new scene. They cannot be changed once the scene exists.
struct Options {
    /// Component IDs derive from the seed and the components' names. Dice rolls derive from the
    /// IDs.
    std::uint64_t seed = 0;
    Limits limits = {};

    /// If this is set, paths are relative to this folder, and a path that leaves it is refused.
    std::string root = {};
    /// If this is set, the scene calls it to read files, for example from a pak archive, and does
    /// not read the disk. Return `std::nullopt` if there is no such file. The path includes `root`,
    /// uses `/` as its separator, and has `.` and `..` resolved.
    Callback<std::optional<std::string>(const std::string& path)> read_file = {};

    /// The scene uses this type for tags that you have not defined. If it is empty, such a tag is
    /// an error.
    std::string fallback_type = {};
    /// If true, the scene creates a component of the fallback type for each `@Name` that no
    /// component has.
    bool invent_components = false;

    /// If true, pipes that run often are compiled to machine code, on systems that support it. This
    /// affects only speed.
    bool native_code = true;
};

}  // namespace lw
