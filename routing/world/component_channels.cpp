#include <algorithm>
#include <atomic>
#include <span>
#include <string_view>
#include <vector>

#include "components.hpp"

// The channels of types and of components.

namespace lw::detail {

void Components::add_type(ChannelSet& type) {
    type.type_symbol = texts_.pin(type.type_name);
    type.number = static_cast<std::uint32_t>(types_.size());
    types_.push_back(&type);
}

void Components::declare_input(ChannelSet& type, InputChannel input) {
    const Symbol name = texts_.pin(input.name);
    type.input_list.push_back(&type.inputs.emplace_back(std::move(input)));
    type.input_numbers.add(name, static_cast<std::uint32_t>(type.input_list.size()));
}

const OutputChannel& Components::declare_output(ChannelSet& type, OutputChannel output) {
    output.index = static_cast<std::uint32_t>(type.output_list.size());
    // Scenes share this count, so that an output of one is refused by another.
    static std::atomic<std::uint32_t> declared;
    output.key = (declared++ % ((UINT32_MAX >> Output::flag_bits) - 1) + 1) << Output::flag_bits |
                 (output.is_state ? Output::state_bit : 0);
    output.symbol = texts_.pin(output.name);
    if (output.first_payload)
        output.first = texts_.pin(texts_.keep(std::string_view(*output.first_payload)));
    const OutputChannel& added = type.outputs.emplace_back(std::move(output));
    type.output_list.push_back(&added);
    type.output_numbers.add(added.symbol, added.index + 1);
    return added;
}

OutputIndex Components::allocate_outputs(std::size_t count) {
    // Rounding adds an eighth at most. The details never shrink, so they are always there.
    const std::size_t most = world_.outputs.size() + count + count / 8;
    if (world_.output_details.size() < most) world_.output_details.resize(most);
    return world_.free.outputs.allocate(world_.outputs, count);
}

void Components::release_outputs(OutputIndex first, std::size_t count) {
    for (std::size_t at = 0; at < count; ++at) world_.output_details.edit(first + at) = {};
    world_.free.outputs.release(world_.outputs, first, count);
}

void Components::free_channels(ComponentIndex component) {
    const ComponentRow& gone = row(component);
    for (const AddedChannel& channel : added_channels(component)) {
        if (channel.output != 0) release_outputs(channel.output, 1);
    }
    if (gone.added_count != 0) {
        world_.free.added_channels.release(world_.added_channels, gone.added_channels,
                                           added_room(gone.added_count));
    }
    release_outputs(gone.slot, std::max<std::size_t>(type(component).output_list.size(), 1));
    world_.data.release(gone.data);
    ComponentRow& left = edit(component);
    left.added_channels = left.added_count = left.data = left.slot = 0;
    left.stage = Stage::gone;
}

OutputIndex Components::find_output(SlotHandle handle, OutputKey channel) const {
    const ComponentIndex component = find(handle);
    if (component == 0) return 0;
    const auto& declared = type(component).output_list;
    return channel.index < declared.size() && declared[channel.index]->key == channel.key
               ? row(component).slot + channel.index
               : 0;
}

const InputChannel* Components::find_undeclared_input(ComponentIndex component, Symbol name) const {
    const ChannelSet& channels = type(component);
    if (channels.added_input && added(component, name).has_input) return &*channels.added_input;
    return channels.any_input && name != 0 ? &*channels.any_input : nullptr;
}

std::uint32_t Components::place_of_added(ComponentIndex component, Symbol name) const {
    const std::span<const AddedChannel> table = added_channels(component);
    std::size_t at = name * std::uint64_t{0x9E3779B97F4A7C15} >> 32;
    while (table[at &= table.size() - 1].name != name && table[at].name != 0) ++at;
    return static_cast<std::uint32_t>(row(component).added_channels + at);
}

std::uint32_t Components::add_channel(ComponentIndex component, Symbol name) {
    if (added(component, name).name == name) return place_of_added(component, name);
    const std::uint32_t former = row(component).added_channels;
    const std::size_t former_room = added_room(row(component).added_count);
    const std::size_t room = added_room(row(component).added_count + 1);
    if (room != former_room) {
        const std::uint32_t table =
            world_.free.added_channels.allocate(world_.added_channels, room);
        edit(component).added_channels = table;
    }
    ++edit(component).added_count;
    if (room != former_room && former_room != 0) {
        for (std::size_t at = 0; at < former_room; ++at) {
            const AddedChannel moved = world_.added_channels[former + at];
            if (moved.name != 0)
                world_.added_channels.edit(place_of_added(component, moved.name)) = moved;
        }
        world_.free.added_channels.release(world_.added_channels, former, former_room);
    }
    const std::uint32_t place = place_of_added(component, name);
    world_.added_channels.edit(place).name = name;
    return place;
}

OutputIndex Components::add_output(ComponentIndex component, Symbol name, bool is_state) {
    const std::uint32_t place = add_channel(component, name);
    const OutputIndex output = allocate_outputs(1);
    world_.added_channels.edit(place).output = output;
    world_.outputs[output].generation = row(component).exists() ? row(component).generation : 0;
    world_.outputs[output].owner = component;
    make_state(output, is_state);
    world_.output_details.edit(output) = {.first = {}, .name = name, .is_added = true};
    update_careful_bit(output);
    return output;
}

OutputIndex Components::add_any_output(ComponentIndex component, Symbol name) {
    const Value first = type(component).any_first;
    const OutputIndex output = add_output(component, name, !first.is_blank());
    world_.output_details.edit(output).first = world_.outputs[output].last = first;
    return output;
}

void Components::add_input(ComponentIndex component, Symbol name) {
    if (name != 0) world_.added_channels.edit(add_channel(component, name)).has_input = true;
}

void Components::forget_added_inputs(ComponentIndex component) {
    for (std::size_t at = 0; at < added_channels(component).size(); ++at)
        world_.added_channels.edit(row(component).added_channels + at).has_input = false;
}

void Components::remove_output(OutputIndex output) {
    world_.added_channels.edit(place_of_added(owner(output), world_.output_details[output].name))
        .output = 0;
    release_outputs(output, 1);
}

std::vector<OutputIndex> Components::outputs_in_order(ComponentIndex component) const {
    std::vector<OutputIndex> outputs;
    for_each_output(component, [&](OutputIndex output) { outputs.push_back(output); });
    std::ranges::sort(outputs.begin() + std::ssize(type(component).output_list), outputs.end(), {},
                      [&](OutputIndex output) { return output_name(output); });
    return outputs;
}

void Components::set_must_resend(OutputIndex output, bool must_resend) {
    world_.output_details.edit(output).must_resend = must_resend;
    update_careful_bit(output);
}

void Components::update_careful_bit(OutputIndex output) {
    const OutputDetails& details = world_.output_details[output];
    const Stage stage = row(owner(output)).stage;
    const bool is_usual =
        !details.must_resend && (stage == Stage::alive || stage == Stage::being_destroyed);
    std::uint32_t& key = world_.outputs[output].key;
    key = (key & ~Output::careful_bit) | (is_usual ? 0 : Output::careful_bit);
}

}  // namespace lw::detail
