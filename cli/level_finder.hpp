#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace lw::cli {

/// It is empty if the folder is missing.
std::filesystem::directory_iterator files_beside(const std::filesystem::path& file);

/// Finds the level of a playthrough or a moves file, whatever the case of that level's extension.
class LevelFinder {
public:
    /// `vault.speedrun.play` belongs to `vault.speedrun.level.xml`, or else to `vault.level.xml`.
    /// If its own folder has neither, the nearest folder above it that has one counts.
    std::string level_of(const std::filesystem::path& test);

private:
    std::optional<std::string> level_beside(const std::filesystem::path& test);
    void list_levels_beside(const std::filesystem::path& file);

    std::set<std::filesystem::path> listed_;
    std::map<std::string, std::string> spellings_;  ///< By the path with its usual extension.
};

}  // namespace lw::cli
