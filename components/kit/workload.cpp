#include "workload.hpp"

#include <fmt/format.h>

#include <utility>

namespace lw::kit {

Workload::Workload(const Scene& scene, std::uint64_t least_emissions) : scene_(scene) {
    const auto emissions = std::max<std::uint64_t>(scene.limits().emissions, least_emissions);
    limit_ = std::min(emissions, UINT64_MAX / steps_an_emission) * steps_an_emission;
}

bool Workload::needs_settling(Component component) {
    constexpr Time second = 1'000'000'000;
    const Time time = now(scene_);
    const Time end = tick_end(scene_);
    // A component that has been destroyed is never told that all has settled.
    const bool has_lost_settler = settler_ && !scene_.is_alive(settler_);
    if (end != tick_end_ || time < first_work_at_ || time - first_work_at_ >= second ||
        has_lost_settler) {
        begin_period();
        tick_end_ = end;
        first_work_at_ = time;
    }
    has_worked_since_settling_ = true;
    // The engine's calls come at the two ends of a tick. In between, a loop of very short waits
    // lets the scene settle after each turn, so settling must not renew the limit there.
    if (settler_ || (time != first_work_at_ && time != end)) return false;
    settler_ = component;
    return true;
}

bool Workload::settle(Component component) {
    if (component != settler_) return false;
    // A loop may go on from another `on_settled` handler, so only a round with no work ends it.
    if (std::exchange(has_worked_since_settling_, false)) return true;
    begin_period();
    return false;
}

Workload::Verdict Workload::admit(Share& share) {
    if (share.period_ != period_) {
        share = {};
        share.period_ = period_;
    }
    if (share.is_stopped_) return Verdict::stay_stopped;
    if (++share.turns_ <= free_turns) return Verdict::go_on;
    if (share.turns_ == free_turns + 1) ++busy_shares_;
    // A worker that has done less than half of the average is a bystander.
    if (steps_ <= limit_ || share.steps_ < steps_ / busy_shares_ / 2) return Verdict::go_on;
    // The others get its steps back, so that they are not stopped for what it has done.
    steps_ -= share.steps_;
    --busy_shares_;
    share.is_stopped_ = true;
    return Verdict::stop;
}

void Workload::charge(Share& share, std::uint64_t steps) {
    if (share.period_ != period_ || share.turns_ <= free_turns || share.is_stopped_) return;
    share.steps_ += steps;
    steps_ += steps;
}

void Workload::reset() {
    begin_period();
    tick_end_ = -1;
}

void Workload::begin_period() {
    ++period_;
    steps_ = busy_shares_ = 0;
    settler_ = {};
}

std::string Workload::reason() const {
    return fmt::format("was stopped at the limit of {} steps in one call or tick",
                       fmt::group_digits(limit_));
}

}  // namespace lw::kit
