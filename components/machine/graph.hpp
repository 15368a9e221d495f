#pragma once

#include <memory>

#include "action.hpp"
#include "kit/mention.hpp"

namespace lw::machine {

constexpr std::string_view finished = "FINISHED";
/// A machine's own, so a variable that is called so gets a prefix.
constexpr std::array<std::string_view, 8> own_channels{
    "event", "state", "running", "log", "spawned", "awake_state", "start_state", "update_state"};
/// Graphs had variables of this name before machines had the event, and such a variable keeps its
/// channel. So the type does not declare the event: each machine that has no such variable adds it.
constexpr std::string_view entered_output = "entered";

/// The nodes of the root canvas are those up to `group`, and a group's are those from `state` on.
enum class NodeType { awake, start, update, variables, state, group, group_in, group_exit };
constexpr std::array<std::string_view, 8> node_types{"FsmAwake",     "FsmStart",    "FsmUpdate",
                                                     "FsmVariables", "FsmState",    "FsmGroup",
                                                     "FsmGroupIn",   "FsmGroupExit"};
/// In the order of `Variable::Type`.
constexpr std::array<std::string_view, 3> variable_types{"FsmNumberVar", "FsmBoolVar",
                                                         "FsmTextVar"};

struct Variable {
    enum class Type { number, truth, text };

    std::string name;
    std::string channel;
    Type type;
    std::string first;
};

/// An action in its flow.
struct Step {
    std::uint32_t id;
    std::string wording;  ///< Its type and values, to tell whether it has been edited.
    kit::Spot spot;
    std::unique_ptr<const Action> action;
    std::vector<std::size_t> next;  ///< For each pin, a step of the same state or `none`.
    std::size_t place = 0;          ///< See `Graph::places`.
};

struct Transition {
    std::optional<std::string> event;  ///< Nothing for any.
    std::size_t to;
    std::size_t rank = 0;  ///< Of those that match, the lowest is taken.
};

struct State {
    std::string name;
    std::uint32_t id = 0;
    kit::Spot spot = {};
    std::vector<Transition> transitions = {};
    std::vector<Step> steps = {};
    std::size_t first_step = none;
    bool has_work = false;  ///< It has a flow, or leaves when that has finished.
    std::optional<std::size_t> group = {};
};

struct Track {
    std::string name;  ///< "awake", "start" or "update".
    std::size_t first;
};

/// States, with the groups around them dissolved. It never changes.
struct Graph {
    std::optional<DataFile> file;  ///< Nothing for rules.
    std::uint64_t digest = 0;      ///< Of the file.
    std::vector<State> states;
    std::vector<Transition> from_anywhere;
    std::vector<Track> tracks;
    std::vector<Variable> variables;
    std::map<std::string, std::size_t, std::less<>> variable_numbers;
    std::vector<stock::Chart::Frame> groups;
    std::vector<kit::Mention> mentions;
    bool needs_owner = false;
    /// A machine keeps the latest instance of each name that its actions spawn, under this number.
    std::map<std::string, std::size_t, std::less<>> spawned_numbers;
    /// How many places a loop can come back to. A state's place is its number. A step has two: its
    /// `place` for going on with it, and the next one for taking the time of a frame.
    std::size_t places = 0;

    /// `none` if the event leads nowhere from there.
    [[nodiscard]] std::size_t follow(std::size_t state, std::string_view event) const;
};

// Null if they have errors.
std::shared_ptr<const Graph> read_graph(const DataFile& file, const stock::MachineOptions& options,
                                        std::vector<Diagnostic>& diagnostics);
/// Of `rules="..."`. If it is null, `fault` says why.
std::shared_ptr<const Graph> read_inline_rules(const std::string& rules,
                                               std::optional<std::string> initial,
                                               std::string& fault);

}  // namespace lw::machine
