// Finds what keeps a payload from coming.

#include <fmt/format.h>

#include "explainer.hpp"
#include "feeds.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// Those that are blank, of the inputs that it cannot do without.
std::vector<NodeRef> needed_inputs(NodeRef node) {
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

}  // namespace

void Explainer::tell_silent_input(ComponentIndex component, const std::string& channel,
                                  std::size_t depth) {
    const std::vector<NodeRef> pipes = pipes_into(scripts_, component, channel);
    for (const NodeRef pipe : pipes) search(pipe.input(pipe.plan().arity - 1), pipe, depth);
    if (!pipes.empty()) return;
    line(depth, "no pipe leads to it");
    Suggestion suggestion(channel);
    for (const NodeRef other : pipes_into(scripts_, component))
        suggestion.consider(channel_of(other));
    for (const NodeRef other : pipes_into(scripts_, component, suggestion.best())) {
        const std::string link =
            spell_link(components_, component, Direction::input, suggestion.best());
        line(depth, fmt::format("one leads to {}, at {}", link, file_and_line(other.place())));
    }
    for (const CellIndex cell : history_.loose_pipes(scripts_, channel)) {
        const NodeRef loose = scripts_.at(cell);
        if (is_full()) return;
        line(depth, fmt::format("{} has no valid target, at {}", expression_of(loose),
                                file_and_line(loose.place())));
    }
}

void Explainer::tell_silent_output(ComponentIndex component, const std::string& channel,
                                   std::size_t depth) {
    Suggestion suggestion(channel);
    for (const std::string& other :
         history_.channels_of(components_.handle(component), Direction::output)) {
        suggestion.consider(other);
    }
    if (suggestion && suggestion.best() != channel) {
        line(depth, spell_link(components_, component, Direction::output, suggestion.best()) +
                        " has emitted");
    }
    follow_inputs(component, channel, depth);
}

void Explainer::search(NodeRef start, NodeRef reader, std::size_t depth) {
    if (!start.value().is_blank()) {
        return line(depth, fmt::format("{} has not emitted since the pipe was linked, at {}",
                                       expression_of(start), file_and_line(reader.place())));
    }
    for (std::vector<NodeRef> unseen{start}; !unseen.empty() && !is_full();) {
        const NodeRef node = unseen.back();
        unseen.pop_back();
        if (!searched_.insert(node.cell).second) continue;
        const std::vector<NodeRef> blank = needed_inputs(node);
        const History::Link stop = history_.last_stop_at(node);
        // That a `rise` has dropped a false is no news beside what keeps it false.
        if (stop != nullptr && !(stop->is_false() && node.plan().form() == Form::rise))
            tell(*stop, depth);
        if (!follow_shut_gate(node, depth) && stop == nullptr && blank.empty())
            tell_dead_end(node, depth);
        unseen.insert(unseen.end(), blank.rbegin(), blank.rend());
    }
}

void Explainer::tell_dead_end(NodeRef node, std::size_t depth) {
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
                show(*operand, Trace::Kind::delivery, depth + 2, shown);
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

}  // namespace lw::detail
