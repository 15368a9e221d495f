#pragma once

#include "files.hpp"
#include "listeners.hpp"
#include "nodes.hpp"

namespace lw::godot {

/// One run of a level. Whoever calls it holds a share, since a handler may free its node. A
/// component is given as a name or as a node. What fails says why in Godot's log.
class Level {
public:
    /// `node` emits the level's signals.
    static std::shared_ptr<Level> create(ObjectId node, std::string path, std::uint64_t seed);

    Level(ObjectId node, std::string path, std::uint64_t seed);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();

    [[nodiscard]] Nodes& nodes() { return *nodes_; }

    /// It loads the level if that has not worked yet.
    bool reload();
    void reload_changed();
    [[nodiscard]] bool is_loaded() const { return lw_is_loaded(scene_, path_.c_str()); }
    void tick(double seconds) const { lw_tick(scene_, seconds); }
    [[nodiscard]] double time() const { return lw_time(scene_); }

    void emit(const Variant& component, const std::string& output, const Variant& value);
    void send(const Variant& component, const std::string& input, const Variant& value);
    Variant state(const Variant& component, const std::string& output);
    bool listen(const Variant& component, const std::string& output, const Variant& callable);
    void stop_listening(const Variant& callable) { listeners_.remove(callable); }

    std::string save();
    bool restore(const std::string& save);

private:
    lw_scene create_scene(std::uint64_t seed);
    void report(const lw_diagnostic& found);
    template <class... Values>
    void signal(const char* name, const Values&... values) const;
    template <class Work>
    bool succeeds(Work work);
    template <class Work>
    bool succeeds_with(const Variant& component, const std::string& channel, Work work);

    ObjectId node_;
    std::string path_;
    Files files_;
    std::size_t diagnostics_ = 0;
    lw_scene scene_;
    Listeners listeners_;
    std::optional<Nodes> nodes_;
};

}  // namespace lw::godot
