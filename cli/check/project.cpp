#include "project.hpp"

#include <algorithm>
#include <filesystem>

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

bool has_file(const std::vector<std::string>& paths, const std::string& path) {
    return std::ranges::any_of(paths,
                               [&](const std::string& known) { return is_same_file(path, known); });
}

Project read_project_at(const std::string& path, const Setup& given) {
    constexpr std::size_t most_bytes = std::size_t{1} << 20;
    const Scene reader({.limits = {.file_bytes = most_bytes}, .read_file = given.read_file});
    Project unread{.folder = fs::path(path).parent_path().generic_string(), .files = {path}};
    const auto file = reader.read_data(path, unread.faults);
    return file ? read_project(*file, given) : unread;
}

}  // namespace

std::string full_path(const std::string& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path.empty() ? "." : path, error).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).generic_string();
}

bool is_same_file(const std::string& path, const std::string& other) {
    std::error_code missing;
    // Asking the disk of each pair would be slow for a project of many slices.
    return path == other || (fs::path(path).filename() == fs::path(other).filename() &&
                             fs::equivalent(path, other, missing));
}

std::vector<std::string> Project::levels_around(const std::string& slice) const {
    std::vector<std::string> found{slice};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Level& level : levels) {
            if (has_file(level.slices, found[next]) && !has_file(found, level.path))
                found.push_back(level.path);
        }
    }
    return {found.rbegin(), found.rend() - 1};
}

std::vector<std::string> Project::all_with(const std::string& level) const {
    std::vector<std::string> found = levels_around(level);
    if (found.empty()) found.push_back(level);
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Level& main : levels) {
            if (!is_same_file(main.path, found[next])) continue;
            for (const std::string& slice : main.slices) {
                if (std::ranges::count(found, slice) == 0) found.push_back(slice);
            }
        }
    }
    return found;
}

std::shared_ptr<const Project> Projects::of(const std::string& path) {
    std::error_code error;
    fs::path folder = full_path(path);
    if (!fs::is_directory(folder, error)) folder = folder.parent_path();
    const auto [known, is_new] = by_folder_.try_emplace(folder.generic_string());
    if (!is_new) return known->second;
    const fs::path inside_root = folder.lexically_relative(full_path(given_.root));
    if (!given_.root.empty() && (inside_root.empty() || *inside_root.begin() == ".."))
        return nullptr;
    const fs::path file = folder / project_file_name;
    // Diagnostics name files through it, so they stay as short as the user's own paths.
    const bool is_absolute = fs::path(path).is_absolute();
    const auto spelt = [&](const fs::path& whole) {
        return (is_absolute ? whole : whole.lexically_proximate(full_path("."))).generic_string();
    };
    if (fs::is_regular_file(file, error)) {
        known->second = std::make_shared<const Project>(read_project_at(spelt(file), given_));
    } else if (folder != folder.parent_path()) {
        known->second = of(spelt(folder.parent_path()));
    }
    return known->second;
}

std::optional<Setup> Projects::setup_for(const std::string& path, const Session::Report& report) {
    const std::shared_ptr<const Project> project = of(path);
    Setup setup = given_;
    if (project == nullptr) return setup;
    if (!project->faults.empty()) {
        if (std::ranges::count(reported_, project.get()) == 0)
            std::ranges::for_each(project->faults, report);
        reported_.push_back(project.get());
        return std::nullopt;
    }
    if (!setup.schema) setup.schema = project->schema;
    if (setup.root.empty()) setup.root = project->root;
    std::vector<std::string> around = project->levels_around(path);
    std::erase_if(around, [&](const std::string& level) { return has_file(given_.slices, level); });
    setup.slices.insert(setup.slices.begin(), around.begin(), around.end());
    return setup;
}

}  // namespace lw::cli
