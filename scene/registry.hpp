#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "types.hpp"

namespace lw::detail {

struct ComponentRecord : Endpoint {
    [[nodiscard]] TypeRecord& type() const { return *static_cast<TypeRecord*>(channels); }
    void destroy_object();
};

/// The components of one scene, by handle, by ID and by name.
class Registry final : public Directory {
public:
    Registry(std::uint64_t seed, TextPool& texts) : seed_(seed), texts_(texts) {}

    /// A component with no object yet. The name must be free, or empty. Its ID is that of its name,
    /// or else one that no component has had.
    ComponentRecord& add(TypeRecord& type, std::string name, bool has_id_of_name);

    /// From now on nothing finds it. The record stays whole until `recycle`.
    void remove(ComponentRecord& record);
    static void recycle(ComponentRecord& record);

    [[nodiscard]] ComponentRecord* find(Component handle) const {
        ComponentRecord* record = at(handle.slot_);
        const bool is_current = record != nullptr && record->generation() == handle.generation_;
        return is_current && record->details->is_alive && record->self == handle ? record : nullptr;
    }

    /// Null if the component is gone, or is of another type than the channel.
    [[nodiscard]] LEVELWIRE_INLINE Output* find_output(Component handle,
                                                       const OutputChannel* channel) const {
        const std::size_t number = handle.slot_ / page_size;
        if (channel == nullptr || number >= page_count_ || pages_[number].type != channel->set)
            return nullptr;
        Output& output =
            pages_[number].outputs[channel->index * page_size + handle.slot_ % page_size];
        return output.generation == handle.generation_ ? &output : nullptr;
    }

    [[nodiscard]] ComponentRecord* find_id(std::uint64_t id,
                                           std::uint32_t likely_slot) const override;
    [[nodiscard]] ComponentRecord* find_name(std::string_view name) const;
    /// Oldest first. With `everything`, also those that have no name.
    std::vector<Component> find_all(std::string_view prefix, bool everything = false);
    [[nodiscard]] std::string similar_name(std::string_view name) const override;

    /// Also for the ID of a component that is gone. Nothing if it is no ID.
    [[nodiscard]] std::optional<Component> handle_of(Payload id) const;

    [[nodiscard]] TextPool& texts() const { return texts_; }
    [[nodiscard]] std::size_t size() const { return by_id_.size(); }

    /// Lets a failed load give back the serial numbers that it took.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    void rewind_serial(std::uint64_t serial) { serial_ = serial; }

    void for_each(auto visit) const {
        for (std::uint32_t slot = 0; at(slot) != nullptr; ++slot) {
            if (at(slot)->details->is_alive) visit(*at(slot));
        }
    }

private:
    static constexpr std::size_t page_size = Endpoint::page_size;

    struct Records {
        std::array<ComponentRecord, page_size> records;
        std::array<EndpointDetails, page_size> details;
        std::vector<Output> outputs;
    };

    /// Keeping a type's components together keeps what a storm touches in the cache.
    struct Page {
        const ChannelSet* type;
        Output* outputs;
        std::unique_ptr<Records> contents;
    };

    [[nodiscard]] ComponentRecord* at(std::uint32_t slot) const {
        if (slot / page_size >= page_count_) return nullptr;
        return &pages_[slot / page_size].contents->records[slot % page_size];
    }
    void add_page(TypeRecord& type);

    std::size_t page_count_ = 0;
    std::vector<Page> pages_;
    std::uint64_t seed_;
    TextPool& texts_;
    std::uint64_t serial_ = 0;
    std::uint64_t births_ = 0;
    /// Kept from the first search by prefix on.
    std::optional<std::set<std::string_view>> sorted_names_;
    std::unordered_map<std::uint64_t, ComponentRecord*> by_id_;
    std::unordered_map<std::string_view, ComponentRecord*> by_name_;
};

}  // namespace lw::detail
