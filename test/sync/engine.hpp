#pragma once

#include <random>
#include <set>
#include <utility>

#include <levelwire/scene.hpp>

#include "world.hpp"

namespace lw::test::sync {

/// All that the engine knows. To roll it back is to copy it.
struct EngineState {
    std::vector<Component> pads;     ///< Those that it emits from, alive or not.
    std::vector<Component> spawned;  ///< Oldest first.
    std::vector<Component> watched;  ///< Those that it has subscribed to before play.
};

/// A game around a scene. What it does in a frame follows from its state and that frame's input.
class Engine {
public:
    /// The scene is empty until `start` or a restore.
    Engine(const Files& files, std::uint32_t seed, bool native_code);

    /// Loads all levels and subscribes. False if one does not load.
    bool start();
    /// Returns all that was delivered and heard, in order.
    std::vector<std::string> play_frame(std::uint32_t input);
    /// The part of a frame that needs nothing but the main level, and takes no time.
    void play_with_main_level(std::uint32_t input);
    /// All that was delivered and heard since the last call, in order.
    std::vector<std::string> take_log() { return std::exchange(log_, {}); }
    /// Replaces the handles in `state` by this scene's, and subscribes again.
    void find_handles_by_id();

    Scene scene;
    EngineState state;
    std::set<std::string> signs;  ///< What has happened in frames; see `signs_of_life`.
    std::string errors;           ///< Those that the worlds are not meant to cause.
    double seconds_away = 0;      ///< The log's times leave this out.

private:
    void define_types();
    void subscribe();
    std::size_t below(std::size_t count) { return random_() % count; }
    [[nodiscard]] std::int64_t nanoseconds() const;
    Component any_pad();
    void use_pad();
    void spawn();
    void destroy_named();
    void destroy();
    void reset();
    void swap_slice();

    struct PadOutputs {
        Output<> clicked;
        Output<> animation_finished;
        Output<int> number;
        Output<int> posted;
        Output<int> level;
        Output<std::string> word;
        Output<Component> who;
    };

    PadOutputs pad_;
    std::mt19937 random_;
    std::vector<std::string> log_;
    Connection diagnostics_;
    Connection removals_;
    std::vector<Connection> subscriptions_;
};

}  // namespace lw::test::sync
