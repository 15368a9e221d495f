#include "why.hpp"

#include <fmt/format.h>

#include <utility>

#include <levelwire/spelling.hpp>

#include "explainer.hpp"
#include "feeds.hpp"
#include "report.hpp"

namespace lw::detail {
namespace {

constexpr std::size_t most_causes = 24;
constexpr std::size_t most_operands_shown = 24;

}  // namespace

void Explainer::line(std::size_t depth, std::string_view words) {
    if (!heading_.empty() && !is_full()) text_.append(std::exchange(heading_, {})) += '\n';
    if (++lines_ <= most_lines) text_ += std::string(2 * depth, ' ') + printable(words) + '\n';
    if (lines_ == most_lines + 1) text_ += "...\n";
}

void Explainer::tell(const Happening& last, std::size_t depth) {
    if (!told_.insert(&last).second) return;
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

/// Only the operands of a node that has stopped a payload are of interest.
void Explainer::show(const Evaluation& evaluation, Trace::Kind kind, std::size_t depth,
                     std::set<const Evaluation*>& shown) {
    const bool is_own =
        kind == Trace::Kind::delivery || evaluation.operands.empty() || !shown.empty();
    if (shown.size() > most_operands_shown) return;
    if (is_own) line(depth, fmt::format("{} is {}", evaluation.label, evaluation.value));
    if (!shown.insert(&evaluation).second) return;
    for (const auto& operand : evaluation.operands)
        show(*operand, kind, depth + (is_own ? 1 : 0), shown);
}

void Explainer::tell_later_stops(ComponentIndex component, const std::string& channel,
                                 std::uint64_t since) {
    History::Link latest;
    for (const NodeRef node : nodes_before(scripts_, component, channel)) {
        const History::Link stop = history_.last_stop_at(node);
        if (stop == nullptr || stop->id <= since) continue;
        since = stop->id;
        latest = stop;
    }
    if (latest == nullptr) return;
    line(0, "Since then:");
    tell(*latest, 1);
}

/// `.` and `::` are easily mixed up.
void Explainer::tell_other_direction(ComponentIndex component, Direction asked,
                                     const std::string& channel) {
    const bool was_input = asked == Direction::input;
    const Direction other = was_input ? Direction::output : Direction::input;
    const OutputIndex output =
        components_.existing_output(component, components_.texts().find(channel));
    const bool is_read = components_.world().output_details[output].listeners != 0;
    const bool is_fed = !pipes_into(scripts_, component, channel).empty();
    const auto is_used = [&](Direction direction) {
        return (direction == Direction::input ? is_fed : is_read) ||
               history_.last_at(components_.handle(component), direction, channel) != nullptr;
    };
    if (components_.type(component).is_replayable || is_used(asked) || !is_used(other)) return;
    line(1, fmt::format("for the {}, ask `why {}`", was_input ? "output" : "input",
                        spell_link(components_, component, other, channel)));
}

std::string explain(const History& history, const Scripts& scripts, Component component,
                    ComponentIndex present, Direction direction, const std::string& channel) {
    const Components& components = scripts.components();
    Explainer explainer(history, scripts);
    const bool is_input = direction == Direction::input;
    const History::Link last = history.last_at(component, direction, channel);
    if (last != nullptr) explainer.tell(*last, 0);
    if (present == 0) return explainer.finish();
    if (last != nullptr) {
        if (is_input) explainer.tell_later_stops(present, channel, last->id);
        if (last->is_false()) {
            explainer.heading("What keeps it false:");
            is_input ? explainer.follow_pipes(present, channel, false, 1)
                     : void(explainer.follow_inputs(present, channel, 1));
        }
    } else if (is_input) {
        explainer.line(0, spell_link(components, present, direction, channel) +
                              " has never received anything:");
        explainer.tell_silent_input(present, channel, 1);
    } else {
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
    explainer.heading("");
    explainer.tell_other_direction(present, direction, channel);
    explainer.heading("What was dropped:");
    explainer.tell_drops(present, is_input ? channel : "", 1);
    explainer.tell_drops_before(present, direction, channel);
    return explainer.finish();
}

}  // namespace lw::detail
