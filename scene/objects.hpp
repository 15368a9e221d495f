#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "heap_bytes.hpp"
#include "types/types.hpp"

namespace lw::detail {

/// What a component's factory has been given.
struct FactoryNotes {
    std::vector<Component> references;  ///< By its properties.
    std::vector<std::shared_ptr<const void>> data_files;
    bool has_prefab = false;  ///< That spawns into its level.
};

/// The objects of a scene's components. They are the engine's, and no part of the world.
class Objects {
public:
    /// What a component has here.
    struct Slot {
        const TypeRecord* type = nullptr;
        /// The component's `object_stamp` when its factory ran; 0 if the slot is empty.
        std::uint64_t stamp = 0;
        std::unique_ptr<FactoryNotes> notes;  ///< It stays, for its room.
        bool has_object = false;
    };

    /// An object that has been taken from its component.
    struct Loose {
        Slot slot;
        ObjectRoom object;
    };

    explicit Objects(Types& types) : components_(types.components()), types_(types) {}
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects();

    /// For each component before its factory runs, even if it has none.
    void begin(ComponentIndex component);
    /// It passes on what the factory throws.
    void make(ComponentIndex component, const Factory& factory, const Properties& properties);
    void release(ComponentIndex component);

    Loose take(ComponentIndex component);
    /// The component has no object, and gets the stamp of its row.
    void put(ComponentIndex component, Loose loose);
    void release(Loose& loose);

    [[nodiscard]] bool has_object(ComponentIndex component) const {
        return component < slots_.size() && slots_[component].has_object;
    }
    [[nodiscard]] std::uint64_t stamp(ComponentIndex component) const {
        return component < slots_.size() ? slots_[component].stamp : 0;
    }
    /// Whether its hooks can be called.
    [[nodiscard]] bool is_whole(ComponentIndex component) const {
        return components_.row(component).exists() &&
               (has_object(component) || !types_.of(component).has_objects());
    }
    [[nodiscard]] std::size_t bytes() const { return heap_bytes(slots_); }
    FactoryNotes& edit_notes(ComponentIndex component);
    /// Null if there are none.
    [[nodiscard]] const FactoryNotes* notes(ComponentIndex component) const {
        return slots_[component].notes.get();
    }

    // Each gives the oldest first.

    /// Those whose `on_save` or `on_restore` a snapshot calls.
    std::span<const ComponentIndex> with_save_hooks() { return sorted(with_save_hooks_); }
    std::span<const ComponentIndex> with_roll_back_hooks() { return sorted(with_roll_back_hooks_); }
    /// For when a restore, a reload or a rollback may have changed the components' ages.
    void forget_order() { with_save_hooks_.is_sorted = with_roll_back_hooks_.is_sorted = false; }

private:
    /// It may hold components that have gone, and some twice, until it is sorted.
    struct HookList {
        bool (*takes)(const TypeRecord&);
        std::vector<ComponentIndex> components = {};
        std::size_t sorted_size = 0;
        bool is_sorted = true;
    };

    void list(ComponentIndex component);
    std::span<const ComponentIndex> sorted(HookList& list);
    void release(Slot& slot, Recipient recipient);
    void* allocate(const TypeRecord& type);
    void free(const TypeRecord& type, void* room);

    Components& components_;
    Types& types_;
    std::vector<Slot> slots_;
    /// By type: the room of objects that have gone, which the next ones use. Each leads to another.
    std::vector<std::pair<const TypeRecord*, void*>> spare_room_;
    HookList with_save_hooks_{
        [](const TypeRecord& type) { return !type.is_plain && (type.on_save || type.on_restore); }};
    HookList with_roll_back_hooks_{[](const TypeRecord& type) { return bool(type.on_roll_back); }};
};

}  // namespace lw::detail
