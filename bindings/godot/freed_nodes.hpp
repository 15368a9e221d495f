#pragma once

#include <set>
#include <string>

#include <levelwire/levelwire.h>

namespace lw::godot {

/// The names of the nodes that the level has freed. Saves hold them, so that a key which has been
/// picked up is not there again in a fresh scene.
class FreedNodes {
public:
    explicit FreedNodes(lw_scene scene);
    FreedNodes(const FreedNodes&) = delete;
    FreedNodes& operator=(const FreedNodes&) = delete;

    void note(const std::string& name);
    /// For when another node has taken the name.
    void forget(const std::string& name) { names_.erase(name); }
    [[nodiscard]] const std::set<std::string>& names() const { return names_; }

private:
    std::set<std::string> names_;
};

}  // namespace lw::godot
