#pragma once

// The engine that the peers of the levels storms run in. It has the event loop and the timers.

#include "levels/level_storms.hpp"

namespace lw::bench {

/// Has the engine that is playing call the handler of `output` after `ticks`, which is from 1 to
/// 63. A timer that is running starts over. It has C linkage for LuaJIT's FFI.
extern "C" void start_timer(std::uint32_t output, std::uint32_t ticks);

class PeerEngine {
public:
    explicit PeerEngine(const LevelStorm& storm) : storm_(storm), starts_(storm.outputs) {}

    /// Calls `handle(event)` for each event of the storm, and for each timer that ends.
    void play(const auto& handle) {
        become_current();
        for (const LevelEvent& event : storm_.events) {
            if (event.kind == LevelEvent::tick) [[unlikely]] {
                tick(handle);
            } else {
                handle(event);
            }
        }
    }

    void start(std::uint32_t output, std::uint32_t ticks) {
        wheel_[(now_ + ticks) % wheel_.size()].push_back({output, ++starts_[output]});
    }

private:
    struct Timer {
        std::uint32_t output;
        std::uint32_t start;  ///< A later start of the same timer cancels this one.
    };

    void become_current();

    void tick(const auto& handle) {
        std::vector<Timer>& due = wheel_[++now_ % wheel_.size()];
        for (const auto [output, start] : due) {
            if (start == starts_[output]) handle(LevelEvent{output, LevelEvent::sensor, 1});
        }
        due.clear();
    }

    const LevelStorm& storm_;
    std::vector<std::uint32_t> starts_;         ///< How often each output's timer was started.
    std::array<std::vector<Timer>, 64> wheel_;  ///< By the tick in which they end.
    std::uint32_t now_ = 0;
};

}  // namespace lw::bench
