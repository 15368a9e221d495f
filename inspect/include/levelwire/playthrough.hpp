#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include <levelwire/scene.hpp>

namespace lw {

class Playthrough;

namespace detail {
/// Hears of each step as it begins. A question is an `expect`, a `print` or a `why`.
using StepWatcher = Callback<void(const Place& step, bool is_question)>;
void watch_steps(Playthrough& playthrough, StepWatcher watcher);
}  // namespace detail

struct PlaythroughOptions {
    /// Gets the lines that a `why` step prints.
    Callback<void(std::string_view lines)> print = {};
    /// Whether a failed `expect` prints its `why` too. That takes tracing, which otherwise begins
    /// with the first playthrough that has a `why`.
    bool explain_failures = false;
};

/// Plays `.play` files on a scene: emits, sends, waits and checks expectations, a step a line.
///
/// It remembers what the channels carry from the moment it is made, so make it before loading the
/// level. It must not outlive its scene, and is not for use in handlers.
class Playthrough {
public:
    /// Loads the level, and says whether that went well.
    using Start = Callback<bool()>;

    explicit Playthrough(Scene& scene, PlaythroughOptions options = {});
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;
    ~Playthrough();

    /// False if a step failed; the scene's diagnostics say which, and the rest is still played. If
    /// a line is no step, nothing is played. With `start`, the steps can explain the level's
    /// start-up, and take part in it as a recording does.
    bool play(std::string_view path, const Start& start = {});
    /// `name` is what diagnostics call the stream.
    bool play(std::istream& steps, std::string_view name, const Start& start = {});

private:
    friend void detail::watch_steps(Playthrough& playthrough, detail::StepWatcher watcher);

    class Player;
    std::unique_ptr<Player> player_;
};

/// Writes down what the engine does to a scene, as a playthrough that `levelwire run` replays to
/// the same deliveries. Make it before the first load. It must not outlive its scene.
class Recording {
public:
    explicit Recording(Scene& scene);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

    /// The playthrough so far. It names slices from the folder of the first level.
    [[nodiscard]] std::string text() const;

private:
    class Recorder;
    std::unique_ptr<Recorder> recorder_;
};

}  // namespace lw
