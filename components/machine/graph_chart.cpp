#include "graph.hpp"

namespace lw::stock {

std::optional<Chart> chart_machine(const DataFile& file, std::vector<Diagnostic>& diagnostics,
                                   const MachineOptions& options) {
    const auto graph = machine::read_graph(file, options, diagnostics);
    if (graph == nullptr) return std::nullopt;
    Chart chart{{}, graph->groups, {}};
    for (const machine::State& state : graph->states) {
        Chart::Box box{Chart::Box::Role::step, state.name, {}, state.group};
        const auto number = [](std::size_t step) {
            return step == machine::none ? "end" : std::to_string(step + 1);
        };
        for (const machine::Step& step : state.steps) {
            const std::size_t at = box.lines.size();
            std::string& line = box.lines.emplace_back(number(at) + ". " + step.action->summary);
            const bool goes_straight_on =
                step.next == std::vector{at + 1 < state.steps.size() ? at + 1 : machine::none};
            for (std::size_t pin = 0; !goes_straight_on && pin < step.next.size(); ++pin)
                line += (pin == 0 ? " → " : ", else ") + number(step.next[pin]);
        }
        for (const machine::Transition& next : state.transitions)
            chart.arrows.push_back({chart.boxes.size(), next.to, next.event.value_or("*")});
        chart.boxes.push_back(std::move(box));
    }
    for (const machine::Track& track : graph->tracks) {
        chart.arrows.push_back({chart.boxes.size(), track.first});
        chart.boxes.push_back({Chart::Box::Role::start, track.name});
    }
    return chart;
}

}  // namespace lw::stock
