#include "player.hpp"

#include <algorithm>

namespace lw::sequence {
namespace {

std::vector<Step> steps_of(const Properties& given) {
    std::string fault;
    std::vector<Step> steps = read_steps(given.get<std::string_view>("steps"), fault);
    if (!fault.empty()) given.refuse("steps", fault);
    return steps;
}

}  // namespace

Player::Player(Scene& scene, const Outputs& outputs, const Properties& given)
    : scene_(scene),
      outputs_(outputs),
      self_(given.self()),
      steps_(steps_of(given)),
      progress_(given.data<Progress>().front()) {
    if (!steps_.empty()) is_played_ = given.data<bool>(steps_.size());
    for (const Step& step : steps_) given.add_event(step.event);
}

void Player::start() {
    progress_ = {.since = kit::now(scene_), .phase = Phase::playing};
    std::ranges::fill(is_played_, false);
    scene_.emit(self_, outputs_.running, true);
    play_until(0);
}

void Player::stop() {
    progress_ = {};
    scene_.cancel_alarm(self_);
    scene_.emit(self_, outputs_.running, false);
}

void Player::pause() {
    if (progress_.phase != Phase::playing) return;
    progress_.elapsed = elapsed();
    progress_.phase = Phase::paused;
    scene_.cancel_alarm(self_);
}

void Player::resume() {
    if (progress_.phase != Phase::paused) return;
    progress_.since = kit::now(scene_);
    progress_.phase = Phase::playing;
    play_until(progress_.elapsed);
}

void Player::skip() {
    if (progress_.phase != Phase::idle) play_until(kit::longest_time);
}

/// Late in a game, scene time in seconds is no longer exact to the nanosecond.
void Player::wake() {
    if (progress_.phase == Phase::playing) play_until(std::max(elapsed(), next_time()));
}

kit::Time Player::elapsed() const {
    if (progress_.phase != Phase::playing) return progress_.elapsed;
    return kit::within_reach(progress_.elapsed + (kit::now(scene_) - progress_.since));
}

kit::Time Player::next_time() const {
    return progress_.next < steps_.size() ? steps_[progress_.next].time : 0;
}

void Player::play_until(kit::Time time) {
    while (progress_.next < steps_.size()) {
        const Step& step = steps_[progress_.next];
        if (step.time > time) return scene_.set_alarm(self_, kit::to_seconds(step.time - time));
        is_played_[progress_.next] = true;
        pass_played_steps();
        scene_.emit(self_, step.event, step.payload);
    }
    scene_.emit_together([&] {
        stop();
        scene_.emit(self_, outputs_.done);
    });
}

void Player::pass_played_steps() {
    while (progress_.next < steps_.size() && is_played_[progress_.next]) ++progress_.next;
}

}  // namespace lw::sequence
