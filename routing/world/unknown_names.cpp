#include "unknown_names.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <levelwire/spelling.hpp>

#include "suggestion.hpp"

namespace lw::detail {
namespace {

std::vector<std::string_view> channel_names(const Components& components, ComponentIndex component,
                                            Direction direction) {
    const ChannelSet& type = components.type(component);
    std::vector<std::string_view> names;
    if (type.ports) {
        // Each port is both an input and an output, but has one direction from outside.
        for (const OutputChannel& port : type.outputs) {
            if ((*type.ports)[port.index] == direction) names.emplace_back(port.name);
        }
    } else if (direction == Direction::input) {
        for (const InputChannel& input : type.inputs) names.emplace_back(input.name);
        for (const AddedChannel& added : components.added_channels(component)) {
            if (added.has_input) names.push_back(components.texts().text(added.name));
        }
        std::sort(names.begin() + std::ssize(type.inputs), names.end());
    } else {
        for (const OutputIndex output : components.outputs_in_order(component))
            names.push_back(components.output_name(output));
    }
    return names;
}

}  // namespace

void hint_at_channel(Report::Entry entry, std::span<const std::string_view> names,
                     std::string_view wanted, Direction direction, bool has_opposite) {
    constexpr std::size_t most_listed = 12;
    const bool is_input = direction == Direction::input;
    const std::string_view noun = is_input ? "input" : "output";
    const std::string spelt = spell_channel(shortened(wanted));
    Suggestion suggestion(wanted);
    std::vector<std::string> listed;
    for (const std::string_view name : names) {
        suggestion.consider(name);
        if (listed.size() < most_listed) listed.push_back(ticked(spell_channel(name)));
    }
    if (has_opposite) {
        entry.hint(is_input
                       ? fmt::format("it is an output, which can only be read: `.{}`", spelt)
                       : fmt::format("it is an input, which can only be sent to: `::{}`", spelt));
    } else if (suggestion) {
        entry.suggest(spell_channel(suggestion.best()));
    } else if (names.empty()) {
        entry.hint(fmt::format("it has no {}s at all", noun));
    } else {
        entry.hint(fmt::format("its {}s are {}{}", noun, fmt::join(listed, ", "),
                               names.size() > most_listed ? ", ..." : ""));
    }
}

void report_unknown_channel(const Components& components, ComponentIndex component,
                            Direction direction, std::string_view channel, Code code, Where where,
                            Report& report) {
    const bool is_input = direction == Direction::input;
    const std::string_view noun = is_input ? "input" : "output";
    const std::string spelt = spell_channel(shortened(channel));
    auto entry = report.add(
        code, where, fmt::format("{} has no {} `{}`", components.spelling(component), noun, spelt));
    if (!entry) return;
    const Symbol name = components.texts().find(channel);
    const bool has_opposite = is_input ? components.existing_output(component, name) != 0
                                       : components.type(component).declared_input(name) != nullptr;
    // The place may be that of a whole pipe, which no channel can replace.
    hint_at_channel(entry.without_fix(), channel_names(components, component, direction), channel,
                    direction, has_opposite);
}

void report_unknown_name(const Components& components, std::string_view name, Code code,
                         Where where, Report& report) {
    auto entry = report.add(code, where, "there is no component " + ticked(spell_name(name)));
    if (!entry) return;
    const std::string similar = components.similar_name(name);
    entry.hint(similar.empty() ? unknown_name_hint : did_you_mean(spell_name(similar)));
}

}  // namespace lw::detail
