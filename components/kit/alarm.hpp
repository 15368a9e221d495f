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

    /// What play changes, for a component that keeps it in `Properties::data`.
    struct Data {
        Time set_for = -1;  ///< Negative while it is not set.
        Time goes_off_at = 0;
    };

    Alarm(Scene& scene, Component self) : Alarm(scene, self, own_data_) {}
    /// `data` must outlive it.
    Alarm(Scene& scene, Component self, Data& data) : scene_(scene), self_(self), data_(data) {}
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    ~Alarm() = default;

    /// Sets it for `due`, which must be later than now, or for the start of the next tick if that
    /// is needed and comes first. An alarm that `is_due` is left alone, so call this again from the
    /// `on_alarm` handler.
    void set(std::optional<Time> due, bool needs_next_tick);
    void cancel();
    /// Whether it will go off before any more time passes.
    [[nodiscard]] bool is_due() const { return set_for() && data_.goes_off_at <= now(scene_); }

    /// The `on_alarm` handler must call this first. It returns what the alarm was set for.
    Time ring();

    [[nodiscard]] std::optional<Time> set_for() const {
        return data_.set_for >= 0 ? std::optional(data_.set_for) : std::nullopt;
    }

    // The scene saves the alarm itself. These keep what it is for.
    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    Scene& scene_;
    Component self_;
    Data own_data_;
    Data& data_;
};

}  // namespace lw::kit
