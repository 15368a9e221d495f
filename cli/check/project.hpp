#pragma once

#include <map>
#include <memory>

#include "session.hpp"

namespace lw::cli {

inline constexpr std::string_view project_file_name = "levelwire.json";

/// What a `levelwire.json` says. Its paths start from the working directory.
struct Project {
    struct Level {
        std::string path;
        std::vector<std::string> slices;
    };

    std::string folder;
    std::optional<Schema> schema = {};
    std::string root = {};
    std::vector<Level> levels = {};
    /// The file itself, and its schema's.
    std::vector<std::string> files = {};
    std::vector<Diagnostic> faults = {};  ///< With any, it must not be used.

    /// The levels that it is a slice of, and theirs, with the outermost first.
    [[nodiscard]] std::vector<std::string> levels_around(const std::string& slice) const;
    /// The outermost level, and all that belongs to it. It is `level` alone if nothing does.
    [[nodiscard]] std::vector<std::string> all_with(const std::string& level) const;
};

/// Its schema is read as `given` says, and must be inside that root.
Project read_project(const DataFile& file, const Setup& given);

/// Finds the project of each path, and reads it once.
class Projects {
public:
    /// What the command line says counts before what a project does.
    explicit Projects(Setup given) : given_(std::move(given)) {}

    /// The nearest above the path, though not above `--root`. Null if there is none.
    std::shared_ptr<const Project> of(const std::string& path);
    /// Nothing if the project has faults. They are reported the first time.
    std::optional<Setup> setup_for(const std::string& path, const Session::Report& report);

private:
    Setup given_;
    std::map<std::string, std::shared_ptr<const Project>> by_folder_;
    std::vector<const Project*> reported_;
};

/// However the two are spelt, and even if they are not on disk.
bool is_same_file(const std::string& path, const std::string& other);
/// Absolute, with `.` and `..` worked out.
std::string full_path(const std::string& path);

}  // namespace lw::cli
