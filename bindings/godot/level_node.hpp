#pragma once

#include "level.hpp"

namespace lw::godot {

/// The C++ side of a `LevelwireLevel`. It starts its level once the scene is ready, and ticks it.
class LevelNode {
public:
    explicit LevelNode(Variant node) : node_(std::move(node)) {}

    void notify(std::int32_t what);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// A level that is running gives way to the new one.
    void set_path(std::string path);

    /// Null if it cannot start yet.
    std::shared_ptr<Level> level();
    /// The same, but it then says why in the log.
    std::shared_ptr<Level> needed_level();

    std::string root_path = "..";
    std::int64_t seed = 0;
    bool reloads = true;

private:
    [[nodiscard]] Variant root() const;
    void start_when_ready();
    void leave();
    void tick();

    Variant node_;
    std::string path_;
    std::shared_ptr<Level> level_;
    bool is_following_ = false;
    std::optional<Connection> root_is_ready_;
};

}  // namespace lw::godot
