#pragma once

#include <optional>

#include "time.hpp"

namespace lw::kit {

/// A component has one alarm. This shares it between work that is due at a certain time and work
/// that is done in each tick, so that neither makes the other late.
class Alarm {
public:
    /// Stands for the start of a tick where a time is expected. No other alarm can be due at 0.
    static constexpr Time tick_start = 0;

    Alarm(Scene& scene, Component self) : scene_(scene), self_(self) {}

    /// Sets it for `due`, which must be later than now, or for the start of the next tick if that
    /// is needed and comes first. An alarm that `is_due` is left alone, so call this again from the
    /// `on_alarm` handler.
    void set(std::optional<Time> due, bool needs_next_tick);
    void cancel();
    /// Whether it will go off before any more time passes.
    [[nodiscard]] bool is_due() const { return set_for_ && goes_off_at_ <= now(scene_); }

    /// The `on_alarm` handler must call this first. It returns what the alarm was set for.
    Time ring();

    // The scene saves the alarm itself. These keep what it is for.
    [[nodiscard]] std::optional<Time> set_for() const { return set_for_; }
    void restore(std::optional<Time> set_for);

private:
    Scene& scene_;
    Component self_;
    std::optional<Time> set_for_;
    Time goes_off_at_ = 0;
};

}  // namespace lw::kit
