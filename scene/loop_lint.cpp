// Loops in which each payload is sure to cause another. One that goes through states alone starts
// by itself, and is found as a runaway at start-up.

#include <fmt/format.h>

#include <unordered_map>

#include "loop_lint.hpp"

namespace lw::detail {
namespace {

struct Echo {
    std::string_view type;
    std::string_view input;
    std::string_view output;
};

constexpr std::array echoes{Echo{"relay", "in", "out"}, Echo{"dice", "roll", "result"},
                            Echo{"spawner", "spawn", "last_spawned"}};

/// The output that emits whatever the pipe delivers, or 0.
OutputIndex echo_of(NodeRef pipe) {
    const ComponentIndex target = pipe.plan().is_pipe() ? pipe.target() : 0;
    if (target == 0) return 0;
    const Components& components = pipe.scripts->components();
    const ChannelSet& type = components.type(target);
    if (type.ports) {
        const OutputIndex port = components.existing_output(target, pipe.channel());
        return components.world().outputs[port].is_state() ? 0 : port;
    }
    for (const Echo& echo : echoes) {
        if (type.is_replayable && type.type_name == echo.type &&
            components.texts().text(pipe.channel()) == echo.input)
            return components.existing_output(target, components.texts().find(echo.output));
    }
    return 0;
}

class LoopLint {
public:
    LoopLint(const LevelPlan& plan, Findings& findings) : findings_(findings) {
        for (const auto& script : plan.scripts) own_.insert(script->program.get());
    }

    /// Depth first, with no recursion, since a chain may be as long as the level.
    void search_from(NodeRef start) {
        if (visits_.contains(start.cell)) return;
        enter(start);
        while (!path_.empty()) {
            if (path_.back().next.empty()) {
                visits_[path_.back().node.cell] = done;
                path_.pop_back();
                continue;
            }
            const NodeRef node = path_.back().next.back();
            path_.back().next.pop_back();
            const auto visit = visits_.find(node.cell);
            if (visit == visits_.end()) {
                enter(node);
            } else if (visit->second != done) {
                // One finding for each node that loops come back to.
                report(std::exchange(visit->second, done));
            }
        }
    }

private:
    static constexpr std::size_t done = SIZE_MAX;

    struct Step {
        NodeRef node;
        std::vector<NodeRef> next;  ///< Those that are sure to emit a value when it does.
    };

    void enter(NodeRef node) {
        visits_[node.cell] = path_.size();
        Step& step = path_.emplace_back(Step{node, {}});
        const World& world = node.scripts->world();
        const OutputDetails& echo = world.output_details[echo_of(node)];
        for (const LinkIndex first : {echo.listeners, echo.computed_listeners}) {
            Links::for_each(world.links, first, [&](LinkIndex link) {
                node.scripts->for_each_node_of(
                    link, [&](NodeRef source) { step.next.push_back(source); });
            });
        }
        std::ranges::sort(step.next, {}, &NodeRef::order);
        node.program->for_each_reader(node.node, [&](Reader reader) {
            const NodeRef next = node.at(reader.node);
            if (passes_on(next, reader.inputs)) step.next.push_back(next);
        });
    }

    bool passes_on(NodeRef node, InputSet from) {
        const Node& plan = node.plan();
        const Operator* row = plan.operation();
        if (row == nullptr) return (from >> (plan.arity - 1) & 1) != 0;
        if (row->name == "[" || row->name == "skip_invalid" || row->name == "valid") return true;
        if (row->name == "default") return true;
        if (row->emits != Emits::always && !(row->name == "on" && (from & 1) != 0)) return false;
        for (std::size_t i = 0; i < plan.arity; ++i) {
            if ((from >> i & 1) == 0 && !is_lasting(node.input(i))) return false;
        }
        return true;
    }

    /// Whether it has a value in any wave, once its sources have emitted.
    bool is_lasting(NodeRef node) {
        std::vector<bool>& lasting = lasting_[node.program];
        for (const std::vector<Node>& nodes = node.program->nodes; lasting.size() < nodes.size();) {
            const Node& plan = nodes[lasting.size()];
            const auto lasts = [&](std::uint32_t distance) {
                return lasting[lasting.size() - distance];
            };
            const Inputs inputs = node.program->inputs(plan);
            const Operator* row = plan.operation();
            lasting.push_back(row == nullptr ||
                              (!row->gives_pulses &&
                               std::all_of(inputs.begin(), inputs.begin() + plan.arity, lasts)));
        }
        return lasting[node.node];
    }

    void report(std::size_t first) {
        constexpr std::size_t most_shown = 8;
        std::vector<NodeRef> pipes;
        for (std::size_t at = first; at < path_.size() && pipes.size() <= most_shown; ++at) {
            if (path_[at].node.plan().is_pipe()) pipes.push_back(path_[at].node);
        }
        std::ranges::sort(pipes, {}, &NodeRef::order);
        const auto own =
            std::ranges::find_if(pipes, [&](NodeRef pipe) { return own_.contains(pipe.program); });
        if (own == pipes.end()) return;
        Where statement = own->where();
        statement.span.end = statement.span.begin;
        auto entry = findings_.add(code::endless_loop, own->where(), statement,
                                   "this loop can never settle: each payload causes another");
        entry.hint(
            "end it with `when(x, condition)` or `{x}`, or spread it over time with `delay`");
        for (const NodeRef pipe : pipes) {
            if (pipe != *own) entry.note(pipe.where(), "it goes through this pipe");
        }
    }

    Findings& findings_;
    std::set<const Program*> own_;
    std::vector<Step> path_;
    std::unordered_map<CellIndex, std::size_t> visits_;  ///< To a place in the path, or `done`.
    std::unordered_map<const Program*, std::vector<bool>> lasting_;
};

}  // namespace

void lint_loops(const Scripts& scripts, const LevelPlan& plan, Findings& findings) {
    LoopLint loops(plan, findings);
    scripts.for_each([&](ScriptIndex script) {
        scripts.for_each_node(script, [&](NodeRef node) {
            if (echo_of(node) != 0) loops.search_from(node);
        });
    });
}

}  // namespace lw::detail
