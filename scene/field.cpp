#include <levelwire/field.hpp>

#include "scene_core.hpp"

namespace lw {

Field::Field(Scene& scene, Component component, std::string_view name)
    : scene_(scene.core_), component_(component), name_(name), rebuilds_(scene_->rebuilds) {}

detail::Endpoint* Field::look_up() {
    if (scene_ == nullptr) return nullptr;
    // A restore or a reload may have made the component anew, or given it other channels.
    if (std::exchange(rebuilds_, scene_->rebuilds) != scene_->rebuilds) {
        const auto id = tagged_of(component_.id()).bits();
        const auto* same = scene_->registry.find_id(id, detail::SlotIndex::none);
        if (same != nullptr && !detail::Seat(component_).follows_name()) component_ = same->self;
        birth_ = 0;
    }
    detail::Endpoint* found = scene_->registry.find(component_);
    if (found != nullptr && std::exchange(birth_, found->details->birth) != found->details->birth) {
        state_ = nullptr;
        input_ = nullptr;
    }
    return found;
}

// A miss is not kept, since the component's factory may be still to run.
detail::Endpoint* Field::look_up_input() {
    auto* found = static_cast<detail::ComponentRecord*>(look_up());
    if (found == nullptr || input_ != nullptr) return found;
    // An instance's output has an input too, but that is for its own scripts.
    const auto& ports = found->type().ports;
    const auto port = ports ? found->type().declared_output(name_) : std::nullopt;
    if (!port || (*ports)[*port] != detail::Direction::output) input_ = found->find_input(name_);
    return input_ != nullptr ? found : nullptr;
}

std::optional<Payload> Field::get() {
    const detail::Endpoint* endpoint = look_up();
    if (endpoint == nullptr) return std::nullopt;
    if (state_ == nullptr) state_ = endpoint->existing_output(name_);
    if (state_ == nullptr || state_->state().is_blank()) return std::nullopt;
    return Payload(state_->state());
}

bool Field::set(Payload payload) {
    detail::Endpoint* endpoint = look_up_input();
    if (endpoint == nullptr) return false;
    scene_->router.send({endpoint, input_, detail::Tagged::of_text(name_)}, tagged_of(payload));
    return true;
}

std::string_view Field::input_type() {
    return look_up_input() != nullptr ? std::string_view(input_->payload_type) : "";
}

}  // namespace lw
