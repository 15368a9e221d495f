#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>

#include "program.hpp"

namespace lw::test::model {

/// Thrown when a level loops or its texts grow without end. Limits are tested elsewhere.
struct OutOfHand {};

/// Rules that few steps come upon, which a test counts to be sure that it has tried them.
enum class Rule {
    link_takes_state,
    link_is_behind_queue,
    link_turns_blank,
    empty_side,
    event_repeats,
    ports_together,
    port_holds,
    group_forwards_together,
    member_catches_up,
    name_returns,
    id_returns,
    tick_carries,
    budget_renewed,
    sum_is_rounded,
    delay_is_cancelled,
    decimals_are_dropped,
    vector_is_read,
    member_leaves,
    sender_is_passed_up,
    count,
};
using RuleCounts = std::map<Rule, std::size_t>;

/// The language as docs/language.md states it, as plainly as possible: every value is a string, and
/// every wave visits every term. It shares no code with the runtime.
///
/// A name's first letter says what it is. R is a relay, and M a memory of "0". G is a group, and I
/// an instance, as `element_for` writes them. The others note what they receive.
class Interpreter {
public:
    /// All the components are there at first, oldest first. A call may emit `budget` times.
    Interpreter(const std::vector<std::string>& names, std::map<std::string, std::string> ids,
                std::size_t budget);

    /// Returns the deliveries that were noted, as "Name::channel=payload".
    std::vector<std::string> take(const Step& step);

    /// How many operators have met what is no number, or had no finite result.
    [[nodiscard]] std::size_t faulty_operators() const { return faulty_.size(); }
    [[nodiscard]] const RuleCounts& rules_met() const { return met_; }

private:
    static constexpr int most_waves = 3000;
    static constexpr std::size_t longest_text = 500;

    using Maybe = std::optional<std::string>;
    using Channel = std::pair<std::string, std::string>;
    using Emissions = std::vector<std::pair<Channel, std::string>>;
    using Listeners = std::map<std::string, std::vector<std::string>>;

    struct Node {
        Term term;
        int level = 0;
        std::string instance = {};
        bool is_source = false;
        bool is_named = false;  ///< A link whose sides are both written out, or the name in one.
        std::vector<Node*> operands = {};
        std::vector<Node*> readers = {};
        bool is_stirred = false;  ///< An operand has emitted in this wave.
        Maybe value = {};
        bool emitted = false;
        bool is_pulse = false;
        std::pair<Maybe, Maybe> sides = {};
        std::optional<Channel> link = {};  ///< What the sides named when they were last updated.
        int life = 0;                      ///< Of that component, then.
        Maybe held = {};
        bool is_ready = false;  ///< A pipe has had both sides, or a delay a duration.
        bool was_true = false;
    };

    /// What waits in the queue.
    struct Event {
        enum class Kind { wave, constant, catch_up, arrivals, started, newcomer };

        Kind kind = Kind::wave;
        Emissions emissions = {};
        int starting_level = 0;
        Node* origin = nullptr;  ///< A constant, or a delay that is due.
        std::string payload = {};
        Channel joining = {};                    ///< A newcomer, and its group.
        std::set<const Node*> heard_pipes = {};  ///< Those that have reached it meanwhile.
    };

    struct Timer {
        std::int64_t due;
        bool waits_for_tick;
        Event event;
    };

    struct Held {
        Channel port;
        std::string payload;
        int wave;
        int starting_level;
    };

    struct Component {
        bool is_alive = false;
        int life = 0;  ///< Counts its comings.
        int level = 0;
        int birth = 0;
        std::map<std::string, std::string> states = {};
        std::map<std::string, std::string> heard = {};  ///< What the states' last waves had.
        std::vector<std::string> groups = {};           ///< In the order joined.
        std::vector<std::string> members = {};
        bool is_starting = false;
    };

    // Steps, time and the queue, in interpreter.cpp.
    void load(const Step& step);
    void add_script(const Script& script);
    void unload(int level);
    void remove_scripts(int level, const std::string& instance);
    void tick(double seconds);
    void settle();
    void take_turn(const Event& event);
    /// `together` is the wave that it joins, or null to begin one.
    void emit(const Channel& output, const std::string& payload, Event*& together);
    void emit(const Channel& output, const std::string& payload);
    [[nodiscard]] std::string payload_of(const std::string& written) const;

    // waves.cpp
    void wave(const Event& event);
    void begin_wave();
    void deliver(Node& pipe, const std::string& payload);
    void update(Node& node, const Event& event);
    void update_operator(Node& node, const Event& event);
    static bool rises(Node& node, const std::string& value, const Event& event);
    void update_source(Node& node, const Event& event);
    void update_pipe(Node& node);
    void update_delay(Node& node);
    Maybe compute(const Node& node);
    Maybe calculate(const std::string& op, std::vector<std::string> texts);

    // links.cpp
    void link(Node& node);
    void link_silently(Node& source);
    [[nodiscard]] bool is_linked(const Node& node) const;
    [[nodiscard]] bool has_come_back(const Node& node) const;
    [[nodiscard]] bool is_state(const Channel& output) const;
    [[nodiscard]] bool catch_up_is_waiting(const Channel& output) const;
    [[nodiscard]] bool stands(const Node& node, std::set<const Node*>& seen) const;
    /// Whether the pipe's payload has a value, and that and its target are made of states and
    /// constants.
    [[nodiscard]] bool tells_how_things_stand(const Node& pipe) const;
    [[nodiscard]] std::vector<Node*> all_nodes();
    void link_arrivals(int level);
    void link_name(Node& node, std::set<const Node*>& caught_up);
    void catch_up(Node& pipe, std::set<const Node*>& caught_up);

    // components.cpp
    void make(const std::vector<std::string>& names);
    void destroy(const std::string& name);
    void receive(const Channel& input, const std::string& payload);
    void receive_in_memory(const Channel& input, const std::string& payload);
    void receive_in_port(const Channel& port, const std::string& payload);
    void receive_in_group(const Channel& input, const std::string& payload);
    void open_ports(int level);
    bool add_member(const std::string& group, const std::string& member);
    void join(const std::string& group, const std::string& member);
    void leave(const std::string& group, const std::string& member);
    void catch_up_member();
    void forward(const Emissions& emissions);
    void forward_to(const std::string& group, const std::string& member,
                    const Emissions& emissions);

    std::map<std::string, std::string> ids_;
    std::map<std::string, std::string> names_;  ///< By their IDs.
    std::map<std::string, Component> components_;
    std::deque<std::vector<Node>> scripts_;
    std::deque<Event> queue_;
    std::vector<Timer> timers_;
    std::vector<Held> held_;  ///< By the input ports of the level that is starting.
    std::vector<std::pair<Node*, std::string>> deliveries_;
    std::map<std::string, Event*> port_waves_;  ///< By instance, those that this wave has begun.
    /// For each component of this wave, the groups that it has been in ever since the wave began.
    Listeners listeners_;
    const Node* delivering_ = nullptr;
    std::vector<std::string> log_;
    std::set<const Node*> faulty_;
    RuleCounts met_;
    std::int64_t now_ = 0;
    double carry_ = 0;
    std::size_t budget_;
    std::size_t emissions_ = 0;
    int levels_ = 0;
    int births_ = 0;
    int starting_level_ = 0;
    int waves_ = 0;
    int depth_ = 0;  ///< Of groups that send to each other.
};

}  // namespace lw::test::model
