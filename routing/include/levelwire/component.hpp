#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <levelwire/callback.hpp>
#include <levelwire/detail/value.hpp>
#include <levelwire/payload.hpp>

namespace lw {
namespace detail {
class Components;
struct SlotHandle;
}  // namespace detail

/// A handle to a component of one scene. It is cheap to copy and may outlive the component. The
/// handle is then *dead*, and calls that use it do nothing. A level that is loaded again gives its
/// components the same IDs, so old handles compare equal to the new ones, but stay dead.
///
/// A handle from `Properties::get` is different: it follows a name. The scene takes it to mean
/// whichever component has that name now, and it is dead while none has. Its `id` and the result of
/// `==` never change, so you can use it as a key. To compare it with other handles, call
/// `Scene::current` first.
class Component {
public:
    /// Makes a null handle, which refers to no component.
    Component() = default;

    /// Returns false for a null handle. Use `Scene::is_alive` to check that the component still
    /// exists.
    explicit operator bool() const { return id_ != 0; }

    /// Returns the ID that `@Name` gives in a script, or "" for a null handle. The returned payload
    /// stays valid forever.
    [[nodiscard]] Payload id() const {
        return id_ == 0 ? Payload() : Payload(detail::Tagged::of_id(id_));
    }

    friend bool operator==(Component left, Component right) { return left.id_ == right.id_; }
    /// Orders handles by ID, so that they can be keys. The order is the same on every run.
    friend bool operator<(Component left, Component right) { return left.id_ < right.id_; }

private:
    friend class detail::Components;
    friend struct detail::SlotHandle;

    std::uint64_t id_ = 0;
    std::uint64_t slot_handle_ = 0;  ///< This is one word, so that `emit` needs only one load.
};

namespace detail {

/// The half of a handle that locates its component. It fits into one register.
struct SlotHandle {
    explicit SlotHandle(Component component)
        : SlotHandle(std::bit_cast<SlotHandle>(component.slot_handle_)) {}
    SlotHandle(std::uint32_t its_slot, std::uint32_t its_generation)
        : slot(its_slot), generation(its_generation) {}

    /// A handle that follows a name has this bit set in `slot`, so it matches no row of any table.
    /// The other bits of `slot`, and `generation`, hold a hash of the name.
    static constexpr std::uint32_t follows_bit = 1U << 31;
    [[nodiscard]] bool follows_name() const { return (slot & follows_bit) != 0; }

    std::uint32_t slot;
    std::uint32_t generation;
};

/// Identifies a declared output. Like a `SlotHandle`, it fits into one register.
struct OutputKey {
    std::uint32_t index = 0;         ///< The position among its type's outputs.
    std::uint32_t key = UINT32_MAX;  ///< This is unique among the outputs of all scenes.
};

/// Holds a small object in place, such as an entity handle, or else a pointer to the object.
struct ObjectRoom {
    alignas(std::uint64_t) std::array<std::byte, sizeof(std::uint64_t)> bytes{};
};

/// The component that a handler is called for. Most handlers read only one of the two members.
struct Recipient {
    ObjectRoom* object;
    const Component* self;  ///< The pointer is valid until the next spawn.
};

/// Holds a handler, and the function that converts a payload and calls it.
struct Receiver {
    void (*call)(void* handler, Recipient to, Value payload) = nullptr;
    Shared handler;
};

}  // namespace detail
}  // namespace lw
