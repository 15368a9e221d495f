#include <optional>
#include <string_view>
#include <utility>

#include <levelwire/field.hpp>
#include <levelwire/scene.hpp>

#include "scene_core.hpp"

namespace lw {

Field::Field(Scene& scene, Component component, std::string_view name)
    : scene_(scene.core_),
      component_(component),
      name_(name),
      last_rebuild_(scene_->runtime.world.counters.last_rebuild) {}

std::uint32_t Field::look_up() {
    if (scene_ == nullptr) return 0;
    const detail::Components& components = scene_->runtime.components;
    // A restore or a reload may have made the component anew, or given it other channels.
    if (const std::uint64_t last_rebuild = scene_->runtime.world.counters.last_rebuild;
        last_rebuild_ != last_rebuild) {
        const bool follows_name = detail::SlotHandle(component_).follows_name();
        const detail::ComponentIndex same = components.find_id(tagged_of(component_.id()).bits());
        if (same != 0 && !follows_name) component_ = components.handle(same);
        // One that is missing may come back in a rollback.
        if (same != 0 || follows_name) last_rebuild_ = last_rebuild;
        stamp_ = 0;
    }
    const detail::ComponentIndex found = components.find(component_);
    if (found != 0 && std::exchange(stamp_, components.row(found).object_stamp) !=
                          components.row(found).object_stamp) {
        state_ = symbol_ = 0;
        input_ = nullptr;
    }
    return found;
}

// A miss is not kept, since the component's factory may be still to run.
std::uint32_t Field::look_up_input() {
    const detail::ComponentIndex found = look_up();
    if (found == 0 || symbol_ != 0) return found;
    const detail::ChannelSet& type = scene_->runtime.components.type(found);
    const detail::Symbol symbol =
        type.any_input ? scene_->runtime.texts.intern(name_) : scene_->runtime.texts.find(name_);
    // An instance's output has an input too, but that is for its own scripts.
    const detail::OutputChannel* port = type.ports ? type.declared_output(symbol) : nullptr;
    if (port != nullptr && (*type.ports)[port->index] == detail::Direction::output) return 0;
    input_ = scene_->runtime.components.find_input(found, symbol);
    // Nothing keeps the name of an input that is taken as any other.
    if (input_ != nullptr && !(type.any_input && input_ == &*type.any_input)) symbol_ = symbol;
    return input_ != nullptr ? found : 0;
}

std::optional<Payload> Field::get() {
    const detail::ComponentIndex found = look_up();
    if (found == 0) return std::nullopt;
    const detail::Runtime& runtime = scene_->runtime;
    if (runtime.components.probe != nullptr) runtime.components.probe->read(found, name_);
    const detail::OutputIndex output =
        state_ != 0 ? state_ : runtime.components.existing_output(found, runtime.texts.find(name_));
    // A rollback takes back an output that was added in play, and may move what is attached.
    const detail::ChannelSet& type = runtime.components.type(found);
    if (runtime.world.outputs[output].is_state() && !type.has_any_output &&
        !runtime.components.row(found).is_attached)
        state_ = output;
    const detail::Value state =
        output != 0 ? runtime.world.outputs[output].state() : type.any_first;
    return state.is_blank() ? std::nullopt : std::optional(Payload(runtime.texts.payload(state)));
}

bool Field::set(Payload payload) {
    const detail::ComponentIndex found = look_up_input();
    if (found == 0) return false;
    scene_->runtime.dispatcher.send(
        {found, input_, symbol_ != 0 ? symbol_ : scene_->runtime.texts.find(name_)},
        tagged_of(payload));
    return true;
}

std::string_view Field::input_type() {
    return look_up_input() != 0 ? std::string_view(input_->payload_type) : "";
}

}  // namespace lw
