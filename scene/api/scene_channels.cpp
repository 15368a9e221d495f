#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <levelwire/detail/search.hpp>
#include <levelwire/scene.hpp>
#include <levelwire/tracing.hpp>

#include "scene_core.hpp"

// The scene's channels.

namespace lw {

using namespace detail;

namespace {

/// It is interned only if the component takes any name, so a misspelt one leaves nothing behind.
Symbol channel_symbol(Texts& texts, std::string_view name, bool takes_any) {
    return takes_any ? texts.intern(name) : texts.find(name);
}

void report_missing(SceneCore& scene, ComponentIndex component, Direction direction,
                    std::string_view name) {
    Dispatcher& dispatcher = scene.runtime.dispatcher;
    dispatcher.run([&] { dispatcher.deliverer().report_missing(component, direction, name); });
}

OutputIndex require_output(SceneCore& scene, ComponentIndex component, std::string_view name) {
    Components& components = scene.runtime.components;
    const OutputIndex output = components.find_output(
        component,
        channel_symbol(scene.runtime.texts, name, components.type(component).has_any_output));
    if (output == 0) report_missing(scene, component, Direction::output, name);
    return output;
}

OutputIndex require_output(SceneCore& scene, SlotHandle handle, OutputKey channel) {
    const OutputIndex output = scene.runtime.components.find_output(handle, channel);
    if (output == 0) report_if_foreign_output(scene.runtime.components, scene.faults, handle);
    return output;
}

/// Null if the handle follows a name, if the output needs care, or if there is none.
LEVELWIRE_INLINE detail::Output* usual_output(
    Runtime& runtime, SlotHandle handle, OutputKey channel,
    std::uint32_t ignored = detail::Output::unplayed_bit) {
    const std::uint32_t index = handle.slot + channel.index;
    if (index >= runtime.world.outputs.size()) [[unlikely]]
        return nullptr;
    detail::Output& output = runtime.world.outputs[index];
    return output.generation == handle.generation && (output.key & ~ignored) == channel.key
               ? &output
               : nullptr;
}

/// This is apart so that the usual `emit` pays nothing for it.
template <class AnyPayload>
LEVELWIRE_NEVER_INLINE void emit_after_miss(SceneCore& scene, SlotHandle handle, OutputKey channel,
                                            AnyPayload payload) {
    const bool is_usual = usual_output(scene.runtime, handle, channel) != nullptr;
    const OutputIndex output =
        is_usual ? handle.slot + channel.index : require_output(scene, handle, channel);
    if (output != 0) scene.runtime.dispatcher.emit(output, payload);
}

/// This is apart so that an emission from a handler saves no registers.
LEVELWIRE_NEVER_INLINE void emit_when_idle(SceneCore& scene, SlotHandle handle, OutputKey channel,
                                           Value payload) {
    Dispatcher& dispatcher = scene.runtime.dispatcher;
    const OutputIndex index = handle.slot + channel.index;
    dispatcher.wave().prefetcher().fetch(index);
    detail::Output* output = usual_output(scene.runtime, handle, channel, 0);
    if (output == nullptr) [[unlikely]]
        return emit_after_miss(scene, handle, channel, payload);
    dispatcher.emit_when_idle(index, *output, payload);
}

std::optional<Payload> payload_in(const Runtime& runtime, Value state) {
    if (state.is_numeric()) return Payload(state.numeric_payload());
    return state.is_blank() ? std::nullopt : std::optional(Payload(runtime.texts.payload(state)));
}

struct Relay {
    Dispatcher& dispatcher;
    std::uint32_t output;

    static void call(void* relay, Recipient to, Value payload) {
        const Relay& self = *static_cast<Relay*>(relay);
        return self.dispatcher.relay(SlotHandle(*to.self).slot + self.output, payload);
    }
};

class SubscriberConnection final : public ConnectionState {
public:
    ~SubscriberConnection() override { subscriber->end(); }
    [[nodiscard]] bool is_connected() const override { return subscriber->is_connected(); }

    const std::shared_ptr<Subscriber> subscriber = std::make_shared<Subscriber>();
};

Connection subscribe(SceneCore& scene, Component source, Component listener, auto find_list,
                     auto hear) {
    auto state = std::make_unique<SubscriberConnection>();
    state->subscriber->find_list = std::move(find_list);
    state->subscriber->hear = [&scene, hear = std::move(hear)](OutputIndex output, Value payload) {
        scene.faults.guarded("a subscriber",
                             [&] { hear(output, Payload(scene.runtime.texts.payload(payload))); });
    };
    const Components& components = scene.runtime.components;
    return scene.runtime.subscriptions.add(state->subscriber, source,
                                           components.row(components.find(listener)).id)
               ? connection_of(std::move(state))
               : Connection();
}

Subscriber::List list_of(OutputIndex output) {
    return output != 0 ? Subscriber::List{Subscription::Kind::output, output} : Subscriber::List();
}

}  // namespace

void detail::declare_relay(SceneCore& scene, TypeRecord& type, const Declaration& input,
                           OutputKey output) {
    if (output.index >= type.output_list.size() ||
        type.output_list[output.index]->key != output.key) {
        return scene.faults.report_misuse(
            fmt::format("the input {} of {} relays to an output that is not of this type",
                        ticked(input.name), ticked(type.type_name)));
    }
    const std::size_t place = type.inputs.size();
    declare_input(type, Serves::input, input,
                  {Relay::call, Shared::of(Relay{scene.runtime.dispatcher, output.index})});
    // The declaration may have been refused.
    if (place < type.inputs.size()) type.inputs[place].passes_to = output.index;
}

std::string_view detail::receiving_channel(SceneCore& scene) {
    return scene.runtime.texts.text(scene.runtime.dispatcher.deliverer().receiving().channel);
}

Tagged detail::unpack(const SceneCore& scene, Value payload) {
    return scene.runtime.texts.payload(payload);
}

const char* detail::scratch_texts(const SceneCore& scene) { return scene.runtime.texts.scratch(); }

void detail::refuse_payload(SceneCore& scene, Value payload) {
    scene.runtime.dispatcher.deliverer().report_refusal(payload);
}

void detail::refuse_for_subscriber(SceneCore& scene, std::string_view type, Payload payload) {
    scene.faults.report(code::payload_refused,
                        fmt::format("a subscriber needs {}, but got {}", with_article(type),
                                    in_quotes(payload.text())));
}

std::optional<Component> detail::read_component(const SceneCore& scene, Payload payload) {
    return payload.truth() ? scene.runtime.components.handle_of(payload) : Component();
}

Component detail::current(const SceneCore& scene, Component component) {
    return scene.runtime.components.current(component);
}

LEVELWIRE_NEVER_INLINE void detail::emit_value(SceneCore& scene, SlotHandle handle,
                                               OutputKey channel, Value payload) {
    if (scene.runtime.dispatcher.is_idle()) return emit_when_idle(scene, handle, channel, payload);
    detail::Output* output = usual_output(scene.runtime, handle, channel, 0);
    if (output == nullptr) [[unlikely]]
        return emit_after_miss(scene, handle, channel, payload);
    scene.runtime.dispatcher.emit_when_busy(handle.slot + channel.index, *output, payload);
}

void detail::emit_other(SceneCore& scene, SlotHandle handle, OutputKey channel, Payload payload) {
    Runtime& runtime = scene.runtime;
    const Tagged given = tagged_of(payload);
    // The ID of a component that is there has its symbol already.
    const Symbol id = given.kind() == Tagged::Kind::id ? runtime.texts.find_id(given.bits()) : 0;
    if (id == 0) return emit_after_miss(scene, handle, channel, given);
    emit_value(scene, handle, channel, Value::tagged(Value::Tag::id, id));
}

void Scene::emit_named(Component component, std::string_view output, Payload payload) {
    const ComponentIndex found = core_->runtime.components.find(component);
    if (const OutputIndex index = found != 0 ? require_output(*core_, found, output) : 0)
        core_->runtime.dispatcher.emit(index, tagged_of(payload));
}

void Scene::join_emissions(void (*call)(void*), void* emissions) {
    core_->runtime.dispatcher.emit_together(
        [&] { core_->faults.guarded("`emit_together`", [&] { call(emissions); }); });
}

void Scene::post_payload(Component component, Channel channel, Payload payload) {
    core_->mailbox.post(SlotHandle(component), channel, tagged_of(payload));
}

void Scene::send_payload(Component component, std::string_view input, Payload payload) {
    const Components& components = core_->runtime.components;
    const ComponentIndex found = components.find(component);
    if (found == 0) return;
    const Symbol channel =
        channel_symbol(core_->runtime.texts, input, components.type(found).any_input.has_value());
    const InputChannel* handler = components.find_input(found, channel);
    if (handler == nullptr) return report_missing(*core_, found, Direction::input, input);
    core_->runtime.dispatcher.send({found, handler, channel}, tagged_of(payload));
}

std::optional<Payload> Scene::state_payload(Component component, Channel channel) const {
    Runtime& runtime = core_->runtime;
    const detail::Output* output = usual_output(runtime, SlotHandle(component), channel);
    if (output == nullptr) {
        output =
            &runtime.world.outputs[runtime.components.find_output(SlotHandle(component), channel)];
    }
    return payload_in(runtime, output->state());
}

std::optional<Payload> Scene::named_state(Component component, std::string_view output) const {
    const Runtime& runtime = core_->runtime;
    const ComponentIndex found = runtime.components.find(component);
    if (found == 0) return std::nullopt;
    if (runtime.components.probe != nullptr) runtime.components.probe->read(found, output);
    return payload_in(runtime, runtime.components.state(found, runtime.texts.find(output)));
}

StoredPayload Scene::store(Payload payload) {
    StoredPayload stored;
    stored.bits_ = core_->runtime.texts.keep(tagged_of(payload)).bits();
    return stored;
}

Payload Scene::read_stored(StoredPayload stored) const {
    return Payload(core_->runtime.texts.payload(Value::of_bits(stored.bits_)));
}

void Scene::warn(std::string_view message) {
    core_->faults.report(code::payload_refused, std::string(message));
}

void Scene::report(const Diagnostic& diagnostic) {
    core_->runtime.dispatcher.run([&] { core_->runtime.report.adopt({diagnostic}); });
}

void Scene::add_trace_step(Component component, std::string_view step, const Place& place) {
    Dispatcher& dispatcher = core_->runtime.dispatcher;
    Tracer* tracer = dispatcher.deliverer().tracer();
    const ComponentIndex found = tracer != nullptr ? core_->runtime.components.find(component) : 0;
    if (found == 0 || dispatcher.is_silent()) return;
    dispatcher.run([&] {
        tracer->note({.kind = Trace::Kind::step,
                      .cause = tracer->cause,
                      .component = found,
                      .detail = std::string(step),
                      .place = &place});
    });
}

bool is_traced(Scene& scene) {
    return detail::core_of(scene).runtime.dispatcher.deliverer().is_traced();
}

void add_trace_drop(Scene& scene, Component component, Payload payload, std::string_view reason) {
    detail::Runtime& runtime = detail::core_of(scene).runtime;
    Tracer* tracer = runtime.dispatcher.deliverer().tracer();
    const ComponentIndex found = tracer != nullptr ? runtime.components.find(component) : 0;
    if (found == 0 || runtime.dispatcher.is_silent()) return;
    runtime.dispatcher.run([&] {
        tracer->note({.kind = Trace::Kind::drop,
                      .cause = tracer->cause,
                      .component = found,
                      .payload = runtime.texts.keep(tagged_of(payload)),
                      .detail = std::string(reason)});
    });
}

Connection Scene::connect_payload(Component component, Channel channel,
                                  Callback<void(Payload)> callback, Component listener) {
    return subscribe(
        *core_, component, listener,
        [core = core_, channel](ComponentIndex source) {
            return list_of(require_output(
                *core, SlotHandle(core->runtime.components.handle(source)), channel));
        },
        [callback = std::move(callback)](OutputIndex /*output*/, Payload payload) {
            callback(payload);
        });
}

Connection Scene::connect(Component component, std::string_view output,
                          Callback<void(Payload)> callback, Component listener) {
    return subscribe(
        *core_, component, listener,
        [core = core_, name = std::string(output)](ComponentIndex source) {
            return list_of(require_output(*core, source, name));
        },
        [callback = std::move(callback)](OutputIndex /*output*/, Payload payload) {
            callback(payload);
        });
}

Connection Scene::connect_events(Component component,
                                 Callback<void(std::string_view output, Payload)> callback,
                                 Component listener) {
    return subscribe(
        *core_, component, listener,
        [](ComponentIndex source) {
            return Subscriber::List{Subscription::Kind::events, source};
        },
        [core = core_, callback = std::move(callback)](OutputIndex output, Payload payload) {
            callback(core->runtime.components.output_name(output), payload);
        });
}

}  // namespace lw
