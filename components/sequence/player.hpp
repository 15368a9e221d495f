#pragma once

#include <span>

#include "steps.hpp"

namespace lw::sequence {

struct Outputs {
    Output<bool> running;
    Output<> done;
};

/// Plays the steps of one component. Its alarm is set for the next step, so the length of ticks
/// does not matter.
class Player {
public:
    Player(Scene& scene, const Outputs& outputs, const Properties& given);

    void start();
    void stop();
    void pause();
    void resume();
    void skip();
    void wake();

    // In player_saves.cpp.
    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    enum class Phase : std::uint8_t { idle, playing, paused };

    struct Progress {
        kit::Time elapsed = 0;  ///< As it was at the scene time `since`.
        kit::Time since = 0;
        std::size_t next = 0;  ///< The first step that has not been played.
        Phase phase = Phase::idle;
    };

    [[nodiscard]] kit::Time elapsed() const;
    /// 0 if no step is left, so that the end is due at once.
    [[nodiscard]] kit::Time next_time() const;
    /// Emits the steps up to that time, and then waits for the next, or ends.
    void play_until(kit::Time time);
    void pass_played_steps();

    Scene& scene_;
    Outputs outputs_;
    Component self_;
    std::vector<Step> steps_;

    // The plain data.
    Progress& progress_;
    /// For each step. An edit can move one that has been played behind one that has not.
    std::span<bool> is_played_;
};

}  // namespace lw::sequence
