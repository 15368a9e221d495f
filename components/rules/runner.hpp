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
    /// Calls off the waiting Delays of the rule that the payload names.
    void cancel(Payload payload);
    /// A fact, a flag or a variable.
    void receive(std::string_view channel, Payload payload);
    void wake();
    /// An entity that it moves is streaming out.
    void see_off(Component entity);
    /// A component has come that has the ID of an entity that it moves.
    void meet(Component entity);

    // In runner_saves.cpp.
    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    struct Occurrence {
        std::size_t kind;
        std::string payload;
    };

    [[nodiscard]] kit::Time now() const { return kit::now(scene_); }
    void start();
    void look_for_entities(bool warns);
    void take_occurrences();
    [[nodiscard]] std::vector<std::size_t> rules_for(const Occurrence& occurrence,
                                                     Component entity) const;
    [[nodiscard]] bool is_about(const Rule& rule, Component entity);
    Component named_subject(const Rule& rule);
    /// `steps` is the work that it has taken to get here.
    void consider(std::size_t number, Component entity, std::uint64_t steps);
    void resume(Sequence sequence, std::uint64_t steps);
    /// Calls `change` with the number of each rule of that name.
    void change_rules(std::string_view name, const std::function<void(std::size_t)>& change);
    void warn_of_no_rule(std::string_view name);
    void set_enabled(std::size_t number, bool is_enabled);
    void start_timer(std::size_t number);
    void run(Sequence sequence);
    void set_alarm();
    /// Once for each spot.
    void complain(const kit::Spot& spot, const std::string& reason);

    // In runner_limits.cpp.
    /// Counts a turn of the rule. False if it has had too many, and is halted.
    bool admit(std::size_t number, std::uint64_t steps);
    void delay(const Sequence& sequence, double seconds);
    void halt(std::size_t number);
    void report_halt(std::size_t number, const std::string& what, const std::string& hint);
    [[nodiscard]] bool has_too_many_occurrences(std::size_t in_a_row, std::size_t at_first) const;
    void recover_lost_alarm();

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
    kit::Workload& workload_;
    std::map<std::size_t, kit::Workload::Share> shares_;  ///< Of the rules that have run.

    std::vector<bool> is_enabled_;
    Agenda agenda_;
    Movers movers_;
    kit::Alarm alarm_{scene_, self_};

    bool has_started_;
    bool is_busy_ = false;
    std::deque<Occurrence> occurrences_;
    std::set<const kit::Spot*> complaints_;
    std::size_t hints_left_ = 100;  ///< Each takes a search through all the rules.
};

}  // namespace lw::rules
