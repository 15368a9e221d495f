#pragma once

#include <iosfwd>
#include <memory>
#include <string_view>

#include <levelwire/scene.hpp>

namespace lw {

/// Plays `.play` files on a scene: emits, sends, waits and checks expectations, a step a line.
///
/// It remembers what the channels carry from the moment it is made, so make it before loading the
/// level. It must not outlive its scene, and is not for use in handlers.
class Playthrough {
public:
    explicit Playthrough(Scene& scene);
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;
    ~Playthrough();

    /// False if a step failed; the scene's diagnostics say which, and the rest is still played. If
    /// a line is no step, nothing is played.
    bool play(std::string_view path);
    /// `name` is what diagnostics call the stream.
    bool play(std::istream& steps, std::string_view name);

private:
    class Player;
    std::unique_ptr<Player> player_;
};

}  // namespace lw
