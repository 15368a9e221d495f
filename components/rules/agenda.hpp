#pragma once

#include <map>
#include <set>

#include "kit/time.hpp"

namespace lw::rules {

/// The rest of a rule's actions, or its timer.
struct Sequence {
    /// The `next_action` of a timer.
    static constexpr std::size_t timer = SIZE_MAX;

    std::size_t rule;
    std::size_t next_action;
    Component subject;
    /// Whether the subject is the rule's source or the owner, which go by name, and so may be
    /// another component after a Delay.
    bool has_named_subject = false;
    std::optional<Vector> last_place = {};  ///< Of the subject, if an action has destroyed it.
};

/// How many Delays are waiting in all the agendas of a scene.
struct DelayCount {
    std::size_t delays = 0;
    std::size_t rules = 0;  ///< That have any.
};

/// The Delays and timers that one component is waiting for, by their due times.
class Agenda {
public:
    struct Key {
        kit::Time due;
        std::uint64_t order;  ///< Only its place among the others matters, which a restore keeps.

        friend auto operator<=>(const Key&, const Key&) = default;
    };
    using Items = std::map<Key, Sequence>;

    explicit Agenda(DelayCount& count) : count_(count) {}
    Agenda(const Agenda&) = delete;
    Agenda& operator=(const Agenda&) = delete;
    ~Agenda() { clear(); }

    /// Those that are due together are in the order added.
    [[nodiscard]] const Items& items() const { return items_; }
    [[nodiscard]] Items::const_iterator first_from(kit::Time time) const {
        return items_.lower_bound({time, 0});
    }
    [[nodiscard]] Items::const_iterator first_after(kit::Time time) const {
        return items_.upper_bound({time, UINT64_MAX});
    }

    /// False if the scene has `limit` Delays waiting, and this rule has a large part of them.
    [[nodiscard]] bool has_room_for_delay(std::size_t rule, std::size_t limit) const;
    void add_delay(kit::Time due, const Sequence& sequence);
    Sequence take_delay(Items::const_iterator item);
    void cancel_delays(std::size_t rule);

    [[nodiscard]] bool has_timer(std::size_t rule) const { return timers_.contains(rule); }
    void set_timer(std::size_t rule, kit::Time due);
    void cancel_timer(std::size_t rule);

    void clear();

private:
    DelayCount& count_;
    Items items_;
    std::uint64_t added_ = 0;
    std::map<std::size_t, Key> timers_;            ///< By rule.
    std::map<std::size_t, std::set<Key>> delays_;  ///< By rule. No set is empty.
};

}  // namespace lw::rules
