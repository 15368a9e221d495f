// Tells of the payloads that components have done nothing with, such as a machine's events.

#include <algorithm>

#include "explainer.hpp"
#include "feeds.hpp"

namespace lw::detail {

void Explainer::tell_drops(ComponentIndex component, const std::string& input, std::size_t depth) {
    for (const History::Link& drop : history_.drops_by(components_.handle(component))) {
        const bool is_meant = input.empty() || drop->channel.empty() || drop->channel == input;
        if (is_meant && told_.insert(drop.get()).second) line(depth, dated(*drop));
    }
}

void Explainer::tell_drops_before(ComponentIndex component, Direction direction,
                                  const std::string& channel) {
    // What is dropped further away is unlikely to matter, and would bury what does.
    constexpr std::size_t most_inputs = 32;
    constexpr std::size_t enough_lines = 8;
    if (!history_.has_drops()) return;

    std::vector<std::pair<ComponentIndex, std::string>> inputs;
    const auto add_inputs = [&](ComponentIndex owner, const std::string& output) {
        if (inputs.size() >= most_inputs) return;
        for (const std::string& input : inputs_behind(history_, scripts_, owner, output)) {
            if (std::ranges::count(inputs, std::pair(owner, input)) == 0)
                inputs.emplace_back(owner, input);
        }
    };
    direction == Direction::input ? void(inputs.emplace_back(component, channel))
                                  : add_inputs(component, channel);
    const std::size_t last_line = lines_ + enough_lines;
    for (std::size_t at = 0; at < std::min(inputs.size(), most_inputs); ++at) {
        for (const NodeRef node : nodes_before(scripts_, inputs[at].first, inputs[at].second)) {
            const OutputIndex output = output_read_by(node);
            if (lines_ >= last_line) return;
            if (output == 0) continue;
            tell_drops(components_.owner(output), "", 1);
            add_inputs(components_.owner(output), std::string(components_.output_name(output)));
        }
    }
}

}  // namespace lw::detail
