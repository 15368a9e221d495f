#pragma once

#include <array>
#include <memory>
#include <vector>

#include "slot_index.hpp"
#include "types.hpp"

namespace lw::detail {

struct ComponentRecord : Endpoint {
    [[nodiscard]] TypeRecord& type() const { return static_cast<TypeRecord&>(channels()); }
    /// As its level has it, even if another stands in.
    [[nodiscard]] const std::string& written_type() const {
        const bool stands_in =
            details->extras != nullptr && !details->extras->stands_in_for.empty();
        return stands_in ? details->extras->stands_in_for : type().type_name;
    }
    void destroy_object();
};

/// The components of one scene, by handle, by ID and by name.
class Registry final : public Directory {
public:
    Registry(std::uint64_t seed, TextPool& texts) : seed_(seed), texts_(texts) {}

    /// A component with no object yet. The name must be free, or empty. Its ID is that of its name,
    /// or else one that no component has had.
    ComponentRecord& add(TypeRecord& type, std::string name, bool has_id_of_name);

    /// With that ID, if it is free.
    ComponentRecord& add_with_id(TypeRecord& type, std::string name, std::uint64_t id);

    /// Frees its name and ID, or takes them again. Its handles work meanwhile.
    void unlist(ComponentRecord& record);
    void list(ComponentRecord& record);

    /// From now on nothing finds it. The record stays whole until `recycle`.
    void remove(ComponentRecord& record);
    static void recycle(ComponentRecord& record);

    [[nodiscard]] ComponentRecord* find(Seat seat) const {
        ComponentRecord* record = at(seat.slot);
        if (record == nullptr) return find_followed(seat);
        return record->generation() == seat.generation && record->details->is_alive ? record
                                                                                    : nullptr;
    }
    [[nodiscard]] ComponentRecord* find(Component handle) const {
        ComponentRecord* record = find(Seat(handle));
        const bool is_meant =
            record != nullptr && (record->self == handle || Seat(handle).follows_name());
        return is_meant ? record : nullptr;
    }

    /// A handle for whichever component has that name, or that ID, at the time of each use. It
    /// holds a hash of the name, so the registry keeps nothing for it and it never expires.
    [[nodiscard]] Component follow(std::string_view name_or_id) const;
    /// The ordinary handle of what `handle` means now. It is dead if there is nothing.
    [[nodiscard]] Component current(Component handle) const;

    /// Null if the component is gone, or is of another type than the channel.
    [[nodiscard]] Output* find_output(Seat seat, const OutputChannel* channel) const {
        if (!seat.follows_name()) return find_output_in_place(seat, channel);
        const ComponentRecord* record = find_followed(seat);
        return record != nullptr ? find_output_in_place(Seat(record->self), channel) : nullptr;
    }
    /// For `emit`, which has no time to spare. It is null also for a handle that follows a name.
    [[nodiscard]] LEVELWIRE_INLINE Output* find_output_in_place(
        Seat seat, const OutputChannel* channel) const {
        const std::size_t number = seat.slot / page_size;
        if (channel == nullptr || channel->directory != this || number >= channel->page_count)
            return nullptr;
        Output& output = channel->pages[number][seat.slot % page_size];
        return output.generation == seat.generation ? &output : nullptr;
    }

    [[nodiscard]] ComponentRecord* find_id(std::uint64_t id,
                                           std::uint32_t likely_slot) const override;
    [[nodiscard]] ComponentRecord* find_name(std::string_view name) const override;
    /// An engine may give a nameless component as an argument.
    [[nodiscard]] ComponentRecord* find_name_or_id(std::string_view text) const;
    void expect_search(std::string_view name) const override;
    // Oldest first.
    std::vector<Component> find_all(std::string_view prefix);
    [[nodiscard]] std::vector<Component> all() const;
    [[nodiscard]] std::string similar_name(std::string_view name) const override;

    /// Also for the ID of a component that is gone. Nothing if it is no ID.
    [[nodiscard]] std::optional<Component> handle_of(Payload id) const;

    [[nodiscard]] std::size_t size() const { return by_id_.size(); }

    // What the next IDs derive from.
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    void count_from(std::uint64_t seed, std::uint64_t serial) {
        seed_ = seed;
        serial_ = serial;
    }

    std::uint64_t next_birth() { return ++births_; }
    /// Grows whenever a component comes or goes.
    [[nodiscard]] std::uint64_t changes() const { return births_ + removals_; }

    void for_each(auto visit) const {
        for (std::uint32_t slot = 0; at(slot) != nullptr; ++slot) {
            if (at(slot)->details->is_listed) visit(*at(slot));
        }
    }

private:
    static constexpr std::size_t page_size = Endpoint::page_size;

    /// Keeping a type's components together keeps what a storm touches in the cache.
    struct Page {
        std::array<ComponentRecord, page_size> records;
        std::array<EndpointDetails, page_size> details;
        std::vector<Output> outputs;
    };

    [[nodiscard]] ComponentRecord* at(std::uint32_t slot) const {
        if (slot / page_size >= pages_.size()) return nullptr;
        return &pages_[slot / page_size]->records[slot % page_size];
    }
    void add_page(TypeRecord& type);
    [[nodiscard]] ComponentRecord* find_followed(Seat seat) const;

    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<Output> dead_outputs_ = std::vector<Output>(page_size);
    std::uint64_t seed_;
    TextPool& texts_;
    std::uint64_t serial_ = 0;
    std::uint64_t births_ = 0;
    std::uint64_t removals_ = 0;
    /// Kept from the first search by prefix on.
    std::optional<std::set<std::string_view>> sorted_names_;
    SlotIndex by_id_;
    SlotIndex by_name_;
};

}  // namespace lw::detail
