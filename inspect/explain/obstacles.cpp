// Follows a value that stands in the way, such as a shut door's false, back to what keeps it so.

#include <fmt/format.h>

#include <algorithm>

#include "explainer.hpp"
#include "feeds.hpp"

namespace lw::detail {
namespace {

bool is_operator(NodeRef node, std::string_view name) {
    const Operator* row = node.plan().operation();
    return row != nullptr && row->name == name;
}

bool is_false_now(NodeRef node) { return !node.value().is_blank() && !node.value().is_true(); }

/// Nothing that such a pipe waits for can make its input true.
bool sends_only_false(NodeRef pipe) {
    const NodeRef sent =
        is_operator(pipe.payload(), "on") ? pipe.payload().input(1) : pipe.payload();
    return sent.plan().kind == Node::Kind::constant && is_false_now(sent);
}

/// Those of which one or all would have to change for the node to change.
std::vector<NodeRef> deciding_operands(NodeRef node) {
    // Its first value stays, whatever its operand does.
    if (is_operator(node, "once")) return {};
    if (is_operator(node, "?"))
        return {node.input(0), node.input(node.input(0).value().is_true() ? 1 : 2)};
    if (is_operator(node, "default") && !node.input(0).value().is_blank()) return {node.input(0)};
    const Form form = node.plan().form();
    std::vector<NodeRef> operands;
    for (std::size_t i = 0; i < node.plan().arity; ++i) {
        const Value value = node.input(i).value();
        const bool is_outweighed = (form == Form::both || form == Form::either) &&
                                   !value.is_blank() && value.is_true() != node.value().is_true();
        if (!is_outweighed) operands.push_back(node.input(i));
    }
    return operands;
}

/// The operands of logic speak for it, and a chain like `a + b + c` needs only its first line.
bool needs_line(NodeRef node, const Operator* reader) {
    const Operator* row = node.plan().operation();
    if (row == nullptr || !variable_of(node).empty()) return true;
    const std::array logic{Form::both, Form::either, Form::opposite, Form::changes};
    return row != reader && std::ranges::count(logic, row->form) == 0;
}

}  // namespace

void Explainer::follow_pipes(ComponentIndex component, const std::string& channel,
                             bool is_passed_on, std::size_t depth) {
    told_inputs_.emplace(component, channel);
    const History::Link last =
        history_.last_at(components_.handle(component), Direction::input, channel);
    for (const NodeRef pipe : pipes_into(scripts_, component, channel)) {
        if (is_full()) return;
        const NodeRef payload = pipe.payload();
        const std::string place = file_and_line(pipe.place());
        if (last->is_false() && sends_only_false(pipe)) {
            if (payload.plan().kind == Node::Kind::constant)
                line(depth, fmt::format("{} is always false, at {}", expression_of(pipe), place));
        } else if (payload.value().is_blank()) {
            if (last->is_false() || !history_.has_delivered(pipe)) search(payload, pipe, depth);
        } else if (last->is_false() && payload.value().is_true()) {
            line(depth, fmt::format("{} is true, but is not sent again until it is updated, at {}",
                                    expression_of(payload), place));
        } else if (is_passed_on || is_false_now(payload)) {
            follow_value(payload, depth);
        }
    }
}

bool Explainer::follow_inputs(ComponentIndex component, const std::string& output,
                              std::size_t depth) {
    tell_drops(component, "", depth);
    const std::set<std::string> inputs = inputs_behind(history_, scripts_, component, output);
    if (depth > deepest_search && !inputs.empty()) line(depth, "...");
    for (const std::string& input : inputs) {
        if (depth > deepest_search || is_full()) break;
        if (told_inputs_.emplace(component, input).second)
            follow_input(component, input, output, depth);
    }
    return !inputs.empty();
}

void Explainer::follow_input(ComponentIndex component, const std::string& input,
                             const std::string& output, std::size_t depth) {
    const Component handle = components_.handle(component);
    const History::Link last = history_.last_at(handle, Direction::input, input);
    const std::size_t lines_before = lines_;
    if (last == nullptr) {
        line(depth, spell_link(components_, component, Direction::input, input) +
                        " has never received anything:");
        tell_silent_input(component, input, depth + 1);
        if (lines_ == lines_before + 1) line(depth + 1, "see above");
        return;
    }
    // A port's own line has shown the payload, and its pipes tell where that is from.
    const bool is_mirrored = mirrors_input(components_, component, output);
    if (is_mirrored) follow_pipes(component, input, true, depth);
    if (lines_ != lines_before) return;
    line(depth, dated(*last));
    if (is_mirrored) return;
    tell_answers(component, *last, output, depth + 1);
    const History::Link shown = history_.last_at(handle, Direction::output, output);
    follow_pipes(component, input, shown != nullptr && shown->payload == last->payload, depth + 1);
}

/// This is how a toll's refusal shows. The output that is being explained is `known`.
void Explainer::tell_answers(ComponentIndex component, const Happening& delivery,
                             const std::string& known, std::size_t depth) {
    const Component handle = components_.handle(component);
    for (const std::string& output : history_.channels_of(handle, Direction::output)) {
        const History::Link emission = history_.last_at(handle, Direction::output, output);
        if (output != known && emission->cause.get() == &delivery)
            line(depth, "in answer, " + emission->words);
    }
}

void Explainer::follow_value(NodeRef start, std::size_t depth, const std::string& place) {
    struct Operand {
        NodeRef node;
        const Operator* reader;
        std::size_t depth;
        std::string place;
    };
    for (std::vector<Operand> unseen{{start, nullptr, depth, place}};
         !unseen.empty() && !is_full();) {
        Operand next = std::move(unseen.back());
        unseen.pop_back();
        const NodeRef node = next.node;
        const auto evaluation = history_.evaluation_of(node);
        if (evaluation == nullptr || searched_.contains(node.cell)) continue;
        if (next.depth > deepest_search + 1) {
            line(next.depth, "...");
            continue;
        }
        if (node.value().is_blank()) {
            search(node, node, next.depth);
            continue;
        }
        searched_.insert(node.cell);
        if (needs_line(node, next.reader)) {
            const std::string here = file_and_line(node.place());
            line(next.depth++, fmt::format("{} is {}{}", evaluation->label, evaluation->value,
                                           here == next.place ? "" : ", at " + here));
            next.place = here;
        }
        if (const OutputIndex output = output_read_by(node)) {
            follow_source(output, next.depth);
            continue;
        }
        const std::vector<NodeRef> operands = deciding_operands(node);
        for (std::size_t at = operands.size(); at-- > 0;)
            unseen.push_back({operands[at], node.plan().operation(), next.depth, next.place});
    }
}

void Explainer::follow_source(OutputIndex output, std::size_t depth) {
    if (!followed_.insert(output).second) return;
    const ComponentIndex owner = components_.owner(output);
    const std::string name(components_.output_name(output));
    if (follow_inputs(owner, name, depth) || !components_.type(owner).is_replayable) return;
    line(depth, "no pipe leads to " + (mirrors_input(components_, owner, name)
                                           ? spell_link(components_, owner, Direction::input, name)
                                           : spell_component(components_, owner)));
}

bool Explainer::follow_shut_gate(NodeRef node, std::size_t depth) {
    const bool is_rise = is_operator(node, "rise");
    if (!is_rise && !is_operator(node, "when")) return false;
    const NodeRef condition = node.input(is_rise ? 0 : 1);
    if (!is_false_now(condition)) return false;
    const std::string place = file_and_line(node.place());
    line(depth, is_rise
                    ? fmt::format("waiting for {}, at {}", expression_of(node), place)
                    : fmt::format("{} has a false condition, at {}", expression_of(node), place));
    follow_value(condition, depth + 1, place);
    return true;
}

}  // namespace lw::detail
