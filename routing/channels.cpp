#include "channels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <levelwire/spelling.hpp>

#include "suggestion.hpp"

namespace lw::detail {
namespace {

template <class Channels>
std::string channel_hint(const Channels& channels, std::string_view wanted, std::string_view noun,
                         std::string_view type_name) {
    constexpr std::size_t most_listed = 12;
    Suggestion suggestion(wanted);
    std::vector<std::string> names;
    for (const auto& channel : channels) {
        suggestion.consider(channel.name);
        if (names.size() < most_listed) names.push_back(ticked(spell_channel(channel.name)));
    }
    if (suggestion) return did_you_mean(spell_channel(suggestion.best()));
    if (names.empty()) return fmt::format("the type {} has no {}s", ticked(type_name), noun);
    return fmt::format("the {}s of the type {} are {}{}", noun, ticked(type_name),
                       fmt::join(names, ", "), channels.size() > most_listed ? ", ..." : "");
}

}  // namespace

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

const InputChannel* ChannelSet::find_input(std::string_view name) const {
    if (const InputChannel* declared = declared_input(name)) return declared;
    return any_input && !name.empty() ? &*any_input : nullptr;
}

void Output::reset(Endpoint* owner) {
    if (std::exchange(has_details_, false)) delete details_;
    owner_ = owner;
    close_fast_path();
    state.clear();
    generation = gone;
    is_state = must_resend = false;
}

OutputDetails& Output::make_details() {
    details_ = new OutputDetails{owner_};
    has_details_ = true;
    return *details_;
}

std::string_view Output::name() const {
    if (has_details_ && !details_->undeclared_name.empty()) return details_->undeclared_name;
    return owner().channels->outputs[(this - owner().first_output) / Endpoint::page_size].name;
}

void Endpoint::reset_outputs(TextPool& texts) {
    for (const OutputChannel& declared : channels->outputs) {
        Output& fresh = output(declared.index);
        fresh.reset(this);
        fresh.generation = generation();
        fresh.is_state = declared.is_state;
        if (declared.first_payload) fresh.state = Value::constant(*declared.first_payload, texts);
    }
}

Output* Endpoint::find_output(std::string_view channel) {
    if (const auto index = channels->declared_output(channel)) return &output(*index);
    if (!channels->has_any_output || channel.empty()) return nullptr;

    auto& undeclared = details->undeclared_outputs;
    if (undeclared == nullptr)
        undeclared = std::make_unique<std::map<std::string, Output, std::less<>>>();
    auto found = undeclared->find(channel);
    if (found == undeclared->end()) {
        found = undeclared->try_emplace(std::string(channel)).first;
        found->second.reset(this);
        found->second.details().undeclared_name = found->first;
    }
    return &found->second;
}

std::string Endpoint::spelling() const {
    if (details->name.empty()) return "a nameless " + ticked(channels->type_name);
    return ticked(spell_name(details->name));
}

void report_unknown_channel(const Endpoint& endpoint, Direction direction, std::string_view channel,
                            Code code, Where where, Report& report) {
    const ChannelSet& set = *endpoint.channels;
    const bool is_input = direction == Direction::input;
    const std::string spelt = spell_channel(shortened(channel));
    auto entry = report.add(code, where,
                            fmt::format("{} has no {} `{}`", endpoint.spelling(),
                                        is_input ? "input" : "output", spelt));
    if (is_input && set.declared_output(channel)) {
        entry.hint(fmt::format("it is an output, which can only be read: `.{}`", spelt));
    } else if (!is_input && set.declared_input(channel) != nullptr) {
        entry.hint(fmt::format("it is an input, which can only be sent to: `::{}`", spelt));
    } else {
        entry.hint(is_input ? channel_hint(set.inputs, channel, "input", set.type_name)
                            : channel_hint(set.outputs, channel, "output", set.type_name));
    }
}

void report_unknown_name(const Directory& directory, std::string_view name, Code code, Where where,
                         Report& report) {
    auto entry = report.add(code, where, "there is no component " + ticked(spell_name(name)));
    if (!entry) return;
    const std::string similar = directory.similar_name(name);
    entry.hint(similar.empty() ? "a component is named in the level, as in `<door name=\"Door\"/>`"
                               : did_you_mean(spell_name(similar)));
}

}  // namespace lw::detail
