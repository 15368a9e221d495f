// The scene's channels.

#include <fmt/format.h>

#include <levelwire/scene.hpp>

#include "scene_core.hpp"

namespace lw {

using namespace detail;

namespace {

// Routing holds these two, and knows nothing of Signals2.

struct OutputSubscribers final : Subscribers {
    Signal<Payload> signal;

    bool notify(const detail::Output& /*output*/, Tagged payload,
                std::span<const Emission> /*events*/) override {
        signal(Payload(payload));
        return !signal.empty();
    }
};

struct EventSubscribers final : Subscribers {
    Signal<std::string_view, Payload> of_each;
    Signal<std::span<const Emission>> of_waves;

    bool notify(const detail::Output& output, Tagged payload,
                std::span<const Emission> events) override {
        of_each(output.name(), Payload(payload));
        if (!events.empty()) of_waves(events);
        return !of_each.empty() || !of_waves.empty();
    }
};

template <class Kind>
Kind& subscribers_in(std::unique_ptr<Subscribers>& subscribers) {
    if (subscribers == nullptr) subscribers = std::make_unique<Kind>();
    return static_cast<Kind&>(*subscribers);
}

/// Who listens is decided when a wave begins, so one that connects during it hears only later ones.
template <class... Arguments>
std::function<void(Arguments...)> from_next_wave(SceneCore& scene,
                                                 Callback<void(Arguments...)> callback) {
    return [&scene, connected_in = scene.router.courier().wave,
            callback = std::move(callback)](Arguments... arguments) {
        if (scene.router.courier().wave != connected_in)
            scene.guarded("a subscriber", [&] { callback(arguments...); });
    };
}

Connection subscribe(SceneCore& scene, detail::Output* output, Callback<void(Payload)> callback) {
    if (output == nullptr) return {};
    output->expect_subscribers();
    return subscribers_in<OutputSubscribers>(output->details().subscribers)
        .signal.connect(from_next_wave(scene, std::move(callback)));
}

template <class... Arguments>
Connection subscribe(SceneCore& scene, Component component,
                     Signal<Arguments...> EventSubscribers::*signal,
                     Callback<void(Arguments...)> callback) {
    return scene.followers.keep_subscribed(
        component, [&scene, signal, callback = std::move(callback)](Component source) {
            ComponentRecord* record = scene.registry.find(source);
            if (record == nullptr) return Connection();
            record->for_each_output([](detail::Output& output) {
                if (!output.is_state) output.expect_subscribers();
            });
            return (subscribers_in<EventSubscribers>(record->extras().event_subscribers).*signal)
                .connect(from_next_wave(scene, callback));
        });
}

void report_missing(SceneCore& scene, const Endpoint& endpoint, Direction direction,
                    std::string_view name) {
    scene.router.run([&] {
        if (const auto where = scene.router.courier().place_for(code::unknown_channel)) {
            report_unknown_channel(endpoint, direction, name, code::unknown_channel, *where,
                                   scene.report);
        }
    });
}

detail::Output* require_output(SceneCore& scene, Component component, std::string_view name) {
    ComponentRecord* record = scene.registry.find(component);
    if (record == nullptr) return nullptr;
    detail::Output* output = record->find_output(name);
    if (output == nullptr) report_missing(scene, *record, Direction::output, name);
    return output;
}

std::optional<Payload> payload_in(const detail::Output* output) {
    if (output == nullptr || output->state().is_blank()) return std::nullopt;
    return Payload(output->state());
}

/// The handle may follow a name. This is apart so that the usual `emit` pays nothing for it.
LEVELWIRE_NEVER_INLINE void emit_after_miss(SceneCore& scene, Seat seat,
                                            const OutputChannel* channel, Payload payload) {
    detail::Output* output = scene.registry.find_output(seat, channel);
    if (output == nullptr) return scene.report_if_foreign_output(seat);
    scene.router.emit(*output, tagged_of(payload));
}

}  // namespace

Tagged detail::receiving_channel(SceneCore& scene) {
    return scene.router.courier().receiving().channel;
}

void detail::refuse_payload(SceneCore& scene, Tagged payload) {
    scene.router.courier().report_refusal(payload);
}

void detail::refuse_for_subscriber(SceneCore& scene, std::string_view type, Payload payload) {
    scene.router.courier().report(
        code::payload_refused, fmt::format("a subscriber needs {}, but got {}", with_article(type),
                                           in_quotes(payload.text())));
}

std::optional<Component> detail::read_component(const SceneCore& scene, Payload payload) {
    return payload.truth() ? scene.registry.handle_of(payload) : Component();
}

Component detail::current(const SceneCore& scene, Component component) {
    return scene.registry.current(component);
}

void detail::emit(SceneCore& scene, Seat seat, const OutputChannel* channel, Payload payload) {
    detail::Output* output = scene.registry.find_output_in_place(seat, channel);
    if (output == nullptr) [[unlikely]]
        return emit_after_miss(scene, seat, channel, payload);
    scene.router.emit(*output, tagged_of(payload));
}

void Scene::emit_named(Component component, std::string_view output, Payload payload) {
    if (auto* found = require_output(*core_, component, output))
        core_->router.emit(*found, tagged_of(payload));
}

void Scene::join_emissions(void (*call)(void*), void* emissions) {
    core_->router.emit_together(
        [&] { core_->guarded("`emit_together`", [&] { call(emissions); }); });
}

void Scene::post_payload(Component component, Channel channel, Payload payload) {
    core_->mailbox.post(Seat(component), channel, tagged_of(payload));
}

void Scene::send_payload(Component component, std::string_view input, Payload payload) {
    ComponentRecord* record = core_->registry.find(component);
    if (record == nullptr) return;
    const InputChannel* found = record->find_input(input);
    if (found == nullptr) return report_missing(*core_, *record, Direction::input, input);
    core_->router.send({record, found, Tagged::of_text(input)}, tagged_of(payload));
}

void Scene::catch_up(Component member, Component group) {
    ComponentRecord* newcomer = core_->registry.find(member);
    ComponentRecord* joined = core_->registry.find(group);
    if (newcomer != nullptr && joined != nullptr) core_->router.catch_up(*newcomer, *joined);
}

std::optional<Payload> Scene::state_payload(Component component, Channel channel) const {
    return payload_in(core_->registry.find_output(Seat(component), channel));
}

std::optional<Payload> Scene::named_state(Component component, std::string_view output) const {
    const ComponentRecord* record = core_->registry.find(component);
    return payload_in(record == nullptr ? nullptr : record->existing_output(output));
}

void Scene::warn(std::string_view message) {
    core_->report_at_cause(code::payload_refused, std::string(message));
}

void Scene::report(const Diagnostic& diagnostic) {
    core_->router.run([&] { core_->report.adopt({diagnostic}); });
}

void Scene::add_trace_step(Component component, std::string_view step, const Place& place) {
    Tracer* tracer = core_->router.courier().tracer();
    const ComponentRecord* record = core_->registry.find(component);
    if (tracer == nullptr || record == nullptr || core_->router.is_silent()) return;
    core_->router.run([&] {
        tracer->note({.kind = Trace::Kind::step,
                      .cause = tracer->cause,
                      .endpoint = record,
                      .detail = std::string(step),
                      .place = &place});
    });
}

Connection Scene::connect_payload(Component component, Channel channel,
                                  Callback<void(Payload)> callback) {
    return core_->followers.keep_subscribed(
        component, [core = core_, channel, callback = std::move(callback)](Component source) {
            detail::Output* output = core->registry.find_output(Seat(source), channel);
            if (output == nullptr) core->report_if_foreign_output(Seat(source));
            return subscribe(*core, output, callback);
        });
}

Connection Scene::connect(Component component, std::string_view output,
                          Callback<void(Payload)> callback) {
    return core_->followers.keep_subscribed(
        component, [core = core_, name = std::string(output),
                    callback = std::move(callback)](Component source) {
            return subscribe(*core, require_output(*core, source, name), callback);
        });
}

Connection Scene::connect_events(Component component,
                                 Callback<void(std::string_view output, Payload)> callback) {
    return subscribe(*core_, component, &EventSubscribers::of_each, std::move(callback));
}

Connection Scene::connect_events_together(Component component,
                                          Callback<void(std::span<const Emission>)> callback) {
    return subscribe(*core_, component, &EventSubscribers::of_waves, std::move(callback));
}

}  // namespace lw
