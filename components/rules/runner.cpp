#include "runner.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lw::rules {
namespace {

constexpr std::uint64_t steps_an_emission = kit::Workload::steps_an_emission;
/// Passing over this many disabled rules takes one step.
constexpr std::size_t rules_a_step = 8;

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
      workload_(all.workload),
      agenda_(all.delays),
      movers_(all.scene, all.by_moved, self_),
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
        if (!entity.empty() && !world_.entities.find_even_if_gone(entity) && warns)
            complain(spot, why_missing(entity));
    };
    for (const Rule& rule : book_->rules) {
        look_for(rule.source, rule.spot);
        for (const Action& action : rule.actions) {
            if (action.type->takes.starts_with('e') || action.type->verb == Verb::show_dialogue)
                look_for(action.text, action.spot);
        }
    }
    for (const std::string& entity : book_->entities_in_conditions)
        world_.entities.find_even_if_gone(entity);
}

void Runner::settle() {
    world_.health.settle();
    if (workload_.settle(self_)) scene_.call_when_settled(self_);
    if (!destroyer_.finish() && !std::exchange(has_started_, true)) start();
}

void Runner::start() {
    look_for_entities(true);
    for (const std::size_t number : book_->by_trigger[on_timer].for_all()) {
        if (is_enabled_[number]) start_timer(number);
    }
    trigger(on_start, {});
}

void Runner::trigger(std::size_t kind, Payload payload) {
    recover_lost_alarm();
    occurrences_.push_back({kind, payload.text()});
    if (!is_busy_) take_occurrences();
}

/// What rules cause waits until the one at hand has had its turn.
void Runner::take_occurrences() {
    const Busy busy(is_busy_);
    const std::size_t at_first = occurrences_.size();
    for (std::size_t count = 0; !occurrences_.empty(); ++count) {
        const Occurrence next = std::move(occurrences_.front());
        occurrences_.pop_front();
        const bool has_entity = triggers.at(next.kind).takes == Trigger::Takes::entity;
        const Component entity = has_entity ? scene_.find_id(next.payload) : Component();
        const std::vector<std::size_t> numbers = rules_for(next, entity);
        std::uint64_t steps = numbers.size() / rules_a_step;
        for (const std::size_t number : numbers) {
            const Rule& rule = book_->rules[number];
            if (!is_enabled_[number] || (has_entity && !is_about(rule, entity))) continue;
            if (has_too_many_occurrences(count, at_first)) {
                occurrences_.clear();
                scene_.report(kit::diagnostic_at(
                    kit::stopped, book_->file, rule.spot,
                    fmt::format(
                        "the rules of {} have set each other off {} times, and were stopped",
                        kit::called(scene_, self_), count),
                    "a loop of custom events needs a `Delay`"));
                break;
            }
            consider(number, entity, std::exchange(steps, 0));
        }
    }
    set_alarm();
}

/// In the order written. Those with a source still have to pass `is_about`.
std::vector<std::size_t> Runner::rules_for(const Occurrence& occurrence, Component entity) const {
    const RuleIndex& index = book_->by_trigger.at(occurrence.kind);
    std::vector<std::size_t> numbers = index.for_all();
    index.find_for_name(occurrence.payload, numbers);
    if (!index.has_entities()) return numbers;
    for (const std::string_view source : world_.entities.candidates_for(entity))
        index.find_for_entity(source, numbers);
    return numbers;
}

bool Runner::is_about(const Rule& rule, Component entity) {
    return rule.source.empty() || entity == world_.entities.find_even_if_gone(rule.source);
}

Component Runner::named_subject(const Rule& rule) {
    return rule.source.empty() ? world_.owner() : world_.entities.find_even_if_gone(rule.source);
}

void Runner::consider(std::size_t number, Component entity, std::uint64_t steps) {
    const Rule& rule = book_->rules[number];
    if (destroyer_.has_ended() || !admit(number, steps + 2 * (1 + rule.condition_count))) return;
    const Component subject = entity ? entity : named_subject(rule);
    movers_.catch_up(subject);
    const auto complain_here = [&](const std::string& reason) {
        complain(rule.spot, "a condition counts as false: " + reason);
    };
    for (const stock::RuleCondition& condition : rule.written.conditions) {
        if (!world_.holds(condition, subject, complain_here)) return;
    }
    if (rule.written.is_one_shot) set_enabled(number, false);
    workload_.charge(shares_[number], steps_an_emission);
    scene_.emit(self_, "fired", rule.written.name.empty() ? rule.spot.path : rule.written.name);
    run({number, 0, subject, !entity});
}

void Runner::resume(Sequence sequence, std::uint64_t steps) {
    if (!admit(sequence.rule, steps)) return;
    // A save has only the ID, which a slice that is loaded again gives to its new component.
    sequence.subject = sequence.has_named_subject ? named_subject(book_->rules[sequence.rule])
                                                  : scene_.find_id(sequence.subject.id());
    movers_.catch_up(sequence.subject);
    run(sequence);
}

void Runner::run(Sequence sequence) {
    const std::vector<Action>& actions = book_->rules[sequence.rule].actions;
    kit::Workload::Share& share = shares_[sequence.rule];
    while (sequence.next_action < actions.size() && !destroyer_.has_ended()) {
        const Action& action = actions[sequence.next_action++];
        workload_.charge(share, steps_an_emission);
        if (action.type->verb != Verb::delay) {
            perform(action, sequence);
        } else if (sequence.next_action < actions.size()) {
            return delay(sequence, action.numbers[0]);
        }
    }
}

void Runner::enable(std::string_view name, bool is_enabled) {
    change_rules(
        name, [&](std::size_t number) { is_enabled ? set_enabled(number, true) : halt(number); });
}

void Runner::cancel(Payload payload) {
    // Files had facts and flags of this name before rules had the input, and those keep it.
    constexpr std::string_view input = "cancel";
    if (book_->facts.contains(input) || (book_->world.contains(input) && world_.keeper() == self_))
        return receive(input, payload);
    change_rules(payload.text(), [&](std::size_t number) { agenda_.cancel_delays(number); });
}

void Runner::change_rules(std::string_view name, const std::function<void(std::size_t)>& change) {
    const auto named = book_->by_name.find(name);
    if (named == book_->by_name.end()) return warn_of_no_rule(name);
    recover_lost_alarm();
    for (const std::size_t number : named->second) change(number);
    // Rules that are running set the alarm when they have finished.
    if (!is_busy_) set_alarm();
}

void Runner::warn_of_no_rule(std::string_view name) {
    std::vector<std::string_view> names;
    if (hints_left_ > 0) {
        --hints_left_;
        for (const Rule& rule : book_->rules) names.emplace_back(rule.written.name);
    }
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
    if (!is_enabled_[number]) return agenda_.cancel_timer(number);
    agenda_.set_timer(number, now() + book_->rules[number].period);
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
        // The scene counts an alarm as it does an emission.
        std::uint64_t steps = steps_an_emission;
        for (auto left = std::distance(agenda_.first_from(due), agenda_.first_after(until));
             left > 0; --left) {
            const auto first = agenda_.first_from(due);
            if (first == agenda_.items().end() || first->first.due > until) break;
            if (first->second.next_action == Sequence::timer) {
                const std::size_t number = first->second.rule;
                start_timer(number);
                consider(number, {}, std::exchange(steps, 0));
            } else {
                resume(agenda_.take_delay(first), std::exchange(steps, 0));
            }
        }
    }
    take_occurrences();
}

void Runner::see_off(Component entity) { movers_.hold(entity); }

void Runner::meet(Component entity) {
    if (movers_.release(entity) && !is_busy_) set_alarm();
}

void Runner::set_alarm() {
    const Agenda::Items& waiting = agenda_.items();
    const auto later = agenda_.first_after(now());
    std::optional<kit::Time> due = movers_.next_due();
    if (later != waiting.end()) due = std::min(due.value_or(later->first.due), later->first.due);
    alarm_.set(due, later != waiting.begin() || movers_.needs_ticks());
}

void Runner::complain(const kit::Spot& spot, const std::string& reason) {
    if (complaints_.insert(&spot).second)
        scene_.report(kit::diagnostic_at(kit::no_effect, book_->file, spot, reason));
}

}  // namespace lw::rules
