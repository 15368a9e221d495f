#pragma once

#include <cstdint>
#include <vector>

#include <levelwire/callback.hpp>
#include <levelwire/diagnostic.hpp>

namespace lw {
class Scene;
namespace detail {
struct LevelPlan;
}

/// A level or script that has been read and compiled, with the files that it names. It never
/// changes, is cheap to copy, and can be loaded any number of times, into any scene.
class LevelFile {
public:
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

/// What one load put into a scene. Dropping this leaves the level loaded.
class Level {
public:
    Level() = default;

    /// False if the load failed.
    explicit operator bool() const { return id_ != 0; }
    /// Why it failed, and any warnings from before its start-up. Subscribers get them as well.
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    friend class Scene;

    const Scene* scene_ = nullptr;
    std::uint64_t id_ = 0;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace lw
