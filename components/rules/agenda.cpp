#include "agenda.hpp"

namespace lw::rules {

bool Agenda::has_room_for_delay(std::size_t rule, std::size_t limit) const {
    if (count_.delays < limit) return true;
    // A rule that has less than half of the average is a bystander.
    const auto own = delays_.find(rule);
    const std::size_t waiting = own != delays_.end() ? own->second.size() : 0;
    return 2 * waiting * count_.rules < count_.delays;
}

void Agenda::add_delay(kit::Time due, const Sequence& sequence) {
    const Key key{due, ++added_};
    items_.emplace_hint(items_.end(), key, sequence);
    std::set<Key>& of_rule = delays_[sequence.rule];
    if (of_rule.empty()) ++count_.rules;
    of_rule.insert(of_rule.end(), key);
    ++count_.delays;
}

Sequence Agenda::take_delay(Items::const_iterator item) {
    const auto taken = items_.extract(item);
    const auto of_rule = delays_.find(taken.mapped().rule);
    of_rule->second.erase(taken.key());
    --count_.delays;
    if (of_rule->second.empty()) {
        delays_.erase(of_rule);
        --count_.rules;
    }
    return taken.mapped();
}

void Agenda::cancel_delays(std::size_t rule) {
    const auto of_rule = delays_.extract(rule);
    if (of_rule.empty()) return;
    for (const Key& key : of_rule.mapped()) items_.erase(key);
    count_.delays -= of_rule.mapped().size();
    --count_.rules;
}

void Agenda::set_timer(std::size_t rule, kit::Time due) {
    const Key key{due, ++added_};
    const auto [timer, is_new] = timers_.try_emplace(rule, key);
    if (!is_new) items_.erase(std::exchange(timer->second, key));
    items_.emplace(key, Sequence{rule, Sequence::timer, {}});
}

void Agenda::cancel_timer(std::size_t rule) {
    if (const auto timer = timers_.extract(rule)) items_.erase(timer.mapped());
}

void Agenda::clear() {
    count_.delays -= items_.size() - timers_.size();
    count_.rules -= delays_.size();
    items_.clear();
    timers_.clear();
    delays_.clear();
}

}  // namespace lw::rules
