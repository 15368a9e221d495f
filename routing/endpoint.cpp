#include "endpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include <levelwire/spelling.hpp>

#include "suggestion.hpp"

namespace lw::detail {
namespace {

std::vector<std::string_view> channel_names(const Endpoint& endpoint, Direction direction) {
    std::vector<std::string_view> names;
    const EndpointExtras none;
    const EndpointExtras& extras =
        endpoint.details->extras != nullptr ? *endpoint.details->extras : none;
    if (const auto& ports = endpoint.channels().ports) {
        // Each port is both an input and an output, but has one direction from outside.
        for (const auto& port : endpoint.channels().outputs) {
            if ((*ports)[port.index] == direction) names.emplace_back(port.name);
        }
    } else if (direction == Direction::input) {
        for (const auto& input : endpoint.channels().inputs) names.emplace_back(input.name);
        names.insert(names.end(), extras.added_inputs.begin(), extras.added_inputs.end());
    } else {
        for (const auto& output : endpoint.channels().outputs) names.emplace_back(output.name);
        for (const auto& added : extras.undeclared_outputs) names.emplace_back(added.first);
    }
    return names;
}

std::string channel_hint(const std::vector<std::string_view>& names, std::string_view wanted,
                         std::string_view noun) {
    constexpr std::size_t most_listed = 12;
    Suggestion suggestion(wanted);
    std::vector<std::string> listed;
    for (const std::string_view name : names) {
        suggestion.consider(name);
        if (listed.size() < most_listed) listed.push_back(ticked(spell_channel(name)));
    }
    if (suggestion) return did_you_mean(spell_channel(suggestion.best()));
    if (names.empty()) return fmt::format("it has no {}s at all", noun);
    return fmt::format("its {}s are {}{}", noun, fmt::join(listed, ", "),
                       names.size() > most_listed ? ", ..." : "");
}

}  // namespace

void Endpoint::reset_outputs(TextPool& texts) {
    for (const OutputChannel& declared : channels().outputs) {
        Output& fresh = output(declared.index);
        fresh.reset(this);
        fresh.generation = generation();
        fresh.is_state = declared.is_state;
        if (declared.first_payload) fresh.last = Value::constant(*declared.first_payload, texts);
    }
}

Value Endpoint::declared_first(const Output& state, TextPool& texts) const {
    if (state.is_undeclared()) return {};
    const auto& first =
        channels().outputs[(&state - details->first_output) / page_size].first_payload;
    return first ? Value::constant(*first, texts) : Value();
}

void Endpoint::note_first_payloads() {
    std::size_t count = 0;
    for_each_output([&](const Output& output) { count += output.is_state ? 1 : 0; });
    details->first_payloads.reserve(count);
    for_each_output([&](const Output& output) {
        if (output.is_state) details->first_payloads.emplace_back(&output, output.last);
    });
}

void Endpoint::remove_state(const std::string& channel) {
    extras().undeclared_outputs.erase(channel);
}

EndpointExtras& Endpoint::extras() {  // NOLINT(readability-make-member-function-const)
    if (details->extras == nullptr) details->extras = std::make_unique<EndpointExtras>();
    return *details->extras;
}

Output& Endpoint::add_output(std::string_view channel, bool is_state) {
    auto& [name, added] = *extras().undeclared_outputs.try_emplace(std::string(channel)).first;
    added.reset(this);
    added.details().undeclared_name = name;
    added.is_state = is_state;
    added.has_subscribers = !is_state && extras().event_subscribers != nullptr;
    return added;
}

Output* Endpoint::existing_output(std::string_view channel) const {
    if (const auto index = channels().declared_output(channel)) return &output(*index);
    if (details->extras == nullptr) return nullptr;
    const auto found = details->extras->undeclared_outputs.find(channel);
    return found == details->extras->undeclared_outputs.end() ? nullptr : &found->second;
}

Output* Endpoint::find_output(std::string_view channel) {
    if (Output* existing = existing_output(channel)) return existing;
    return channels().has_any_output && !channel.empty() ? &add_output(channel, false) : nullptr;
}

const InputChannel* Endpoint::find_input(std::string_view channel) const {
    if (const InputChannel* declared = channels().declared_input(channel)) return declared;
    const bool is_added =
        details->extras != nullptr && details->extras->added_inputs.contains(channel);
    if (is_added && channels().added_input) return &*channels().added_input;
    return channels().any_input && !channel.empty() ? &*channels().any_input : nullptr;
}

std::string Endpoint::spelling() const {
    if (details->name.empty()) return "a nameless " + ticked(channels().type_name);
    return ticked(spell_name(details->name));
}

void report_unknown_channel(const Endpoint& endpoint, Direction direction, std::string_view channel,
                            Code code, Where where, Report& report) {
    const bool is_input = direction == Direction::input;
    const std::string spelt = spell_channel(shortened(channel));
    auto entry = report.add(code, where,
                            fmt::format("{} has no {} `{}`", endpoint.spelling(),
                                        is_input ? "input" : "output", spelt));
    if (!entry) return;
    if (is_input && endpoint.existing_output(channel) != nullptr) {
        entry.hint(fmt::format("it is an output, which can only be read: `.{}`", spelt));
    } else if (!is_input && endpoint.channels().declared_input(channel) != nullptr) {
        entry.hint(fmt::format("it is an input, which can only be sent to: `::{}`", spelt));
    } else {
        entry.hint(channel_hint(channel_names(endpoint, direction), channel,
                                is_input ? "input" : "output"));
    }
}

void report_unknown_name(const Directory& directory, std::string_view name, Code code, Where where,
                         Report& report) {
    auto entry = report.add(code, where, "there is no component " + ticked(spell_name(name)));
    if (!entry) return;
    const std::string similar = directory.similar_name(name);
    entry.hint(similar.empty() ? "name it as in `<door name=\"Door\"/>`; if it is in another "
                                 "slice, the link waits for that"
                               : did_you_mean(spell_name(similar)));
}

}  // namespace lw::detail
