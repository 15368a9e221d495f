#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lw::godot {

/// levelwire takes `res:` for a folder, and tidies `res://a` to `res:/a`. This undoes that. It
/// gives "" for a path that is in neither `res://` nor `user://`.
std::string godot_path(std::string_view path);

/// Reads a level's files through `FileAccess`, which also finds them in a pack, and watches them.
class Files {
public:
    /// Null if there is no such file.
    const std::string* read(const std::string& path);
    /// Those that have been asked for.
    [[nodiscard]] std::vector<std::string> paths() const;
    /// Whether one has changed, and has been written to its end. It may be asked in each frame.
    bool take_news();

private:
    using Clock = std::chrono::steady_clock;

    struct Watched {
        std::optional<std::string> in_use;
        std::optional<std::string> seen;
        Clock::time_point seen_since;
    };

    std::map<std::string, Watched> watched_;
    Clock::time_point next_look_;
};

}  // namespace lw::godot
