#pragma once

#include <span>

#include "graph.hpp"
#include "kit/dependents.hpp"
#include "kit/destroyer.hpp"

namespace lw::machine {

constexpr std::size_t most_transitions_at_once = 16;
constexpr std::size_t most_steps_at_once = 256;

/// A microsecond, as for timers. Less counts as no time, or a loop of tiny Waits would make one
/// tick take longer than it lasts.
constexpr kit::Time shortest_pause = 1000;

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
///
/// What play changes is in the scene's plain data. The object has only what never changes, what
/// follows from that data, and what lasts for one call.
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

    // In machine_watching.cpp.
    /// Its owner has come, or another component that it needs.
    void meet(Component newcomer);
    /// Its level has streamed in, and what it listens to may have been replaced meanwhile.
    void come_back();
    /// Makes the subscriptions and all else that the object derives fit the data again.
    void roll_back();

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
    kit::Random& random() { return data_.random; }
    kit::Destroyer& destroyer() { return destroyer_; }
    Field& variable(std::size_t number) { return variables_[number]; }
    /// Where the action that is being called keeps its target, so that it looks that up only once.
    Field& target_field() { return links_of(*acting_).field; }
    /// The owner for "". Throws a `Fault` if there is none.
    [[nodiscard]] Component find_object(const std::string& name) const;
    void note_spawn(const std::string& name, Component made);
    /// The rest of the tick. If a loop comes back to the action before any time has passed, it is
    /// 0, since the action has had that time already.
    kit::Time take_frame_time();
    /// The action finishes ahead of scene time, so the next one begins only after that much.
    void use_time(kit::Time time) { time_used_ = time; }

private:
    using Entries = std::vector<kit::Dependents::Entry>;

    /// A track's subscription, with what it was made for.
    struct Listening {
        const Action* action = nullptr;
        Component object;
        Connection connection;
        Entries entries;
    };

    /// What the object derives from a track's `Run`.
    struct Links {
        Field field;
        Listening listening;
    };

    struct Event {
        std::string name;
        /// Of a `FINISHED`, which is only for that track, and only while it stays in that state.
        const Position* track = nullptr;
        std::uint32_t visit = 0;
    };

    void add_variables(const Properties& given);
    [[nodiscard]] Component look_for_object(const std::string& name) const;
    [[nodiscard]] const Step& step_of(const Position& track) const {
        return graph_->states[track.state].steps[track.step];
    }
    [[nodiscard]] std::size_t number_of(const Position& track) const {
        return &track - tracks_.data();
    }
    Links& links_of(const Position& track) { return links_[number_of(track)]; }

    void enter(Position& track, std::size_t state);
    bool follow(const Event& event);
    void take_queued_events();
    [[nodiscard]] bool tells_of_entering() const {
        return !graph_->variable_numbers.contains(entered_output);
    }
    void tell_state(const Position& track);
    [[nodiscard]] bool may_run() const;
    /// Only an edit of its file can make it run again.
    [[nodiscard]] bool is_broken_for_good() const {
        return data_.is_broken && data_.missing == StoredPayload();
    }
    void stop();
    void fail(const kit::Spot& spot, const Fault& fault);

    // In machine_drops.cpp.
    void tell_of_drop(std::string_view event) const;
    void trace_drop(std::string_view event) const;
    [[nodiscard]] std::string reason_for_drop() const;

    // In machine_flows.cpp.
    void go_to_step(Position& track, std::size_t step);
    /// A bit for each of the graph's places.
    [[nodiscard]] std::span<std::uint64_t> places_passed(const Position& track) const;
    /// False if the track has passed that place already.
    bool pass(const Position& track, std::size_t place);
    void begin_frame(Position& track);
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

    // In machine_watching.cpp.
    [[nodiscard]] Entries watch_for(std::string_view name) const;
    void set_missing(std::string_view name);
    [[nodiscard]] bool is_listening(const Position& track) const;
    void listen(Position& track);
    void hear(Position& track);
    void turn_to(Position& track, Component newcomer);
    void resume();

    // In machine_saves.cpp.
    void save_track(SavedData& data, const Position& track) const;
    [[nodiscard]] kit::Time time_ahead(const Position& track) const;
    void save_frame(SavedData& data, const Position& track) const;
    void restore_frame(const SavedData& data, Position& track);
    void restore_track(const SavedData& data, std::size_t number);
    void restore_run(const SavedData& data, const std::string& prefix, Position& track);

    Machines& all_;
    Component self_;
    Component owner_;
    kit::Dependents::Entry owner_entry_;
    std::shared_ptr<const Graph> graph_;
    std::vector<Field> variables_;

    // The plain data.
    MachineData& data_;
    std::span<Position> tracks_;
    std::span<std::uint64_t> passed_;  ///< See `places_passed`.
    std::span<Component> spawned_;     ///< By `Graph::spawned_numbers`.
    kit::Alarm alarm_{all_.scene, self_, data_.alarm};

    // What follows from it.
    std::vector<Links> links_;  ///< For each track, unless the machine has rules.
    Entries missing_entries_;

    // These are empty whenever the scene is at rest.
    kit::Destroyer destroyer_{all_.scene, self_};
    kit::Time time_used_ = 0;
    Position* acting_ = nullptr;  ///< The track whose action is being called.
    std::vector<Event> queued_;
};

}  // namespace lw::machine
