#include "fan.hpp"

#include <utility>

#include "wave.hpp"

namespace lw::detail {

void Fan::play_whole_wave(Wave& wave, const Instruction* entry, Value* /*cells*/, Tagged payload) {
    wave.prepare(payload);
    wave.play(*reinterpret_cast<const Fan*>(entry), payload);
    wave.deliver_all();
}

LEVELWIRE_INLINE void Wave::play(const Run& run, Tagged value) {
    enter(*run.start.script);
    run.code->step(*this, run.code, run.start.cell, value);
    while (const Instruction* paused = resume_at_) {
        resume_at_ = nullptr;
        paused->step(*this, paused, run.start.cell, {});
    }
}

/// Calls `after_each` between one run and the next.
LEVELWIRE_INLINE void Wave::play_runs(const Fan& fan, Tagged value, auto after_each) {
    deliveries_.make_room(fan.pipes);
    const auto play_one = [&](const Run& run) {
        play(run, value);
        after_each();
    };
    const auto* chosen =
        fan.thresholds != nullptr ? fan.thresholds->choose(value, lists_.era()) : nullptr;
    if (chosen == nullptr) {
        for (const Run& run : fan.runs) play_one(run);
    } else {
        for (const std::uint32_t number : *chosen) play_one(fan.runs[number]);
    }
}

void Wave::play(const Fan& fan, Tagged payload) {
    play_runs(fan, payload, [&] {
        if (next_fan_ == nullptr) return;
        play_node_fans();
        deliveries_.make_room(fan.pipes);
    });
}

/// Only the last run in a script can fan out, so a loop does, where calls would nest.
void Wave::play_node_fans() {
    while (Fan* fan = std::exchange(next_fan_, nullptr)) {
        if (fan->status == Fan::Status::unwritten) lists_.write_node_fan(*fan);
        if (fan->status == Fan::Status::ready) {
            play_runs(*fan, fan->source.cell->tagged(), [] {});
        } else {
            seeds_.push_back(fan->source);
            spread();
        }
    }
}

}  // namespace lw::detail
