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

/// The state and the input that a component has under one name, as an `entity` has for each
/// property. They are looked up once. It must not outlive its scene.
class Field {
public:
    /// Of no component.
    Field() = default;
    /// It reports nothing, even if the component has neither. After a restore or a reload, it is of
    /// the component that has that ID then. With a handle from a property, it follows the name.
    Field(Scene& scene, Component component, std::string_view name);

    [[nodiscard]] Component component() const { return component_; }

    /// What the state was last told, as `Scene::state` gives it. Nothing if there is no such state.
    [[nodiscard]] std::optional<Payload> get();
    /// Sends to the input, at once. False, with nothing reported, if there is none; an instance's
    /// output has none.
    bool set(Payload payload);
    /// The `Convert::name` of what the input takes, or "" if there is no such input.
    [[nodiscard]] std::string_view input_type();

private:
    /// The component's number in the scene, or 0.
    std::uint32_t look_up();
    /// 0 unless it has the input.
    std::uint32_t look_up_input();

    detail::SceneCore* scene_ = nullptr;
    Component component_;
    std::string name_;
    std::uint64_t last_rebuild_ = 0;  ///< The scene's, at the last look.
    std::uint64_t stamp_ = 0;         ///< Of the component whose channels it has found.
    std::uint32_t state_ = 0;
    std::uint32_t symbol_ = 0;  ///< Of the input.
    const detail::InputChannel* input_ = nullptr;
};

}  // namespace lw
