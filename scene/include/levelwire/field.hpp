#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <levelwire/component.hpp>

namespace lw {
class Scene;
namespace detail {
class SceneCore;
struct InputChannel;
}  // namespace detail

/// Gives fast access to a component's state and input of the same name, such as an `entity` has for
/// each property. The field looks the channels up once and remembers them. It must not outlive its
/// scene.
class Field {
public:
    /// Makes a field that refers to no component.
    Field() = default;
    /// Makes a field for the channels called `name`. Nothing is reported if the component has
    /// neither channel. After a restore or a reload, the field refers to whichever component then
    /// has the same ID. If the handle came from a property, the field follows the name instead.
    Field(Scene& scene, Component component, std::string_view name);

    [[nodiscard]] Component component() const { return component_; }

    /// Returns the state's latest payload, like `Scene::state`. Returns `std::nullopt` if there is
    /// no such state.
    [[nodiscard]] std::optional<Payload> get();
    /// Sends the payload to the input immediately. If there is no such input, this returns false
    /// and reports nothing. An instance's output port has no input.
    bool set(Payload payload);
    /// Returns the `Convert::name` of the input's payload type, or "" if there is no such input.
    [[nodiscard]] std::string_view input_type();

private:
    /// Returns the component's index in the scene, or 0 if it is gone.
    std::uint32_t look_up();
    /// Returns the component's index, or 0 if it does not have the input.
    std::uint32_t look_up_input();

    detail::SceneCore* scene_ = nullptr;
    Component component_;
    std::string name_;
    std::uint64_t last_rebuild_ = 0;  ///< The scene's value at the last lookup.
    std::uint64_t stamp_ = 0;         ///< Identifies the object whose channels are cached.
    std::uint32_t state_ = 0;
    std::uint32_t symbol_ = 0;  ///< The input's name.
    const detail::InputChannel* input_ = nullptr;
};

}  // namespace lw
