#pragma once

#include <list>

#include "live/live_level.hpp"
#include "project_folder.hpp"

namespace lw::cli {

/// Answers the requests of the editor's page. It knows nothing of HTTP, and is for one thread at a
/// time.
class EditorApi {
public:
    /// The page begins with `first_file`, unless that is "".
    EditorApi(const std::filesystem::path& folder, std::string first_file, Setup setup);

    /// It throws a `BadRequest` if it cannot.
    Message answer(std::string_view name, const Message& request);

private:
    /// With the levels that a project has around that one.
    [[nodiscard]] Setup setup_for(const std::string& level) const;
    /// What one tab is playing.
    struct Player {
        std::string tab;
        std::string text;  ///< Of a file that is played with no level.
        std::optional<LiveLevel> level;
    };

    [[nodiscard]] Message list() const;
    [[nodiscard]] Message open(const std::string& path) const;
    [[nodiscard]] Message save(const Message& request) const;
    [[nodiscard]] Message keep_draft(const Message& request) const;
    [[nodiscard]] Message levels_for(const std::string& path) const;
    Message start_playing(const Message& request);
    Message play(const Message& request);

    ProjectFolder folder_;
    std::string first_file_;
    Setup setup_;
    std::list<Player> players_;  ///< The one that has played last is the first.
};

}  // namespace lw::cli
