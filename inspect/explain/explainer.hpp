#pragma once

#include <set>

#include "history.hpp"

namespace lw::detail {

/// Writes one answer of `why`. It tells of each thing once, so loops in the wiring end.
class Explainer {
public:
    Explainer(const History& history, const Scripts& scripts)
        : history_(history), scripts_(scripts), components_(scripts.components()) {}

    // In why.cpp: what has happened.
    void line(std::size_t depth, std::string_view words);
    /// It is left out unless a line follows.
    void heading(std::string_view words) { heading_ = words; }
    std::string finish() { return std::move(text_); }
    /// With its causes.
    void tell(const Happening& last, std::size_t depth);
    /// What has been stopped on its way to the input since that event.
    void tell_later_stops(ComponentIndex component, const std::string& channel,
                          std::uint64_t since);
    void tell_other_direction(ComponentIndex component, Direction asked,
                              const std::string& channel);

    // In silence.cpp: what keeps a payload from coming.
    void tell_silent_input(ComponentIndex component, const std::string& channel, std::size_t depth);
    void tell_silent_output(ComponentIndex component, const std::string& channel,
                            std::size_t depth);

    // In obstacles.cpp: what keeps a payload as it is.
    /// For an input that has received something. A true payload matters only if it `is_passed_on`.
    void follow_pipes(ComponentIndex component, const std::string& channel, bool is_passed_on,
                      std::size_t depth);
    /// How the inputs behind a stock component's output stand. False if there are none.
    bool follow_inputs(ComponentIndex component, const std::string& output, std::size_t depth);

    // In drops.cpp: what components have done nothing with.
    /// Those of all inputs if `input` is empty.
    void tell_drops(ComponentIndex component, const std::string& input, std::size_t depth);
    /// Those of the components that lead to the channel, the nearest first.
    void tell_drops_before(ComponentIndex component, Direction direction,
                           const std::string& channel);

private:
    static constexpr std::size_t most_lines = 200;
    /// Each call that leads further back also indents further, so this bounds the stack.
    static constexpr std::size_t deepest_search = 12;

    [[nodiscard]] bool is_full() const { return lines_ > most_lines; }
    void show(const Evaluation& evaluation, Trace::Kind kind, std::size_t depth,
              std::set<const Evaluation*>& shown);

    /// Finds what keeps a blank node from having a value. `reader` is where it is used.
    void search(NodeRef start, NodeRef reader, std::size_t depth);
    void tell_dead_end(NodeRef node, std::size_t depth);

    /// Finds what gives a node the value that it has. The place is left out while it is `place`.
    void follow_value(NodeRef start, std::size_t depth, const std::string& place = {});
    void follow_input(ComponentIndex component, const std::string& input, const std::string& output,
                      std::size_t depth);
    void follow_source(OutputIndex output, std::size_t depth);
    /// False unless it is a `rise` or a `when` that a false operand keeps shut.
    bool follow_shut_gate(NodeRef node, std::size_t depth);
    void tell_answers(ComponentIndex component, const Happening& delivery, const std::string& known,
                      std::size_t depth);

    const History& history_;
    const Scripts& scripts_;
    const Components& components_;

    std::set<CellIndex> searched_;
    std::set<OutputIndex> followed_;
    std::set<std::pair<ComponentIndex, std::string>> told_inputs_;
    std::set<const Happening*> told_;
    std::string_view heading_;
    std::string text_;
    std::size_t lines_ = 0;
};

}  // namespace lw::detail
