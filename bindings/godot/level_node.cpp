#include "level_node.hpp"

#include <utility>

#include "log.hpp"

namespace lw::godot {
namespace {

// The internal ones leave `_physics_process` and its switch to a script that extends the node.
constexpr std::int32_t exit_tree = 11;
constexpr std::int32_t internal_physics_process = 26;
constexpr std::int32_t post_enter_tree = 27;

}  // namespace

void LevelNode::notify(std::int32_t what) {
    switch (what) {
        case post_enter_tree: return start_when_ready();
        case exit_tree: return leave();
        case internal_physics_process: return tick();
        default: return;
    }
}

void LevelNode::set_path(std::string path) {
    // As elsewhere in Godot, a bare path starts from the project's folder.
    path_ =
        path.empty() || path.find("://") != std::string::npos ? std::move(path) : "res://" + path;
    leave();
    level_.reset();
    if (node_.ask("is_inside_tree").truth()) start_when_ready();
}

std::shared_ptr<Level> LevelNode::level() {
    if (is_following_ || path_.empty()) return level_;
    const Variant top = root();
    if (!top.ask("is_node_ready").truth()) return level_;

    const bool is_new = level_ == nullptr;
    if (is_new) level_ = Level::create(node_.id(), path_, seed);
    is_following_ = true;
    // What follows runs the game's code, which may free this node.
    std::shared_ptr<Level> running = level_;
    running->nodes().follow(top);
    if (is_new) running->reload();
    return running;
}

std::shared_ptr<Level> LevelNode::needed_level() {
    std::shared_ptr<Level> running = level();
    if (running != nullptr) return running;
    log_error(path_, path_.empty() ? "`level_path` is not set"
                                   : "the level has not started; wait for its signal `loaded`");
    return nullptr;
}

Variant LevelNode::root() const {
    if (!node_.ask("is_inside_tree").truth()) return {};
    return node_.ask("get_node_or_null", root_path);
}

void LevelNode::start_when_ready() {
    node_.call("set_physics_process_internal", true);
    const Variant top = root();
    if (top.id() == 0) {
        log_error(path_, "`root_path` leads to no node");
    } else if (top.ask("is_node_ready").truth()) {
        level();
    } else {
        root_is_ready_.emplace(top, "ready", [this](Arguments /*none*/) { level(); });
    }
}

// The level is kept, so that a scene which is taken out of the tree for a while goes on.
void LevelNode::leave() {
    root_is_ready_.reset();
    if (!std::exchange(is_following_, false)) return;
    const std::shared_ptr<Level> running = level_;
    running->nodes().let_go();
}

void LevelNode::tick() {
    const double seconds = node_.ask("get_physics_process_delta_time").number();
    const bool watches = reloads && Variant::singleton("OS").ask("is_debug_build").truth();
    const std::shared_ptr<Level> running = level();
    if (running == nullptr) return;
    if (watches) running->reload_changed();
    running->tick(seconds);
}

}  // namespace lw::godot
