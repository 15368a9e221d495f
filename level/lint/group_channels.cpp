// Channels of a group that none of its members has.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "passes.hpp"
#include "world/unknown_names.hpp"

namespace lw::detail::analysis {
namespace {

bool is_forwarded(const Channel* own, Direction direction) {
    return own != nullptr &&
           (direction == Direction::input || own->sort.timing != Sort::Timing::state);
}

/// The channels of all types and prefabs, for a group that any of them may join. Nothing if some
/// component has channels that are not known.
std::optional<Words> all_channels(Direction direction, const Analysis& all) {
    Words names;
    for (const TypeSchema& type : all.in.schema.types) {
        for (const MemberSchema& member :
             direction == Direction::input ? type.inputs : type.outputs)
            names.push_back(member.name);
    }
    for (const auto& [order, set] : all.prefabs) {
        for (const auto& [name, prefab] : set->by_name()) {
            for (const Port& port : prefab->ports) names.push_back(port.name);
        }
    }
    for (const Part& part : all.parts) {
        const bool is_open =
            direction == Direction::input ? part.has_any_input : part.has_any_output;
        if (is_open && !part.is("group") && !part.is("inventory")) return std::nullopt;
        for (const auto& [key, channel] : part.channels) {
            if (key.first == direction && !part.is("group")) names.push_back(key.second);
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

void check_against_members(const Inferred& in, const Channel& channel, const Term& written) {
    const Part& group = *channel.part;
    const auto has_it = [&](Part* member) {
        return is_forwarded(member->find(channel.direction, channel.name), channel.direction);
    };
    if (group.members.empty() || std::ranges::any_of(group.members, has_it)) return;
    const bool is_input = channel.direction == Direction::input;
    auto entry = in.warn(code::idle_group_channel, written,
                         fmt::format("no member of {} has the {} `{}`", group.called(),
                                     is_input ? "input" : "event", spell_channel(channel.name)));
    if (!entry) return;
    Part& first = *group.members.front();
    if (!is_input && first.find(Direction::output, channel.name) != nullptr) {
        return void(entry.hint(
            "it is a state, and a group forwards only events; read it from each member"));
    }
    std::vector<std::string_view> names = first.channel_names(channel.direction);
    std::ranges::copy(group.channel_names(channel.direction), std::back_inserter(names));
    hint_at_channel(entry, names, channel.name, channel.direction, false);
}

void check_against_all(const Inferred& in, const Channel& channel, const Term& written) {
    const auto [known, is_new] = in.all.all_channels.try_emplace(channel.direction);
    if (is_new) known->second = all_channels(channel.direction, in.all);
    const std::optional<Words>& names = known->second;
    if (!names || has_word(*names, channel.name)) return;
    if (const std::string meant = slip_for(std::string(channel.name), *names); !meant.empty()) {
        in.warn(code::idle_group_channel, written,
                fmt::format("nothing that can join {} has the channel `{}`", channel.part->called(),
                            spell_channel(channel.name)))
            .suggest(spell_channel(meant));
    }
}

}  // namespace

void lint_group_channels(const Inferred& in) {
    for (const Term& term : in.terms().all) {
        const Channel* channel = term.is_alias() ? nullptr : in.channel(term);
        if (channel == nullptr || !channel->is_made_up || !channel->part->is("group") ||
            in.all.findings.has_enough())
            continue;
        const Term& written = in.terms().operand(term, 1);
        channel->part->has_other_members ? check_against_all(in, *channel, written)
                                         : check_against_members(in, *channel, written);
    }
}

}  // namespace lw::detail::analysis
