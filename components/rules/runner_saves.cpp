// Rules go by their names, so that they carry on in a file that has been edited.

#include <algorithm>
#include <set>

#include <levelwire/spelling.hpp>

#include "runner.hpp"

namespace lw::rules {

namespace {

bool is_delay(const Action& action) { return action.type->verb == Verb::delay; }

/// A sequence goes by which of its delays it is in, since actions may be added and removed.
std::size_t delays_before(const Rule& rule, std::size_t action) {
    return std::ranges::count_if(std::span(rule.actions).first(action), is_delay);
}

std::size_t action_after(const Rule& rule, std::size_t delays) {
    std::size_t at = 0;
    for (; at < rule.actions.size() && delays != 0; ++at)
        delays -= is_delay(rule.actions[at]) ? 1 : 0;
    return at;
}

void report_lost_rules(const Book& book, const SavedData& data) {
    std::set<std::string> lost;
    for (const char* const list : {"enabled", "disabled", "rule"}) {
        for (const std::string& key : data.list<std::string>(list)) {
            if (!book.by_key.contains(key)) lost.insert(key.substr(0, key.rfind('#')));
        }
    }
    for (const std::string& name : lost) data.report_lost("the rule " + spell_text(name));
}

}  // namespace

void Runner::save(SavedData& data) const {
    world_.save(data);
    for (std::size_t number = 0; number < is_enabled_.size(); ++number) {
        const Rule& rule = book_->rules[number];
        if (is_enabled_[number] != rule.written.is_enabled)
            data.put(is_enabled_[number] ? "enabled" : "disabled", rule.key);
    }
    for (const auto& [key, sequence] : agenda_.items()) {
        data.put("rule", book_->rules[sequence.rule].key);
        kit::put_time(data, "due", key.due, scene_);
        data.put("delay", sequence.next_action == Sequence::timer
                              ? 0
                              : delays_before(book_->rules[sequence.rule], sequence.next_action));
        // A named subject is looked up again after the Delay. The ID of a missing one would
        // depend on when this object was made.
        const bool is_missing = sequence.has_named_subject && !scene_.is_alive(sequence.subject);
        data.put("subject", is_missing ? Component() : sequence.subject);
        data.put("is_named", sequence.has_named_subject);
        data.put("last_place",
                 sequence.last_place ? Convert<Vector>::write(*sequence.last_place) : "");
    }
    movers_.save(data);
    alarm_.save(data);
}

void Runner::restore(const SavedData& data) {
    report_lost_rules(*book_, data);
    world_.restore(data);
    look_for_entities(false);
    for (std::size_t number = 0; number < is_enabled_.size(); ++number)
        is_enabled_[number] = book_->rules[number].written.is_enabled;
    for (const bool is_enabled : {false, true}) {
        for (const std::string& key : data.list<std::string>(is_enabled ? "enabled" : "disabled")) {
            if (book_->by_key.contains(key)) is_enabled_[book_->by_key.at(key)] = is_enabled;
        }
    }

    workload_.reset();
    occurrences_.clear();
    agenda_.clear();
    std::size_t at = 0;
    for (const std::string& key : data.list<std::string>("rule")) {
        const kit::Time due = kit::after_absence(data, data.get<kit::Time>("due", at).value_or(0));
        const std::size_t delay = data.get<std::size_t>("delay", at).value_or(0);
        const bool is_named = data.get<bool>("is_named", at).value_or(false);
        const auto last_place = data.get<Vector>("last_place", at);
        const Component subject = data.get<Component>("subject", at++).value_or(Component());
        if (!book_->by_key.contains(key)) continue;
        const std::size_t number = book_->by_key.at(key);
        const Rule& rule = book_->rules[number];
        if (delay != 0) {
            agenda_.add_delay(
                due, Sequence{number, action_after(rule, delay), subject, is_named, last_place});
        } else if (rule.trigger == on_timer && is_enabled_[number] && !agenda_.has_timer(number)) {
            agenda_.set_timer(number, std::min(due, now() + rule.period));
        }
    }
    for (const std::size_t number : book_->by_trigger[on_timer].for_all()) {
        if (!agenda_.has_timer(number)) start_timer(number);
    }

    movers_.restore(data);
    alarm_.restore(data);
    set_alarm();
}

}  // namespace lw::rules
