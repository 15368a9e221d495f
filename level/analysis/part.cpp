#include "part.hpp"

#include <levelwire/spelling.hpp>

namespace lw::detail::analysis {
namespace {

Sort::Timing timing_of(bool is_state) {
    return is_state ? Sort::Timing::state : Sort::Timing::event;
}

const std::vector<MemberSchema>& members_of(const TypeSchema& type, Direction direction) {
    return direction == Direction::input ? type.inputs : type.outputs;
}

}  // namespace

const ComponentPlan& Part::written() const {
    return scope() != nullptr ? scope()->prefab->contents.components[placed->position]
                              : *placed->written;
}

const Property* Part::property(std::string_view wanted) const {
    if (placed == nullptr) return nullptr;
    if (is_sample) {
        const Property* as_written = find_named(written().properties, wanted);
        if (as_written != nullptr && as_written->text.find('$') != std::string::npos)
            return nullptr;
    }
    const Property* found = find_named(placed->written->properties, wanted);
    return found != nullptr && found->flaw == Property::Flaw::none ? found : nullptr;
}

bool Part::is_vague() const {
    return is_sample && std::ranges::any_of(written().properties, [](const Property& given) {
               return given.text.find('$') != std::string::npos;
           });
}

std::string Part::called() const {
    if (name.empty()) return "this " + ticked(placed->plan->type);
    if (!is_sample) return ticked(spell_name(name));
    return instance != nullptr ? ticked(spell_name(written().name))
                               : ticked(own_scope()->prefab_name);
}

Channel& Part::add(Direction direction, std::string_view channel) {
    const auto [entry, is_new] =
        channels.try_emplace({direction, std::string(channel)}, Channel{this, {}, direction});
    Channel& added = entry->second;
    if (!is_new) return added;
    added.name = entry->first.second;
    added.declared = type != nullptr ? find_named(members_of(*type, direction), channel) : nullptr;
    if (added.declared == nullptr) return added;
    added.type = added.declared->type;
    if (direction == Direction::output)
        added.sort = Sort::of_type(added.type, timing_of(added.declared->is_state));
    return added;
}

void Part::add_store(std::string_view channel, const Sort& first) {
    Channel& input = add(Direction::input, channel);
    Channel& state = add(Direction::output, channel);
    input.keeps_last = true;
    state.sort.timing = Sort::Timing::state;
    state.first = first;
    state.fed_by = {&input};
}

Channel* Part::find(Direction direction, std::string_view channel, bool is_inside) {
    if (const auto known = channels.find({direction, std::string(channel)});
        known != channels.end()) {
        const Port* port = known->second.port;
        return port == nullptr || is_inside || port->direction == direction ? &known->second
                                                                            : nullptr;
    }
    if (type != nullptr && find_named(members_of(*type, direction), channel) != nullptr)
        return &add(direction, channel);
    if (!(direction == Direction::input ? has_any_input : has_any_output)) return nullptr;
    Channel& made = add(direction, channel);
    made.is_made_up = true;
    if (is("inventory")) made.sort = Sort::of_type(made.type = "number", Sort::Timing::state);
    return &made;
}

std::vector<std::string_view> Part::channel_names(Direction direction) const {
    std::vector<std::string_view> names;
    if (type != nullptr) {
        for (const MemberSchema& member : members_of(*type, direction))
            names.emplace_back(member.name);
    }
    for (const auto& [key, channel] : channels) {
        const bool faces_out = channel.port == nullptr || channel.port->direction == direction;
        if (key.first == direction && channel.declared == nullptr && !channel.is_made_up &&
            faces_out)
            names.push_back(channel.name);
    }
    return names;
}

}  // namespace lw::detail::analysis
