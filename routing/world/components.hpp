#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "channels.hpp"
#include "dependency_probe.hpp"
#include "name_index.hpp"
#include "recipients.hpp"
#include "texts.hpp"
#include "world.hpp"

namespace lw::detail {

/// The components of one scene, by handle, by ID and by name, with their channels.
class Components {
public:
    using Stage = ComponentRow::Stage;

    Components(World& world, Texts& texts) : world_(world), texts_(texts) {}

    DependencyProbe* probe = nullptr;

    // Types.

    void add_type(ChannelSet& type);
    void declare_input(ChannelSet& type, InputChannel input);
    const OutputChannel& declare_output(ChannelSet& type, OutputChannel output);

    // Coming and going.

    /// The ID of the name, or else one that no component has had.
    std::uint64_t next_id(std::string_view name, bool is_of_name);
    /// No rollback takes an attached component away, so for as long
    /// as it is there, no other gets the number.
    void keep_serial_for(ComponentIndex attached, std::uint64_t serial);
    void skip_kept_serials();

    /// One that is being built, and is in no unit yet. It gets that ID if it is free. Its handle
    /// follows from the ID and `salt`, so the same spawn after a rollback gives the same handle.
    ComponentIndex add(const ChannelSet& type, Symbol name, std::uint64_t id, std::uint64_t salt);
    void set_generation(ComponentIndex component, std::uint32_t generation);
    /// While it is being built, what its states are told is their first payloads.
    void set_stage(ComponentIndex component, Stage stage);
    /// Frees its name and ID. Its handles still work.
    void unlist(ComponentIndex component);
    /// From now on nothing finds it. Its rows stay until `free_channels`.
    void remove(ComponentIndex component);
    void free_channels(ComponentIndex component);

    /// For a component that a rollback has brought back: its handle and its name work again.
    void adopt(ComponentIndex component);
    /// Has the handle mean an attached component, to which a rollback may have given other rows.
    void forward(Component handle, ComponentIndex component);
    void stop_forwarding(Component handle);

    // Finding. Each gives 0 if there is none.

    [[nodiscard]] ComponentIndex find(SlotHandle handle) const {
        const bool is_there = handle.slot < world_.outputs.size() && handle.generation != 0 &&
                              world_.outputs[handle.slot].generation == handle.generation;
        return is_there ? owner(handle.slot) : find_elsewhere(handle);
    }
    [[nodiscard]] ComponentIndex find(Component handle) const {
        const ComponentIndex found = find(SlotHandle(handle));
        return this->handle(found) == handle || SlotHandle(handle).follows_name() ? found : 0;
    }
    /// By its name or its ID.
    [[nodiscard]] ComponentIndex find_symbol(Symbol symbol) const {
        return world_.names.or_none(symbol).component;
    }
    [[nodiscard]] ComponentIndex find_name(std::string_view name) const {
        return find_symbol(texts_.find(name));
    }
    [[nodiscard]] ComponentIndex find_id(std::uint64_t id) const {
        return find_symbol(texts_.find_id(id));
    }
    /// An engine may give a nameless component as an argument.
    [[nodiscard]] ComponentIndex find_name_or_id(std::string_view text) const;
    /// The symbol under which a component that is written so is, or will be, listed.
    Symbol key_for(std::string_view name_or_id);

    /// Those whose names start so, oldest first.
    void find_all(std::string_view prefix, std::vector<ComponentIndex>& found);
    /// The same for those that have the piece, which is at most `NameIndex::longest_piece` long.
    /// From then on each name takes longer to come and to go.
    void find_all_containing(std::string_view piece, std::vector<ComponentIndex>& found);
    /// What a user who wrote `name` may have meant, or "".
    [[nodiscard]] std::string similar_name(std::string_view name) const;

    /// Those that exist and are in a unit, oldest first. `visit` must destroy none.
    void for_each(auto visit) const {
        UnitsByAge::for_each(world_.units, world_.counters.units, [&](UnitIndex unit) {
            for (auto next = world_.units[unit].components; next != 0;
                 next = row(next).next_in_unit) {
                if (row(next).exists()) visit(next);
            }
        });
    }
    /// Calls `visit` for the instance's parts and for theirs, also those that have gone.
    void for_each_inside(ComponentIndex instance, auto visit) const {
        const std::uint32_t age = row(instance).age;
        for (ComponentIndex next = row(instance).next_in_unit; row(row(next).instance).age >= age;
             next = row(next).next_in_unit)
            visit(next);
    }
    /// Whether it is that instance, or a part of it at any depth.
    [[nodiscard]] bool is_within(ComponentIndex component, ComponentIndex instance) const {
        while (component != 0 && component != instance) component = row(component).instance;
        return component != 0;
    }
    [[nodiscard]] std::pair<std::uint64_t, std::uint32_t> age(ComponentIndex component) const {
        return {world_.units[row(component).unit].order, row(component).age};
    }

    // Handles.

    [[nodiscard]] Component handle(ComponentIndex component) const {
        return recipients_.handle(component);
    }
    /// Also for the ID of a component that is gone. Nothing if it is no ID.
    [[nodiscard]] std::optional<Component> handle_of(Payload id) const;
    /// A handle for whichever component has that name, or that ID, at the time of each use. It
    /// holds a hash of the name, so the scene keeps nothing for it and it never expires.
    [[nodiscard]] Component follow(std::string_view name_or_id) const;
    /// The ordinary handle of what `handle` means now. It is dead if there is nothing.
    [[nodiscard]] Component current(Component handle) const;
    /// What the handles that follow a name or an ID hold of it.
    [[nodiscard]] std::uint64_t follow_key(Symbol name_or_id) const;
    static std::uint64_t key_of(SlotHandle handle) {
        return std::uint64_t{handle.slot} << 32 | handle.generation;
    }

    // One component.

    [[nodiscard]] const ComponentRow& row(ComponentIndex component) const {
        return world_.components[component];
    }
    [[nodiscard]] ComponentRow& edit(ComponentIndex component) {
        return world_.components.edit(component);
    }
    [[nodiscard]] const ChannelSet& type(ComponentIndex component) const {
        return *types_[row(component).type];
    }
    [[nodiscard]] std::string_view name(ComponentIndex component) const {
        return texts_.text(row(component).name);
    }
    [[nodiscard]] std::string_view written_type(ComponentIndex component) const {
        return texts_.text(row(component).written_type);
    }
    [[nodiscard]] Value id(ComponentIndex component) const {
        return Value::tagged(Value::Tag::id, row(component).id_symbol);
    }
    [[nodiscard]] Recipient recipient(ComponentIndex component) const {
        return recipients_[component];
    }
    [[nodiscard]] ComponentIndex index_of(Recipient recipient) const {
        return recipients_.index_of(recipient);
    }
    /// For messages.
    [[nodiscard]] std::string spelling(ComponentIndex component) const;

    // Its channels, in component_channels.cpp.

    [[nodiscard]] LEVELWIRE_INLINE OutputIndex existing_output(ComponentIndex component,
                                                               Symbol name) const {
        const std::uint32_t place = type(component).output_numbers.find(name);
        return place != 0 ? row(component).slot + place - 1 : added(component, name).output;
    }
    /// Adds it, if the type has outputs of every name.
    OutputIndex find_output(ComponentIndex component, Symbol name) {
        const OutputIndex existing = existing_output(component, name);
        return existing != 0 || name == 0 || !type(component).has_any_output
                   ? existing
                   : add_any_output(component, name);
    }
    /// The payload of the state of that name, which need not have its row yet. Blank if there is
    /// none.
    [[nodiscard]] Value state(ComponentIndex component, Symbol name) const {
        const OutputIndex output = existing_output(component, name);
        return output != 0 ? world_.outputs[output].state() : type(component).any_first;
    }
    /// Whether it is an `any_state` that has only been looked at. Saves and checksums leave it out.
    [[nodiscard]] bool is_untouched(OutputIndex output) const {
        const OutputDetails& details = world_.output_details[output];
        const Value first = type(owner(output)).any_first;
        return details.is_added && !first.is_blank() && details.first == first &&
               world_.outputs[output].last == first && !details.must_resend &&
               !world_.outputs[output].is_played();
    }
    /// 0 if the component is gone, or is of another type than the channel.
    [[nodiscard]] OutputIndex find_output(SlotHandle handle, OutputKey channel) const;
    [[nodiscard]] LEVELWIRE_INLINE const InputChannel* find_input(ComponentIndex component,
                                                                  Symbol name) const {
        const InputChannel* declared = type(component).declared_input(name);
        return declared != nullptr ? declared : find_undeclared_input(component, name);
    }
    /// Whether it is the `reset` that an instance has unless one of its ports is called so.
    [[nodiscard]] bool is_reset_input(ComponentIndex component, Symbol name) const {
        const ChannelSet& channels = type(component);
        return channels.ports && channels.declared_input(name) != nullptr &&
               channels.declared_output(name) == nullptr;
    }
    OutputIndex add_output(ComponentIndex component, Symbol name, bool is_state);
    void add_input(ComponentIndex component, Symbol name);
    /// For a factory that is to run again.
    void forget_added_inputs(ComponentIndex component);
    /// An added one. Its row must have no listeners and no subscriptions.
    void remove_output(OutputIndex output);

    /// `visit` must add none.
    void for_each_output(ComponentIndex component, auto visit) const {
        const auto declared = static_cast<std::uint32_t>(type(component).output_list.size());
        for (std::uint32_t at = 0; at < declared; ++at) visit(row(component).slot + at);
        for (const AddedChannel& channel : added_channels(component)) {
            if (channel.output != 0) visit(channel.output);
        }
    }
    /// The declared ones, and then the others by name, which is an order that saves can hold.
    [[nodiscard]] std::vector<OutputIndex> outputs_in_order(ComponentIndex component) const;
    [[nodiscard]] std::span<const AddedChannel> added_channels(ComponentIndex component) const {
        return {world_.added_channels.begin() + row(component).added_channels,
                added_room(row(component).added_count)};
    }

    [[nodiscard]] ComponentIndex owner(OutputIndex output) const {
        return world_.outputs[output].owner;
    }
    [[nodiscard]] std::string_view output_name(OutputIndex output) const {
        return texts_.text(world_.output_details[output].name);
    }
    void set_must_resend(OutputIndex output, bool must_resend);
    void make_state(OutputIndex output, bool is_state = true) {
        std::uint32_t& key = world_.outputs[output].key;
        constexpr std::uint32_t new_state = Output::state_bit | Output::unplayed_bit;
        if (is_state != world_.outputs[output].is_state())
            key = (key & ~new_state) | (is_state ? new_state : 0);
    }

    /// Those outside the world.
    [[nodiscard]] std::size_t bytes() const { return recipients_.bytes(); }
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] Texts& texts() const { return texts_; }

private:
    /// A hash table is at most half full.
    static std::size_t added_room(std::uint32_t count) {
        return count == 0 ? 0 : std::max(std::bit_ceil(2 * count), 4U);
    }

    [[nodiscard]] ComponentIndex find_elsewhere(SlotHandle handle) const;
    const NameIndex& index_names(bool with_pieces);
    void sort_by_age(std::vector<ComponentIndex>& components) const;
    OutputIndex allocate_outputs(std::size_t count);
    void release_outputs(OutputIndex first, std::size_t count);
    void update_careful_bit(OutputIndex output);
    /// The row of the hash table that has the name, or that would get it.
    [[nodiscard]] std::uint32_t place_of_added(ComponentIndex component, Symbol name) const;
    [[nodiscard]] const AddedChannel& added(ComponentIndex component, Symbol name) const {
        return world_
            .added_channels[row(component).added_count == 0 ? 0 : place_of_added(component, name)];
    }
    std::uint32_t add_channel(ComponentIndex component, Symbol name);
    OutputIndex add_any_output(ComponentIndex component, Symbol name);
    [[nodiscard]] const InputChannel* find_undeclared_input(ComponentIndex component,
                                                            Symbol name) const;

    World& world_;
    Texts& texts_;
    Recipients recipients_;
    std::vector<const ChannelSet*> types_{nullptr};

    std::unordered_map<std::uint64_t, std::uint64_t> forwarded_;
    /// The IDs of their components, by `Counters::last_rebuild` and serial. A restore brings its
    /// own count.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> kept_serials_;
    std::size_t most_kept_serials_ = 0;

    std::unique_ptr<NameIndex> name_index_;  ///< Kept from the first search on.
};

}  // namespace lw::detail
