#include "runner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kit/quantity.hpp"

namespace lw::rules {
namespace {

constexpr std::size_t most_events_in_a_row = 1000;

/// Even if an evaluator throws.
class Busy {
public:
    explicit Busy(bool& flag) : flag_(flag), was_(std::exchange(flag, true)) {}
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { flag_ = was_; }

private:
    bool& flag_;
    bool was_;
};

}  // namespace

Runner::Runner(Rulesets& all, const Properties& given, std::shared_ptr<const Book> book)
    : scene_(all.scene),
      self_(given.self()),
      book_(std::move(book)),
      world_(all, given),
      has_started_(given.is_made_again()) {
    if (book_ == nullptr) return;
    for (const Rule& rule : book_->rules) is_enabled_.push_back(rule.written.is_enabled);
    for (const std::string& fact : book_->facts) given.add_input(fact);
    for (const auto& [name, first] : book_->world) {
        if (world_.keeper() != self_) break;
        given.add_input(name);
        given.add_state(name, first);
    }
    scene_.call_when_settled(self_);
}

void Runner::look_for_entities(bool warns) {
    const auto look_for = [&](const std::string& entity, const kit::Spot& spot) {
        if (!entity.empty() && !world_.find_even_if_gone(entity) && warns)
            complain(spot, why_missing(entity));
    };
    for (const Rule& rule : book_->rules) {
        look_for(entity_of(rule.written.source), rule.spot);
        for (const Action& action : rule.actions) {
            if (action.type->takes.starts_with('e') || action.type->verb == Verb::show_dialogue)
                look_for(action.text, action.spot);
        }
    }
    world_.follow_removals();
}

void Runner::settle() {
    world_.health.settle();
    if (!destroyer_.finish() && !std::exchange(has_started_, true)) start();
}

void Runner::start() {
    look_for_entities(true);
    for (const std::size_t number : book_->by_trigger[on_timer]) {
        if (is_enabled_[number]) start_timer(number);
    }
    trigger(on_start, {});
}

void Runner::trigger(std::size_t kind, Payload payload) {
    occurrences_.push_back({kind, payload.text()});
    if (!is_busy_) take_occurrences();
}

/// What rules cause waits until the one at hand has had its turn.
void Runner::take_occurrences() {
    const Busy busy(is_busy_);
    const std::size_t most = most_events_in_a_row * occurrences_.size();
    for (std::size_t count = 0; !occurrences_.empty(); ++count) {
        const auto [kind, payload] = std::move(occurrences_.front());
        occurrences_.pop_front();
        const Trigger::Takes takes = triggers.at(kind).takes;
        const Component entity =
            takes == Trigger::Takes::entity ? scene_.find_id(payload) : Component();
        for (const std::size_t number : book_->by_trigger.at(kind)) {
            const stock::Rule& rule = book_->rules[number].written;
            const std::string source = entity_of(rule.source);
            const bool is_other_entity = takes == Trigger::Takes::entity && !source.empty() &&
                                         (!entity || entity != world_.find_even_if_gone(source));
            const bool is_other_name =
                takes == Trigger::Takes::name && !rule.trigger_param.empty() &&
                kit::compare(payload, kit::Comparison::not_equal, rule.trigger_param) == true;
            if (is_other_entity || is_other_name || !is_enabled_[number]) continue;
            if (count >= most) {
                occurrences_.clear();
                scene_.report(kit::diagnostic_at(
                    kit::stopped, book_->file, book_->rules[number].spot,
                    fmt::format(
                        "the rules of {} have set each other off {} times, and were stopped",
                        kit::called(scene_, self_), count),
                    "a loop of custom events needs a `Delay`"));
                break;
            }
            consider(number, entity);
        }
    }
    set_alarm();
}

Component Runner::named_subject(const Rule& rule) {
    const std::string source = entity_of(rule.written.source);
    return source.empty() ? world_.owner() : world_.find_even_if_gone(source);
}

void Runner::consider(std::size_t number, Component entity) {
    if (destroyer_.has_ended()) return;
    const Rule& rule = book_->rules[number];
    const Component subject = entity ? entity : named_subject(rule);
    movers_.catch_up(subject);
    const auto complain_here = [&](const std::string& reason) {
        complain(rule.spot, "a condition counts as false: " + reason);
    };
    for (const stock::RuleCondition& condition : rule.written.conditions) {
        if (!world_.holds(condition, subject, complain_here)) return;
    }
    if (rule.written.is_one_shot) set_enabled(number, false);
    scene_.emit(self_, "fired", rule.written.name.empty() ? rule.spot.path : rule.written.name);
    run({number, 0, subject, !entity});
}

void Runner::run(Sequence sequence) {
    const std::vector<Action>& actions = book_->rules[sequence.rule].actions;
    while (sequence.next_action < actions.size() && !destroyer_.has_ended()) {
        const Action& action = actions[sequence.next_action++];
        if (action.type->verb != Verb::delay) {
            perform(action, sequence);
        } else if (sequence.next_action < actions.size()) {
            waiting_.emplace(now() + kit::to_time(action.numbers[0]), sequence);
            return;
        }
    }
}

void Runner::enable(std::string_view name, bool is_enabled) {
    std::vector<std::string_view> names;
    bool is_found = false;
    for (std::size_t number = 0; number < book_->rules.size(); ++number) {
        names.emplace_back(book_->rules[number].written.name);
        if (names.back() != name) continue;
        is_found = true;
        set_enabled(number, is_enabled);
    }
    // Rules that are running set the alarm when they have finished.
    if (is_found && !is_busy_) set_alarm();
    if (is_found) return;
    const std::string hint = kit::hint_among(name, names);
    scene_.warn(fmt::format("{} has no rule {}{}{}", kit::called(scene_, self_), kit::ticked(name),
                            hint.empty() ? "" : "; ", hint));
}

void Runner::set_enabled(std::size_t number, bool is_enabled) {
    if (is_enabled_[number] == is_enabled) return;
    is_enabled_[number] = is_enabled;
    if (book_->rules[number].trigger == on_timer) start_timer(number);
}

/// From the beginning, or not at all if the rule is disabled.
void Runner::start_timer(std::size_t number) {
    if (timers_.contains(number)) waiting_.erase(timers_.extract(number).mapped());
    if (is_enabled_[number]) {
        timers_[number] =
            waiting_.emplace(now() + book_->rules[number].period, Sequence{number, timer, {}});
    }
}

void Runner::receive(std::string_view channel, Payload payload) {
    const auto kept = book_->world.find(channel);
    if (kept == book_->world.end()) return world_.facts.learn(channel, payload.truth());
    if (kept->second.empty()) return scene_.emit(self_, channel, payload.truth());
    if (const auto number = payload.number()) return scene_.emit(self_, channel, *number);
    kit::warn_of_no_number(scene_, self_, channel, payload);
}

void Runner::wake() {
    const kit::Time due = alarm_.ring();
    {
        const Busy busy(is_busy_);
        movers_.wake(due == kit::Alarm::tick_start);
        // A delay of 0 is for the start of the next tick, also one that comes meanwhile.
        const kit::Time until = std::max(due, now());
        for (auto left = std::distance(waiting_.lower_bound(due), waiting_.upper_bound(until));
             left > 0; --left) {
            const auto first = waiting_.lower_bound(due);
            if (first == waiting_.end() || first->first > until) break;
            if (first->second.next_action == timer) {
                const std::size_t number = first->second.rule;
                start_timer(number);
                consider(number, {});
                continue;
            }
            Sequence next = waiting_.extract(first).mapped();
            if (next.has_named_subject) next.subject = named_subject(book_->rules[next.rule]);
            movers_.catch_up(next.subject);
            run(next);
        }
    }
    take_occurrences();
}

void Runner::set_alarm() {
    const auto later = waiting_.upper_bound(now());
    std::optional<kit::Time> due = movers_.next_due();
    if (later != waiting_.end()) due = std::min(due.value_or(later->first), later->first);
    alarm_.set(due, later != waiting_.begin() || movers_.needs_ticks());
}

void Runner::complain(const kit::Spot& spot, const std::string& reason) {
    if (complaints_.insert(&spot).second)
        scene_.report(kit::diagnostic_at(kit::no_effect, book_->file, spot, reason));
}

}  // namespace lw::rules
