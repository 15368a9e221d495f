#pragma once

#include <functional>
#include <set>
#include <string>

#include "saves/save_parts.hpp"

namespace lw::detail {

/// Takes levels in and out of a scene. A level is loaded, streamed out, or not there at all.
class Levels {
public:
    /// `changed` is given the path of each level that has come or gone.
    Levels(SaveParts& parts, std::function<void(const std::string&)> changed)
        : in_(parts), library_(parts.build.library), changed_(std::move(changed)) {}

    /// If set, it is called as a level streams out, while that is still there.
    std::function<void(LevelId, const std::shared_ptr<const KeptLevel>&)> on_keeping;

    /// If a level with that path is streamed out, or is about to be, the result is that one.
    LoadResult load(const LevelPlan& plan);
    /// It may be streamed out.
    void unload(LevelId level);
    /// Once the scene has settled.
    void stream_out(LevelId level);
    [[nodiscard]] bool is_leaving(LevelId level) const { return leaving_.contains(level); }

    // These two are for a scene that has settled.
    void stream_out_now(LevelId level);
    /// Streams the level out, if it is loaded, and has its next load start anew.
    void reset(const std::string& path);

    /// Of a level that is loaded or streamed out, and otherwise "".
    [[nodiscard]] std::string path_of(LevelId level) const;
    /// For when the outside call has settled.
    void tidy() { leaving_.clear(); }

private:
    /// False if a hook has failed, which is reported.
    bool put_away(LevelId level);
    /// Those that `stays` accepts keep their places in groups. The others are gone.
    void forget_components(const KeptLevel& kept, const std::function<bool(std::uint64_t)>& stays);
    LoadResult load_afresh(LevelId level, const LevelPlan& plan);

    SaveParts& in_;
    Library& library_;
    std::function<void(const std::string&)> changed_;
    std::set<LevelId> leaving_;
};

}  // namespace lw::detail
