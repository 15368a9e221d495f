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

/// Holds a level or a script that has been read and compiled, along with the files that it names. A
/// `LevelFile` never changes and is cheap to copy. You can load it any number of times, into any
/// scene.
class LevelFile {
public:
    // Moving makes a copy, so that a `LevelFile` is never left empty.
    LevelFile(const LevelFile&) = default;
    LevelFile& operator=(const LevelFile&) = default;
    ~LevelFile() = default;

    /// Returns false if the file has errors.
    explicit operator bool() const;
    /// Returns the errors and warnings from reading the file. `Scene::load` also reports them.
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const;

private:
    friend class Scene;
    explicit LevelFile(detail::LevelPlan plan);
    [[nodiscard]] const detail::LevelPlan& plan() const;

    detail::Shared plan_;
};

/// Identifies a level that has been loaded into a scene. Destroying a `Level` does not unload
/// anything, and it may outlive the scene. If the level is unloaded and a rollback brings it back,
/// the same `Level` identifies it again.
class Level {
public:
    Level() = default;

    /// Returns false if the load failed.
    explicit operator bool() const { return id_ != 0; }
    /// Returns the errors that failed the load, and any warnings from before the level's start-up.
    /// `Scene::on_diagnostic` subscribers get them too.
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    friend class Overlay;
    friend class Scene;
    std::uint64_t scene_ = 0;
    std::uint64_t id_ = 0;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace lw
