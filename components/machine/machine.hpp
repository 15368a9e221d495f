#pragma once

#include <set>

#include "graph.hpp"
#include "kit/alarm.hpp"
#include "kit/destroyer.hpp"
#include "kit/random.hpp"

namespace lw::machine {

/// What the machines of one scene share.
struct Machines {
    Scene& scene;
    stock::MachineOptions options;
    Output<std::string> state = {};
    Output<bool> running = {};
    Output<std::string> log = {};
    Output<Component> spawned = {};

    kit::Dependents by_owner{scene};
    /// By the other components that they listen to, or that they have stopped for lack of.
    kit::Dependents by_object{scene};
    Connection spawns = {};
    Connection removals = {};
};

/// Runs a graph. Each action begins at the very scene time at which the one before has ended, so
/// the length of ticks does not matter. Only actions that work in each tick ask for ticks.
class Machine {
public:
    /// `graph` is null only if the load is failing.
    Machine(Machines& all, const Properties& given, std::shared_ptr<const Graph> graph);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine() = default;

    /// While actions are running, it waits until they have.
    void take_event(std::string_view event);
    void set_variable(std::string_view channel, Payload payload);
    /// Stops the machine if its owner has gone.
    bool is_running();
    /// Its owner has come, or another component that it needs.
    void meet(Component newcomer);

    // In machine_flows.cpp.
    void wake();
    void settle();

    // In machine_saves.cpp.
    void save(SavedData& data) const;
    void restore(const SavedData& data);

    // For actions.
    [[nodiscard]] Scene& scene() const { return all_.scene; }
    [[nodiscard]] const Machines& all() const { return all_; }
    [[nodiscard]] Component self() const { return self_; }
    [[nodiscard]] Component owner() const { return scene().current(owner_); }
    kit::Random& random() { return random_; }
    kit::Destroyer& destroyer() { return destroyer_; }
    Field& variable(std::size_t number) { return variables_[number]; }
    /// The owner for "". Throws a `Fault` if there is none.
    [[nodiscard]] Component find_object(const std::string& name) const;
    void note_spawn(const std::string& name, Component made);
    /// The rest of the tick. If a loop comes back to the action before any time has passed, it is
    /// 0, since the action has had that time already.
    kit::Time take_frame_time(const Action& action);

private:
    /// What a track's flow is waiting for.
    enum class Awaits {
        event,      ///< It has no work, or its action listens to a component.
        nothing,    ///< It goes on as soon as actions can run.
        next_tick,  ///< Its action works in each tick, or it is in a loop that takes no time.
        time,       ///< See `time_left`.
    };

    struct Position {
        std::size_t state = 0;
        std::size_t step = none;
        Awaits awaits = Awaits::event;
        std::uint64_t visit = 0;  ///< Counts the states entered.
        Run run = {};
        kit::Time delay = 0;  ///< Until the step begins. It ends within the tick.

        // These find loops that take no time. They begin anew when time has passed, and in each
        // tick, so no save needs them.
        kit::Time last_run = 0;
        kit::Time last_tick_end = 0;
        std::size_t steps_taken = 0;
        std::size_t waits_cut_short = 0;
        std::set<const void*> passed = {};  ///< States, steps and actions. Only looked up.

        void begin_frame();
    };

    struct Event {
        std::string name;
        /// Of a `FINISHED`, which is only for that track, and only while it stays in that state.
        const Position* track = nullptr;
        std::uint64_t visit = 0;
    };

    void add_variables(const Properties& given);
    [[nodiscard]] Component look_for_object(const std::string& name) const;
    [[nodiscard]] const Step& step_of(const Position& track) const {
        return graph_->states[track.state].steps[track.step];
    }

    void enter(Position& track, std::size_t state);
    bool follow(const Event& event);
    void take_queued_events();
    void tell_state(const Position& track);
    [[nodiscard]] bool may_run() const;
    void stop();
    void fail(const kit::Spot& spot, const Fault& fault);

    // In machine_flows.cpp.
    static void go_to_step(Position& track, std::size_t step);
    void listen(Position& track);
    /// Adds the time since the last call to the actions under way. False if there was none.
    bool count_time();
    /// Also has the gradual actions show it.
    void catch_up();
    [[nodiscard]] kit::Time time_left(const Position& track) const;
    [[nodiscard]] bool is_due(const Position& track) const;
    void run_flows();
    bool may_run_again(Position& track);
    void run_flow(Position& track);
    Awaits run_step(Position& track);
    /// Asks to be called when the next work is due.
    void schedule(bool has_just_run = false);

    void restore_track(const SavedData& data, std::size_t number);
    void restore_run(const SavedData& data, const std::string& prefix, Position& track);

    Machines& all_;
    Component self_;
    Component owner_;
    kit::Dependents::Entry owner_entry_;
    std::shared_ptr<const Graph> graph_;
    kit::Random random_;
    kit::Destroyer destroyer_{all_.scene, self_};
    kit::Alarm alarm_{all_.scene, self_};
    std::vector<Position> tracks_;
    std::vector<Field> variables_;
    std::map<std::string, Component> spawned_;  ///< The latest under each name.

    bool is_running_ = true;
    bool is_broken_ = false;
    kit::Dependents::Entry missing_;  ///< The component for lack of which it has broken.
    kit::Time counted_until_ = 0;
    Position* acting_ = nullptr;  ///< The track whose action is being called.
    std::vector<Event> queued_;
};

}  // namespace lw::machine
