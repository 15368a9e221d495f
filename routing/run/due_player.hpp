#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "dispatcher.hpp"

namespace lw::detail {

/// Plays the delays and alarms that come due in a tick, each as if it were an outside call.
class DuePlayer {
public:
    DuePlayer(Dispatcher& dispatcher, Wave& wave, Clock& clock, RunawayGuard& guard,
              const Components& components, const Limits& limits)
        : dispatcher_(dispatcher),
          wave_(wave),
          clock_(clock),
          guard_(guard),
          components_(components),
          limits_(limits) {}

    /// Inside `Dispatcher::run`, once the clock has begun the tick.
    void play();

    /// Changes whenever a long tick gets its budget anew.
    [[nodiscard]] std::uint64_t renewals() const { return renewals_; }

private:
    void play(const Due& due);
    /// An alarm that emits nothing passes the runaway guard, so alarms have a count of their own.
    bool may_ring(ComponentIndex component);
    void renew();

    Dispatcher& dispatcher_;
    Wave& wave_;
    Clock& clock_;
    RunawayGuard& guard_;
    const Components& components_;
    const Limits& limits_;
    std::uint64_t renewals_ = 0;
    std::size_t alarms_ = 0;
    std::unordered_map<ComponentIndex, std::size_t> alarms_past_limit_;
};

}  // namespace lw::detail
