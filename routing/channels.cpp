#include "channels.hpp"

#include <algorithm>

namespace lw::detail {

const InputChannel* ChannelSet::declared_input(std::string_view name) const {
    const auto found = std::find_if(inputs.begin(), inputs.end(),
                                    [&](const auto& input) { return input.name == name; });
    return found == inputs.end() ? nullptr : &*found;
}

std::optional<std::size_t> ChannelSet::declared_output(std::string_view name) const {
    const auto found = std::find_if(outputs.begin(), outputs.end(),
                                    [&](const auto& output) { return output.name == name; });
    if (found == outputs.end()) return std::nullopt;
    return found - outputs.begin();
}

}  // namespace lw::detail
