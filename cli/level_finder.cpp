#include "level_finder.hpp"

#include "file_names.hpp"

namespace lw::cli {

namespace fs = std::filesystem;

namespace {

std::string level_named_like(fs::path file) {
    return file.replace_extension(level_extension).generic_string();
}

}  // namespace

fs::directory_iterator files_beside(const fs::path& file) {
    std::error_code missing;
    return {file.has_parent_path() ? file.parent_path() : ".", missing};
}

std::string LevelFinder::level_of(const fs::path& test) {
    if (auto level = level_beside(test)) return *std::move(level);
    std::error_code unknown;
    fs::path above = test.parent_path();
    for (fs::path real = fs::absolute(test, unknown).lexically_normal().parent_path();
         real.has_relative_path(); real = real.parent_path()) {
        above /= "..";
        if (auto level = level_beside((above / test.filename()).lexically_normal()))
            return *std::move(level);
    }
    return level_named_like(test);
}

std::optional<std::string> LevelFinder::level_beside(const fs::path& test) {
    if (listed_.insert(test.parent_path()).second) list_levels_beside(test);
    for (fs::path name = test; name.has_extension(); name.replace_extension()) {
        std::string level = level_named_like(name);
        if (std::error_code missing; fs::exists(level, missing)) return level;
        if (const auto found = spellings_.find(level); found != spellings_.end())
            return found->second;
    }
    return std::nullopt;
}

void LevelFinder::list_levels_beside(const fs::path& file) {
    for (const auto& entry : files_beside(file)) {
        const std::string path = entry.path().lexically_normal().generic_string();
        if (!has_extension(path, {level_extension})) continue;
        const std::string stem = path.substr(0, path.size() - level_extension.size());
        std::string& spelling = spellings_[stem + std::string(level_extension)];
        // So that the order of the listing decides nothing.
        spelling = std::max(spelling, path);
    }
}

}  // namespace lw::cli
