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

private:
    void emit(std::span<const Step::Subject> subjects);
    void send(const Step::Subject& subject);
    void spawn(std::span<const Step::Subject> subjects);
    void load(const Step::Word& file);
    void unload(const Step::Word& file);
    [[nodiscard]] LevelId find_level(const std::string& path) const;

    SceneCore& scene_;
    Cast& cast_;
};

}  // namespace lw::detail
