#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include <levelwire/scene.hpp>

namespace lw {

class Playthrough;

namespace detail {
/// A watcher is called as each step begins. `is_question` is true for `expect`, `print` and `why`.
using StepWatcher = Callback<void(const Place& step, bool is_question)>;
void watch_steps(Playthrough& playthrough, StepWatcher watcher);
}  // namespace detail

struct PlaythroughOptions {
    /// This callback receives the lines that a `why` step prints.
    Callback<void(std::string_view lines)> print = {};
    /// If true, a failed `expect` also prints what `why` would say. This needs tracing from the
    /// start. Otherwise tracing begins with the first playthrough that contains a `why`.
    bool explain_failures = false;
};

/// Plays `.play` files on a scene. Each line is one step, which emits, sends, waits or checks an
/// expectation.
///
/// A `Playthrough` sees only the payloads that pass after it is created, so create it before you
/// load the level. It must not outlive its scene. Do not use it from a handler.
class Playthrough {
public:
    /// A `Start` callback loads the level, and returns whether that succeeded.
    using Start = Callback<bool()>;

    explicit Playthrough(Scene& scene, PlaythroughOptions options = {});
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;
    ~Playthrough();

    /// Plays the file at `path`. If a step fails, the scene reports it, the remaining steps still
    /// run, and this returns false. If any line is not a valid step, nothing is played.
    ///
    /// Pass `start` to have the playthrough load the level. The steps can then explain the level's
    /// start-up, and act during it, as the steps of a recording do.
    bool play(std::string_view path, const Start& start = {});
    /// Plays the steps in a stream. Diagnostics use `name` as its file name.
    bool play(std::istream& steps, std::string_view name, const Start& start = {});

private:
    friend void detail::watch_steps(Playthrough& playthrough, detail::StepWatcher watcher);

    class Player;
    std::unique_ptr<Player> player_;
};

/// Records what the engine does to a scene, as a playthrough. Replaying that with `levelwire run`
/// gives the same deliveries. Create the recording before the first load. It must not outlive its
/// scene.
class Recording {
public:
    explicit Recording(Scene& scene);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

    /// Returns the playthrough so far. Its paths are relative to the folder of the first level that
    /// was loaded.
    [[nodiscard]] std::string text() const;

private:
    class Recorder;
    std::unique_ptr<Recorder> recorder_;
};

}  // namespace lw
