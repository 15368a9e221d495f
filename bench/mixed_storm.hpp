#pragma once

#include "rig.hpp"

namespace lw::bench {

/// A random level of 10,000 pipes of many shapes, and random events for it; the same on every run.
/// It shows whether a tuning helps in general, or only one line of one storm.
class MixedStorm {
public:
    static constexpr std::size_t events_a_frame = 10'000;

    explicit MixedStorm(bool native_code = true);

    /// The next events, and a tick.
    void play_frame();

private:
    enum class Channel : std::uint8_t { pressed, hit, boost, armor, angle, score, name, aim };

    struct Event {
        Component from;
        Channel channel;
        std::uint32_t value;
    };

    void make_events();
    void emit(const Event& event);

    Rig rig_;
    std::vector<Component> players_;
    std::vector<Event> events_;
    std::size_t next_ = 0;
};

}  // namespace lw::bench
