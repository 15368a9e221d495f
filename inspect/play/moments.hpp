#pragma once

#include <vector>

#include "scene_observer.hpp"

namespace lw::detail {

/// Numbers the points at which engine code can run, alike in a game and in its replay: each
/// handler, and the subscribers of each emission. The alarms of the engine's own types do not ring
/// in a replay, and so have no number.
class Moments : public SceneObserver {
public:
    void entered(const Binding* handler) override {
        const bool is_replayed =
            handler != nullptr && components_.type(handler->component).is_replayable;
        const bool is_alarm = handler != nullptr && handler->channel == 0;
        open_.push_back({is_alarm && !is_replayed ? 0 : ++count_, is_replayed});
    }
    void left() override {
        // It may have been added inside a handler.
        if (!open_.empty()) open_.pop_back();
    }
    void came_due(ComponentIndex alarm_of) override {
        if (alarm_of == 0 || components_.type(alarm_of).is_replayable) ++come_due_;
    }
    void ticking(double /*seconds*/) override { count_ = come_due_ = 0; }

protected:
    explicit Moments(const Components& components) : components_(components) {}
    ~Moments() = default;

    [[nodiscard]] const Components& components() const { return components_; }

    /// The innermost that is going on; 0 for none.
    [[nodiscard]] std::size_t moment() const { return open_.empty() ? 0 : open_.back().number; }
    [[nodiscard]] bool is_in_replayed_handler() const {
        return !open_.empty() && open_.back().is_replayed;
    }
    /// In this tick.
    [[nodiscard]] std::size_t come_due() const { return come_due_; }
    void count_anew() { count_ = 0; }

private:
    struct Open {
        std::size_t number;
        bool is_replayed;
    };

    const Components& components_;
    std::vector<Open> open_;
    std::size_t count_ = 0;
    std::size_t come_due_ = 0;
};

}  // namespace lw::detail
