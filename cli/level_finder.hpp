#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace lw::cli {

/// It is empty if the folder is missing.
std::filesystem::directory_iterator files_beside(const std::filesystem::path& file);

/// Finds the level of a playthrough or a moves file, whatever the case of that level's extension.
class LevelFinder {
public:
    /// `vault.speedrun.play` is of `vault.speedrun.level.xml` if there is one, or else of `vault`.
    std::string level_of(const std::filesystem::path& test);

private:
    void list_levels_beside(const std::filesystem::path& file);

    std::set<std::filesystem::path> listed_;
    std::map<std::string, std::string> spellings_;  ///< By the path with its usual extension.
};

}  // namespace lw::cli
