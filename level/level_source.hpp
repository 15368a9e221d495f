#pragma once

#include <filesystem>
#include <set>

#include "level_plan.hpp"

namespace lw::detail {

/// The texts that a running level was read from. They weigh far less than its plan, which a restore
/// or a reload gets back by reading them again.
struct LevelSource {
    std::string path;
    std::set<std::string> former_paths;  ///< Of the versions that it has replaced.
    bool is_on_disk = true;
    std::shared_ptr<const SourceFile> file;
    std::vector<NamedFile> named_files;

    /// The plan has no errors.
    void become(const LevelPlan& plan);
    [[nodiscard]] bool has_had_path(const std::string& other) const {
        return path == other || former_paths.contains(other);
    }
    /// Whether it came by `Scene::load_script`, and so has no name to tell it from others.
    [[nodiscard]] bool is_anonymous() const { return !is_on_disk && path.ends_with(anonymous); }

    static constexpr std::string_view anonymous = "<text>.script";
};

LevelPlan read_again(const LevelSource& source, const Files& files, const Limits& limits);

/// When a file was written, and its size.
using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
/// How each file of a level was when it was last looked at; nothing if it was not there.
using WatchedFiles = std::map<std::string, std::optional<Stamp>>;

}  // namespace lw::detail
