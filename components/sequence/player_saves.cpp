// A save lists the steps, so that each is played once even if an edit has given it another time.

#include <algorithm>
#include <map>

#include "player.hpp"

namespace lw::sequence {
namespace {

struct SavedStep {
    Step step;
    bool is_played = false;
    bool is_matched = false;
};

std::vector<SavedStep> saved_steps(const SavedData& data) {
    std::vector<SavedStep> saved;
    for (std::string& event : data.list<std::string>("event")) {
        const std::size_t at = saved.size();
        saved.push_back({{kit::within_reach(data.get<kit::Time>("time", at).value_or(0)),
                          std::move(event), data.get<std::string>("payload", at).value_or("")},
                         data.get<bool>("played", at).value_or(false)});
    }
    return saved;
}

/// Pairs the steps that have no answer yet with saved ones that have the same key, in order.
void match_steps(const std::vector<Step>& steps, std::vector<SavedStep>& saved,
                 std::vector<std::optional<bool>>& was_played, Step (*key_of)(const Step&)) {
    std::multimap<Step, SavedStep*> unmatched;
    for (SavedStep& former : saved) {
        if (!former.is_matched) unmatched.emplace(key_of(former.step), &former);
    }
    for (std::size_t at = 0; at < steps.size(); ++at) {
        if (was_played[at].has_value()) continue;
        const Step key = key_of(steps[at]);
        const auto found = unmatched.lower_bound(key);
        if (found == unmatched.end() || found->first != key) continue;
        found->second->is_matched = true;
        was_played[at] = found->second->is_played;
        unmatched.erase(found);
    }
}

Step whole_step(const Step& step) { return step; }
Step without_time(const Step& step) { return {0, step.event, step.payload}; }

}  // namespace

void Player::save(SavedData& data) const {
    if (progress_.phase == Phase::idle) return;
    data.put("elapsed", elapsed());
    if (progress_.phase == Phase::paused) data.put("paused", true);
    if (detail::is_for_search(data)) return data.put("next", progress_.next);
    for (std::size_t at = 0; at < steps_.size(); ++at) {
        data.put("time", steps_[at].time);
        data.put("event", steps_[at].event);
        data.put("payload", steps_[at].payload);
        data.put("played", is_played_[at]);
    }
}

void Player::restore(const SavedData& data) {
    const auto saved_elapsed = data.get<kit::Time>("elapsed");
    if (!saved_elapsed) return stop();
    const kit::Time elapsed = kit::within_reach(*saved_elapsed);
    progress_ = {.elapsed = elapsed,
                 .since = kit::now(scene_),
                 .phase = data.get<bool>("paused") == true ? Phase::paused : Phase::playing};

    std::vector<SavedStep> saved = saved_steps(data);
    std::vector<std::optional<bool>> was_played(steps_.size());
    for (const auto key_of : {whole_step, without_time})
        match_steps(steps_, saved, was_played, key_of);
    // A new step is not played if its time has passed.
    for (std::size_t at = 0; at < steps_.size(); ++at)
        is_played_[at] = was_played[at].value_or(steps_[at].time <= elapsed);
    pass_played_steps();

    // Setting the same alarm again would put it behind the others that are due at that time.
    const auto awaited = std::ranges::find(saved, false, &SavedStep::is_played);
    const kit::Time awaited_time = awaited != saved.end() ? awaited->step.time : 0;
    if (progress_.phase == Phase::playing && awaited_time != next_time())
        scene_.set_alarm(self_, kit::to_seconds(next_time() - elapsed));
}

}  // namespace lw::sequence
