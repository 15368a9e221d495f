#include "objects.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace lw::detail {
namespace {

void* pointer_at(const void* place) {
    void* pointer = nullptr;
    std::memcpy(static_cast<void*>(&pointer), place, sizeof(pointer));
    return pointer;
}

void put_pointer(void* place, void* pointer) {
    std::memcpy(place, static_cast<const void*>(&pointer), sizeof(pointer));
}

std::align_val_t alignment_of(const TypeRecord& type) {
    return std::align_val_t{std::max(type.layout.alignment, alignof(void*))};
}

}  // namespace

Objects::~Objects() {
    for (auto [type, room] : spare_room_) {
        while (room != nullptr)
            ::operator delete(std::exchange(room, pointer_at(room)), alignment_of(*type));
    }
}

void Objects::begin(ComponentIndex component) {
    if (component >= slots_.size()) slots_.resize(component + 1);
    slots_[component].type = &types_.of(component);
    slots_[component].stamp = components_.row(component).object_stamp;
    list(component);
}

void Objects::make(ComponentIndex component, const Factory& factory, const Properties& properties) {
    const TypeRecord& type = *slots_[component].type;
    const Recipient recipient = components_.recipient(component);
    void* const room = type.layout.size != 0 ? allocate(type) : nullptr;
    put_pointer(recipient.object->bytes.data(), room);
    try {
        factory(properties, recipient);
    } catch (...) {
        free(type, room);
        throw;
    }
    slots_[component].has_object = true;
}

void Objects::release(ComponentIndex component) {
    if (stamp(component) == 0) return;
    // The destructor may spawn, which moves the slots.
    Slot slot{slots_[component].type, 0, nullptr,
              std::exchange(slots_[component].has_object, false)};
    release(slot, components_.recipient(component));
    slots_[component].stamp = 0;
    if (slot.type->on_save || slot.type->on_restore || slot.type->on_roll_back) forget_order();
    if (FactoryNotes* notes = slots_[component].notes.get()) {
        notes->references.clear();
        notes->data_files.clear();
        notes->has_prefab = false;
    }
}

Objects::Loose Objects::take(ComponentIndex component) {
    forget_order();
    return {std::exchange(slots_[component], {}), *components_.recipient(component).object};
}

void Objects::put(ComponentIndex component, Loose loose) {
    if (component >= slots_.size()) slots_.resize(component + 1);
    slots_[component] = std::move(loose.slot);
    *components_.recipient(component).object = loose.object;
    list(component);
}

void Objects::release(Loose& loose) { release(loose.slot, {&loose.object, nullptr}); }

void Objects::release(Slot& slot, Recipient recipient) {
    if (!std::exchange(slot.has_object, false)) return;
    const TypeRecord& type = *slot.type;
    if (type.on_release) type.on_release(recipient);
    type.layout.destroy(recipient);
    if (type.layout.size != 0) free(type, pointer_at(recipient.object->bytes.data()));
}

FactoryNotes& Objects::edit_notes(ComponentIndex component) {
    std::unique_ptr<FactoryNotes>& notes = slots_[component].notes;
    if (notes == nullptr) notes = std::make_unique<FactoryNotes>();
    return *notes;
}

void Objects::list(ComponentIndex component) {
    for (HookList* hooks : {&with_save_hooks_, &with_roll_back_hooks_}) {
        if (!hooks->takes(*slots_[component].type)) continue;
        // A scene that takes no snapshots has to tidy the list too.
        if (hooks->components.size() > 2 * hooks->sorted_size + 64) sorted(*hooks);
        hooks->components.push_back(component);
        hooks->is_sorted = false;
    }
}

std::span<const ComponentIndex> Objects::sorted(HookList& list) {
    std::vector<ComponentIndex>& all = list.components;
    if (std::exchange(list.is_sorted, true)) return all;
    std::erase_if(all, [&](ComponentIndex component) {
        return stamp(component) == 0 || !list.takes(*slots_[component].type);
    });
    const auto age = [&](ComponentIndex component) {
        return std::pair(components_.age(component), component);
    };
    if (!std::ranges::is_sorted(all, {}, age)) std::ranges::sort(all, {}, age);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    list.sorted_size = all.size();
    return all;
}

void* Objects::allocate(const TypeRecord& type) {
    if (type.number >= spare_room_.size()) spare_room_.resize(type.number + 1);
    auto& [owner, room] = spare_room_[type.number];
    owner = &type;
    if (room != nullptr) return std::exchange(room, pointer_at(room));
    return ::operator new(std::max(type.layout.size, sizeof(void*)), alignment_of(type));
}

void Objects::free(const TypeRecord& type, void* room) {
    if (room != nullptr) put_pointer(room, std::exchange(spare_room_[type.number].second, room));
}

}  // namespace lw::detail
