#include "why.hpp"

#include <fmt/format.h>

#include <set>

#include <levelwire/spelling.hpp>

#include "report.hpp"
#include "suggestion.hpp"
#include "wording.hpp"

namespace lw::detail {
namespace {

using Kind = Trace::Kind;

constexpr std::size_t most_lines = 200;
constexpr std::size_t most_causes = 24;
constexpr std::size_t most_operands_shown = 24;
constexpr std::size_t deepest_search = 12;

class Explainer {
public:
    Explainer(const History& history, const Scripts& scripts)
        : history_(history), scripts_(scripts), components_(scripts.components()) {}

    void tell(const Happening& last, std::size_t depth) {
        const Happening* next = &last;
        for (std::size_t count = 0; next != nullptr; ++count) {
            line(depth, (count == 0 ? "" : "because ") + dated(*next));
            if (!next->meanwhile.empty()) line(depth + 2, "meanwhile " + next->meanwhile);
            std::set<const Evaluation*> shown;
            if (next->evaluation != nullptr) show(*next->evaluation, next->kind, depth + 2, shown);
            const bool skips = next->skips_causes || (count == most_causes && next->depth > 1);
            if (skips) line(depth, "...");
            next = next->cause.get();
            while (count == most_causes && next != nullptr && next->cause != nullptr)
                next = next->cause.get();
        }
    }

    /// What has been stopped on its way to the input since that event.
    void tell_later_stops(ComponentIndex component, const std::string& channel,
                          std::uint64_t since) {
        std::vector<NodeRef> unseen = pipes_into(component, channel);
        History::Link latest;
        for (std::set<CellIndex> seen; !unseen.empty();) {
            const NodeRef node = unseen.back();
            unseen.pop_back();
            if (!seen.insert(node.cell).second) continue;
            const History::Link stop = history_.last_stop_at(node);
            if (stop != nullptr && stop->id > since) {
                since = stop->id;
                latest = stop;
            }
            for (std::size_t i = 0; i < node.plan().arity; ++i) unseen.push_back(node.input(i));
        }
        if (latest == nullptr) return;
        line(0, "Since then:");
        tell(*latest, 1);
    }

    void tell_silent_input(ComponentIndex component, const std::string& channel,
                           std::size_t depth) {
        const std::vector<NodeRef> pipes = pipes_into(component, channel);
        for (const NodeRef pipe : pipes) search(pipe.input(pipe.plan().arity - 1), pipe, depth);
        if (!pipes.empty()) return;
        line(depth, "no pipe leads to it");
        Suggestion suggestion(channel);
        for (const NodeRef other : pipes_into(component)) suggestion.consider(channel_of(other));
        for (const NodeRef other : pipes_into(component, suggestion.best())) {
            const std::string link =
                spell_link(components_, component, Direction::input, suggestion.best());
            line(depth, fmt::format("one leads to {}, at {}", link, file_and_line(other.place())));
        }
        for (const CellIndex cell : history_.loose_pipes(scripts_, channel)) {
            const NodeRef loose = scripts_.at(cell);
            if (lines_ > most_lines) return;
            line(depth, fmt::format("{} has no valid target, at {}", expression_of(loose),
                                    file_and_line(loose.place())));
        }
    }

    void tell_silent_output(ComponentIndex component, std::string_view channel, std::size_t depth) {
        Suggestion suggestion(channel);
        for (const std::string& other : history_.outputs_of(components_.handle(component)))
            suggestion.consider(other);
        if (suggestion && suggestion.best() != channel) {
            line(depth, spell_link(components_, component, Direction::output, suggestion.best()) +
                            " has emitted");
        }
        // Only a stock component is known to emit for no reason but its inputs.
        if (!components_.type(component).is_replayable || depth > deepest_search) return;
        const bool is_instance = components_.type(component).type_name == "instance";
        std::set<std::string> inputs;
        for (const NodeRef pipe : pipes_into(component)) inputs.insert(channel_of(pipe));
        for (const std::string& input : inputs) {
            if ((is_instance && input != channel) || !told_.emplace(component, input).second)
                continue;
            if (const auto last =
                    history_.last_at(components_.handle(component), Direction::input, input)) {
                line(depth, dated(*last));
                continue;
            }
            line(depth, spell_link(components_, component, Direction::input, input) +
                            " has never received anything:");
            tell_silent_input(component, input, depth + 1);
        }
    }

    /// `.` and `::` are easily mixed up.
    void tell_other_direction(ComponentIndex component, Direction asked,
                              const std::string& channel) {
        const bool was_input = asked == Direction::input;
        const Direction other = was_input ? Direction::output : Direction::input;
        const OutputIndex output =
            components_.existing_output(component, components_.texts().find(channel));
        const bool is_read = components_.world().output_details[output].listeners != 0;
        const bool is_fed = !pipes_into(component, channel).empty();
        const auto is_used = [&](Direction direction) {
            return (direction == Direction::input ? is_fed : is_read) ||
                   history_.last_at(components_.handle(component), direction, channel) != nullptr;
        };
        if (components_.type(component).is_replayable || is_used(asked) || !is_used(other)) return;
        line(1, fmt::format("for the {}, ask `why {}`", was_input ? "output" : "input",
                            spell_link(components_, component, other, channel)));
    }

    void line(std::size_t depth, std::string_view words) {
        if (++lines_ <= most_lines) text_ += std::string(2 * depth, ' ') + printable(words) + '\n';
        if (lines_ == most_lines + 1) text_ += "...\n";
    }

    std::string finish() { return std::move(text_); }

private:
    /// Only the operands of a node that has stopped a payload are of interest.
    void show(const Evaluation& evaluation, Kind kind, std::size_t depth,
              std::set<const Evaluation*>& shown) {
        const bool is_own = kind == Kind::delivery || evaluation.operands.empty() || !shown.empty();
        if (shown.size() > most_operands_shown) return;
        if (is_own) line(depth, fmt::format("{} is {}", evaluation.label, evaluation.value));
        if (!shown.insert(&evaluation).second) return;
        for (const auto& operand : evaluation.operands)
            show(*operand, kind, depth + (is_own ? 1 : 0), shown);
    }

    /// In the order written.
    [[nodiscard]] std::vector<NodeRef> pipes_into(ComponentIndex component) const {
        const World& world = components_.world();
        std::vector<NodeRef> found;
        for (const Symbol key :
             {components_.row(component).name, components_.row(component).id_symbol}) {
            Links::for_each(world.links, world.names.or_none(key).links, [&](LinkIndex link) {
                scripts_.for_each_node_of(link, [&](NodeRef node) {
                    if (node.plan().is_pipe() && node.target() == component) found.push_back(node);
                });
            });
        }
        std::ranges::sort(found, {}, &NodeRef::order);
        return found;
    }

    [[nodiscard]] std::vector<NodeRef> pipes_into(ComponentIndex component,
                                                  const std::string& channel) const {
        std::vector<NodeRef> found = pipes_into(component);
        std::erase_if(found, [&](NodeRef pipe) { return channel_of(pipe) != channel; });
        return found;
    }

    /// Finds what keeps a blank node from having a value. `reader` is where it is used.
    void search(NodeRef start, NodeRef reader, std::size_t depth) {
        if (!start.value().is_blank()) {
            return line(depth,
                        fmt::format("{} has not been updated since the pipe was bound, at {}",
                                    expression_of(start), file_and_line(reader.place())));
        }
        for (std::vector<NodeRef> unseen{start}; !unseen.empty() && lines_ <= most_lines;) {
            const NodeRef node = unseen.back();
            unseen.pop_back();
            if (!searched_.insert(node.cell).second) continue;
            const std::vector<NodeRef> blank = needed_inputs(node);
            if (const History::Link stop = history_.last_stop_at(node)) {
                tell(*stop, depth);
            } else if (blank.empty()) {
                tell_dead_end(node, depth);
            }
            unseen.insert(unseen.end(), blank.rbegin(), blank.rend());
        }
    }

    /// Those that are blank, of the inputs that it cannot do without.
    static std::vector<NodeRef> needed_inputs(NodeRef node) {
        const Operator* row = node.plan().operation();
        if (row != nullptr && row->name == "?" && !node.input(0).value().is_blank())
            return {node.input(node.input(0).value().is_true() ? 1 : 2)};
        std::vector<NodeRef> blank;
        std::size_t needed = node.plan().arity;
        if (row != nullptr && row->name == "?") needed = 1;
        if (row != nullptr && row->name == "delay") needed = 2;
        for (std::size_t i = 0; i < needed; ++i) {
            const NodeRef input = node.input(i);
            if (input.value().is_blank() && input.plan().kind != Node::Kind::inbox)
                blank.push_back(input);
        }
        return blank;
    }

    void tell_dead_end(NodeRef node, std::size_t depth) {
        const Node::Kind kind = node.plan().kind;
        const auto say = [&](const std::string& words) {
            line(depth, words + ", at " + file_and_line(node.place()));
        };
        if (kind == Node::Kind::operation) {
            const bool is_pulse = node.plan().operation()->gives_pulses;
            say(is_pulse ? "waiting for " + expression_of(node) + ", a pulse that lasts one wave"
                         : expression_of(node) + " was blank when it was last updated");
            std::set<const Evaluation*> shown;
            for (std::size_t i = 0; i < node.plan().arity; ++i) {
                if (const auto operand = history_.evaluation_of(node.input(i)))
                    show(*operand, Kind::delivery, depth + 2, shown);
            }
            return;
        }
        if (kind == Node::Kind::constant) return say("there is no component " + sign_of(node));
        const OutputIndex output = node.output();
        if (output == 0) return say(expression_of(node) + " is linked to nothing");
        const ComponentIndex owner = components_.owner(output);
        const std::string name(components_.output_name(output));
        const bool has_emitted =
            history_.last_at(components_.handle(owner), Direction::output, name) != nullptr;
        say(fmt::format("waiting for {}, which has {}",
                        spell_link(components_, owner, Direction::output, name),
                        has_emitted ? "not emitted since it was linked" : "never emitted"));
        if (!has_emitted) tell_silent_output(owner, name, depth + 1);
    }

    const History& history_;
    const Scripts& scripts_;
    const Components& components_;

    std::set<CellIndex> searched_;
    std::set<std::pair<ComponentIndex, std::string>> told_;
    std::string text_;
    std::size_t lines_ = 0;
};

}  // namespace

std::string explain(const History& history, const Scripts& scripts, Component component,
                    ComponentIndex present, Direction direction, const std::string& channel) {
    const Components& components = scripts.components();
    Explainer explainer(history, scripts);
    const bool is_input = direction == Direction::input;
    const History::Link last = history.last_at(component, direction, channel);
    if (last != nullptr) explainer.tell(*last, 0);
    if (present == 0) return explainer.finish();
    if (last != nullptr && is_input) {
        explainer.tell_later_stops(present, channel, last->id);
    } else if (last == nullptr && is_input) {
        explainer.line(0, spell_link(components, present, direction, channel) +
                              " has never received anything:");
        explainer.tell_silent_input(present, channel, 1);
    } else if (last == nullptr) {
        const Value first =
            components.world()
                .outputs[components.existing_output(present, components.texts().find(channel))]
                .state();
        explainer.line(0,
                       spell_link(components, present, direction, channel) + " has never emitted" +
                           (first.is_blank()
                                ? ""
                                : ", and is still " + in_quotes(components.texts().string(first))));
        explainer.tell_silent_output(present, channel, 1);
    }
    explainer.tell_other_direction(present, direction, channel);
    return explainer.finish();
}

}  // namespace lw::detail
