#pragma once

#include "cast.hpp"

namespace lw::detail {

/// The steps that do something to a scene.
class Actions {
public:
    Actions(SceneCore& scene, Cast& cast) : scene_(scene), cast_(cast) {}

    void take(const Step& step);

    /// The path of a file in the folder that steps name levels from.
    std::string beside;
    /// Takes the level that was loaded last for the one being played, unless there is one.
    void choose_main_level();

private:
    void emit(std::span<const Step::Subject> subjects);
    void send(const Step::Subject& subject);
    void spawn(std::span<const Step::Subject> subjects);
    void load(const Step::Word& file);
    void stream_out(const Step::Word& file);
    void unload(const Step::Word& file);
    void reset(const Step::Word& name);
    /// With `may_be_kept`, one that is streamed out will do.
    LevelId level_at(const Step::Word& file, bool may_be_kept);
    void save(const Step::Word& file);
    void restore(const Step::Word& file);
    void reload(const Step& step);
    /// Reports it if it leads out of the root.
    std::string path_of_save(const Step::Word& file);

    SceneCore& scene_;
    Cast& cast_;
    LevelId main_level_ = 0;
    std::string main_folder_;
};

}  // namespace lw::detail
