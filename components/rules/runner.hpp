#pragma once

#include <deque>

#include "kit/alarm.hpp"
#include "kit/destroyer.hpp"
#include "movers.hpp"
#include "world.hpp"

namespace lw::rules {

/// Runs the rules of a book. Its one alarm is set for whatever comes due next.
class Runner {
public:
    /// `book` is null only if the load is failing.
    Runner(Rulesets& all, const Properties& given, std::shared_ptr<const Book> book);

    void settle();
    void trigger(std::size_t kind, Payload payload);
    void enable(std::string_view name, bool is_enabled);
    /// A fact, a flag or a variable.
    void receive(std::string_view channel, Payload payload);
    void wake();

    // In runner_saves.cpp.
    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    static constexpr std::size_t timer = SIZE_MAX;

    /// The rest of a rule's actions, or its timer.
    struct Sequence {
        std::size_t rule;
        std::size_t next_action;
        Component subject;
        /// Whether the subject is the rule's source or the owner, which go by name, and so may be
        /// another component after a Delay.
        bool has_named_subject = false;
        std::optional<Vector> last_place = {};  ///< Of the subject, if an action has destroyed it.
    };

    struct Occurrence {
        std::size_t kind;
        std::string payload;
    };

    [[nodiscard]] kit::Time now() const { return kit::now(scene_); }
    void start();
    void look_for_entities(bool warns);
    void take_occurrences();
    Component named_subject(const Rule& rule);
    void consider(std::size_t number, Component entity);
    void set_enabled(std::size_t number, bool is_enabled);
    void start_timer(std::size_t number);
    void run(Sequence sequence);
    void set_alarm();
    /// Once for each spot.
    void complain(const kit::Spot& spot, const std::string& reason);

    // In actions.cpp.
    void perform(const Action& action, Sequence& sequence);
    /// No component, with a warning, if there is none.
    Component entity_for(const Action& action, const std::string& name, Component subject);
    void deliver(const Action& action, Component to, std::string_view input, Payload payload);
    void change_health(const Action& action, Component subject);
    void spawn(const Action& action, const Sequence& sequence);
    /// An instance is where its first part with a position is.
    [[nodiscard]] std::optional<Vector> place_of(Component entity) const;
    void start_moving(const Action& action, Component entity);

    Scene& scene_;
    Component self_;
    kit::Destroyer destroyer_{scene_, self_};
    std::shared_ptr<const Book> book_;
    World world_;

    std::vector<bool> is_enabled_;
    std::multimap<kit::Time, Sequence> waiting_;
    std::map<std::size_t, decltype(waiting_)::iterator> timers_;  ///< By rule.
    Movers movers_{scene_};
    kit::Alarm alarm_{scene_, self_};

    bool has_started_;
    bool is_busy_ = false;
    std::deque<Occurrence> occurrences_;
    std::set<const kit::Spot*> complaints_;
};

}  // namespace lw::rules
