#pragma once

#include <cstdint>
#include <vector>

#include <levelwire/callback.hpp>
#include <levelwire/diagnostic.hpp>

namespace lw {
class Overlay;
class Scene;

namespace detail {
struct LevelPlan;
}

/// A level or script that has been read and compiled, with the files that it names. It never
/// changes, is cheap to copy, and can be loaded any number of times, into any scene.
class LevelFile {
public:
    // A move copies, so that none is ever empty.
    LevelFile(const LevelFile&) = default;
    LevelFile& operator=(const LevelFile&) = default;
    ~LevelFile() = default;

    /// False if it has errors.
    explicit operator bool() const;
    /// Loading it reports these too.
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const;

private:
    friend class Scene;
    explicit LevelFile(detail::LevelPlan plan);
    [[nodiscard]] const detail::LevelPlan& plan() const;

    detail::Shared plan_;
};

/// What one load put into a scene. Dropping this leaves the level loaded, and it may outlive the
/// scene. If the level is unloaded and a rollback brings it back, this names it again.
class Level {
public:
    Level() = default;

    /// False if the load failed.
    explicit operator bool() const { return id_ != 0; }
    /// Why it failed, and any warnings from before its start-up. Subscribers get them as well.
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    friend class Overlay;
    friend class Scene;
    std::uint64_t scene_ = 0;
    std::uint64_t id_ = 0;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace lw
