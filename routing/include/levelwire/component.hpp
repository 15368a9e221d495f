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

/// Names a component of one scene. It is cheap to copy and may outlive the component: whatever is
/// then asked of it does nothing. A level that is loaded again gives its components the same IDs,
/// so old handles then compare equal to the new ones, but stay dead.
///
/// A handle that comes from a property is different: it follows the name. To the scene it means
/// whichever component has that name now, and it is dead while none has. Its own `id` and `==`
/// never change, so that it can be a key. To compare it with other handles, use `Scene::current`.
class Component {
public:
    /// Names nothing.
    Component() = default;

    /// Whether it ever named a component. `Scene::is_alive` tells whether that is still there.
    explicit operator bool() const { return id_ != 0; }

    /// The ID, as `@Name` gives it in a script; "" for no component. It stays valid for good.
    [[nodiscard]] Payload id() const {
        return id_ == 0 ? Payload() : Payload(detail::Tagged::of_id(id_));
    }

    friend bool operator==(Component left, Component right) { return left.id_ == right.id_; }
    /// For use as a key. The order is that of the IDs, and so the same on every run.
    friend bool operator<(Component left, Component right) { return left.id_ < right.id_; }

private:
    friend class detail::Components;
    friend struct detail::SlotHandle;

    std::uint64_t id_ = 0;
    std::uint64_t slot_handle_ = 0;  ///< As one word, so that an emission loads it as one.
};

namespace detail {

/// The half of a handle that finds its component, which fits into one register.
struct SlotHandle {
    explicit SlotHandle(Component component)
        : SlotHandle(std::bit_cast<SlotHandle>(component.slot_handle_)) {}
    SlotHandle(std::uint32_t its_slot, std::uint32_t its_generation)
        : slot(its_slot), generation(its_generation) {}

    /// A handle that follows a name has this bit in its slot, so it is in no table.
    /// The rest of its slot, and its generation, hold a hash of the name.
    static constexpr std::uint32_t follows_bit = 1U << 31;
    [[nodiscard]] bool follows_name() const { return (slot & follows_bit) != 0; }

    std::uint32_t slot;
    std::uint32_t generation;
};

/// Names a declared output. Like a `SlotHandle`, it fits into one register.
struct OutputKey {
    std::uint32_t index = 0;         ///< Among its type's outputs.
    std::uint32_t key = UINT32_MAX;  ///< No other output of any scene has it.
};

/// A component's object if that is small, like an engine's entity handle, or else a pointer to it.
struct ObjectRoom {
    alignas(std::uint64_t) std::array<std::byte, sizeof(std::uint64_t)> bytes{};
};

/// The component that a handler is called for. Most handlers read only one of the two.
struct Recipient {
    ObjectRoom* object;
    const Component* self;  ///< It lasts until the next spawn.
};

/// A handler behind its conversion.
struct Receiver {
    void (*call)(void* handler, Recipient to, Value payload) = nullptr;
    Shared handler;
};

}  // namespace detail
}  // namespace lw
