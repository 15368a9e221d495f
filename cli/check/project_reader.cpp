// Reads `levelwire.json`.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "kit/element.hpp"
#include "name_pattern.hpp"
#include "project.hpp"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

class ProjectReader {
public:
    ProjectReader(Project& project, const Setup& given) : project_(project), given_(given) {}

    bool read(const kit::Element& top) {
        top.allow_only({"version", "schema", "root", "slices"});
        if (top["version"] && top["version"].whole() != 1) {
            top["version"].refuse(
                fmt::format("this is {}, and this levelwire reads only 1", top["version"].whole()));
        }
        if (top["root"]) {
            project_.root = inner_path(top["root"], top["root"].text());
            if (!fs::is_directory(project_.root, error_))
                top["root"].refuse("there is no such folder");
        }
        for (const kit::Element& level : top["slices"].members()) {
            Project::Level& added = project_.levels.emplace_back();
            added.path = inner_path(level, std::string(level.key()));
            if (!fs::is_regular_file(added.path, error_)) level.refuse("there is no such level");
            for (const kit::Element& slice : level.items()) add_slices(slice, added);
        }
        if (top["schema"]) read_its_schema(top["schema"]);
        return true;
    }

private:
    [[nodiscard]] std::string path_from(std::string written) const {
        std::ranges::replace(written, '\\', '/');
        fs::path path = (fs::path(project_.folder) / written).lexically_normal();
        return (path.has_filename() ? path : path.parent_path()).generic_string();
    }

    bool is_inside(const std::string& path, const std::string& folder) {
        const fs::path below =
            fs::weakly_canonical(full_path(path), error_)
                .lexically_relative(fs::weakly_canonical(full_path(folder), error_));
        return !below.empty() && *below.begin() != "..";
    }

    /// A project may come with a mod, and must not open the rest of the disk to the editor.
    std::string inner_path(const kit::Element& at, const std::string& written) {
        std::string path = path_from(written);
        if (!is_inside(path, project_.folder)) {
            at.refuse("this leads out of the project's folder",
                      "move `levelwire.json` up, to a folder that holds it");
        }
        return path;
    }

    void add_slices(const kit::Element& entry, Project::Level& level) {
        const fs::path written = inner_path(entry, entry.required().text());
        const fs::path folder = written.has_parent_path() ? written.parent_path() : ".";
        std::vector<std::string> found;
        for (fs::directory_iterator next(folder, error_), end; next != end;
             next.increment(error_)) {
            const fs::path name = next->path().filename();
            if (detail::matches_pattern(written.filename().string(), name.string()) &&
                next->is_regular_file(error_))
                found.push_back((written.parent_path() / name).generic_string());
        }
        if (found.empty()) {
            entry.refuse(
                "there is no such file",
                "the path starts from this file's folder, and its last part may have `*` and `?`");
        }
        std::ranges::sort(found);
        std::erase(found, level.path);
        std::ranges::move(found, std::back_inserter(level.slices));
    }

    void read_its_schema(const kit::Element& entry) {
        const std::string path = project_.files.emplace_back(path_from(entry.text()));
        if (!given_.root.empty() && !is_inside(path, given_.root))
            entry.refuse("this leads out of the folder of `--root`");
        if (!fs::is_regular_file(path, error_))
            entry.refuse("there is no such file", "the path starts from this file's folder");
        auto read = read_schema(path, given_.read_file);
        if (auto* schema = std::get_if<Schema>(&read))
            return void(project_.schema = std::move(*schema));
        // Its text may be private, and a diagnostic would show a line of it.
        if (!is_inside(path, project_.folder))
            entry.refuse("this file is no schema", "`--schema` tells what is wrong with it");
        project_.faults.push_back(std::get<Diagnostic>(std::move(read)));
    }

    Project& project_;
    const Setup& given_;
    std::error_code error_;
};

}  // namespace

Project read_project(const DataFile& file, const Setup& given) {
    const fs::path folder = fs::path(file.path()).parent_path();
    Project project{.folder = folder.empty() ? "." : folder.generic_string(),
                    .files = {file.path()}};
    std::vector<Diagnostic> found;
    kit::Element::read_file(file, found, [&](const kit::Element& top) {
        return ProjectReader(project, given).read(top);
    });
    for (Diagnostic& fault : found) {
        fault.code = "LW0706";
        project.faults.push_back(std::move(fault));
    }
    return project;
}

}  // namespace lw::cli
