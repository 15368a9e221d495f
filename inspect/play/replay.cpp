#include "replay.hpp"

#include <levelwire/detail/search.hpp>

namespace lw::detail {

void Replay::take(const Step& step, std::span<const Step> attached) {
    if (step.ticks == 0) return;
    load_dice(attached);
    for (std::size_t tick = 1; tick < step.ticks; ++tick) actions_.take(step);
    begin(attached);
    const auto action = [&] { attempt([&] { actions_.take(step); }); };
    const bool passes_time = step.kind == Step::Kind::wait || step.kind == Step::Kind::tick;
    // A lone emission is left to take the path that an engine's takes.
    passes_time || attached.empty() ? action() : call(action);
    end();
}

void Replay::start(const std::function<void()>& load, std::span<const Step> attached) {
    load_dice(attached);
    begin(attached);
    call(load);
    end();
}

void Replay::load_dice(std::span<const Step> attached) {
    for (const Step& step : attached) {
        if (step.kind == Step::Kind::rolled) rolls_.emplace(step.subjects[0].component.text, &step);
    }
    if (!rolls_.empty()) scene_.choose_side = std::bind_front(&Replay::side_for, this);
}

std::optional<std::uint64_t> Replay::side_for(ComponentIndex roller, std::uint64_t sides) {
    const std::string name = name_in_steps(components(), roller);
    const auto next = rolls_.lower_bound(name);
    if (sides == countless_sides || next == rolls_.end() || next->first != name)
        return std::nullopt;
    const Step* line = rolls_.extract(next).mapped();
    const std::uint64_t side = std::stoull(line->subjects[0].payload.text);
    if (side >= 1 && side <= sides) return side;
    if (bad_roll_ == nullptr) bad_roll_ = line;
    return std::nullopt;
}

void Replay::check_dice() {
    scene_.choose_side = nullptr;
    const Step* unused = rolls_.empty() ? nullptr : rolls_.begin()->second;
    rolls_.clear();
    if (const Step* bad = std::exchange(bad_roll_, nullptr)) {
        cast_.fail(code::bad_step, bad->subjects[0].payload.span, "this roll has no such side",
                   "the sides count from 1");
    }
    if (unused != nullptr) {
        cast_.fail(code::bad_step, unused->span, "the step above did not make this roll",
                   "`rolled` goes right below the step that rolls, or at the top for start-up");
    }
}

void Replay::begin(std::span<const Step> attached) {
    rest_ = attached;
    for (const Step& step : attached) {
        if (step.kind == Step::Kind::state) states_.emplace(step.subjects[0].component.text, &step);
    }
    begin_call();
}

void Replay::begin_call() {
    if (!during_.empty() && missed_ == nullptr) missed_ = during_.begin()->second;
    during_.clear();
    count_anew();
    for (; !rest_.empty() && rest_.front().anchor != Step::Anchor::at; rest_ = rest_.subspan(1)) {
        if (rest_.front().anchor == Step::Anchor::during)
            during_.emplace(rest_.front().moment, &rest_.front());
    }
}

void Replay::call(const std::function<void()>& action) {
    scene_.runtime.dispatcher.run([&] {
        action();
        take_those_during(0);
    });
}

void Replay::take_those_during(std::size_t moment) {
    for (auto next = during_.lower_bound(moment); next != during_.end() && next->first == moment;
         next = during_.lower_bound(moment)) {
        const Step& step = *next->second;
        during_.erase(next);
        attempt([&] { actions_.take(step); });
    }
}

void Replay::left() {
    if (moment() != 0) take_those_during(moment());
    Moments::left();
}

void Replay::ticking(double seconds) {
    Moments::ticking(seconds);
    tick_start_ = scene_.runtime.clock.now();
}

void Replay::paused() {
    while (!rest_.empty() && rest_.front().moment == come_due()) {
        const Step& step = rest_.front();
        rest_ = rest_.subspan(1);
        begin_call();
        const Nanoseconds room = Nanoseconds::max() - tick_start_;
        scene_.runtime.clock.approach(
            tick_start_ + std::min(to_nanoseconds(cast_.seconds_in(step.seconds)), room));
        call([&] { attempt([&] { actions_.take(step); }); });
        scene_.runtime.dispatcher.drain();
    }
}

void Replay::made(ComponentIndex newcomer) {
    cast_.greet(newcomer);
    if (states_.empty()) return;
    const auto [begin, end] = states_.equal_range(name_in_steps(components(), newcomer));
    std::set<std::string> given;
    for (auto next = begin; next != end;) {
        const Step::Subject& subject = next->second->subjects[0];
        // A name that comes twice in one step has its lines twice.
        if (!given.insert(subject.channel.text).second) break;
        next = states_.erase(next);
        attempt([&] {
            const OutputIndex output = cast_.output_of(cast_.with_channel(subject), subject);
            const Value first =
                subject.has_payload
                    ? scene_.runtime.texts.keep(tagged_of(cast_.payload_of(subject)))
                    : Value();
            scene_.runtime.components.make_state(output);
            scene_.runtime.world.outputs[output].last = first;
        });
    }
}

void Replay::end() {
    if (missed_ == nullptr && !during_.empty()) missed_ = during_.begin()->second;
    if (missed_ == nullptr && !rest_.empty()) missed_ = &rest_.front();
    const Step* unmade = states_.empty() ? nullptr : states_.begin()->second;
    during_.clear();
    states_.clear();
    rest_ = {};
    const Step* missed = std::exchange(missed_, nullptr);
    check_dice();
    if (missed != nullptr) {
        cast_.fail(code::bad_step, missed->span, "the step above never came to this point",
                   "the level may have changed since it was recorded");
    }
    if (unmade != nullptr) {
        cast_.fail(code::bad_step, unmade->span, "the step above did not make this component",
                   "`state` goes at the top, or right below a `load` or `spawn`");
    }
}

}  // namespace lw::detail
