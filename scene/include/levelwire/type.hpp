#pragma once

#include <string_view>
#include <type_traits>
#include <utility>

#include <levelwire/detail/binding.hpp>
#include <levelwire/saved_data.hpp>

namespace lw {

class Scene;
template <class Object>
class Type;

/// Identifies an output that a type has declared. Pass it to `Scene::emit`. It is valid as long as
/// its scene exists. `T` is the payload's type. An `Output<>` has no value to pass, and emits 1.
template <class T = void>
class Output {
public:
    Output() = default;
    explicit Output(detail::OutputKey channel) : channel_(channel) {}

private:
    friend class Scene;
    template <class Object>
    friend class Type;
    detail::OutputKey channel_;
};

/// Declares the properties, channels and hooks of a component type. The scene owns the
/// declarations, and a `Type` only refers to them. Declare everything before the first component of
/// the type exists. A late or repeated declaration is reported as an error and has no effect.
///
/// `Object` is the data that each component keeps, if any: a class of yours, or your engine's
/// entity handle. A handler's first parameter, called `self` below, may be either that object or
/// the `Component`. A member function of `Object` therefore works as a handler.
///
/// The scene keeps the handlers, and copies names and descriptions. A description is one line of
/// help for level designers.
template <class Object = void>
class Type {
public:
    /// Sets the factory. `make(const Properties&)` returns the object for a new component, and the
    /// scene destroys that object with the component. To set a state's first payload, the factory
    /// can emit it from `Properties::self()`. If the factory throws, the load or the spawn fails.
    template <class Make>
    Type& factory(Make make) {
        detail::declare_factory(*record_, detail::factory<Object>(std::move(make)));
        return *this;
    }

    /// Sets the type's description in the schema.
    Type& describe(std::string_view description) {
        detail::declare_description(*record_, description);
        return *this;
    }

    /// Declares a property with a default value. A level does not load if its value for the
    /// property does not convert to `T`. Infinity does not count as a number.
    template <class T>
    Type& property(std::string_view name, const std::type_identity_t<T>& default_value,
                   std::string_view description = {}) {
        detail::declare_property(
            *record_, {name, Convert<T>::name, description, spell_default<T>(default_value)},
            accepts<T>);
        return *this;
    }

    /// Declares a property with no default. A level that leaves this property out does not load.
    template <class T>
    Type& required_property(std::string_view name, std::string_view description = {}) {
        detail::declare_property(*record_, {name, Convert<T>::name, description, {}}, accepts<T>);
        return *this;
    }

    /// Declares an input. The scene calls `handler(self)` or `handler(self, T payload)` for each
    /// delivery. If a payload does not convert to `T`, the scene skips the call and reports a
    /// warning at the pipe.
    template <class Handler>
    Type& input(std::string_view name, Handler handler, std::string_view description = {}) {
        return serve(detail::Serves::input, name, description,
                     detail::adapt<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// Declares an input that emits its payload from `output`, which must belong to this type. This
    /// is faster than a handler that does the same.
    Type& relay(std::string_view name, Output<Payload> output, std::string_view description = {}) {
        detail::declare_relay(*scene_, *record_, {name, Convert<Payload>::name, description, {}},
                              output.channel_);
        return *this;
    }

    /// Marks an input, which must already be declared, as one whose deliveries add up, like `add`
    /// or `spawn`. If a designer edits `@Gold::add <- 100` to 150, a reload then does not deliver
    /// the constant a second time.
    Type& cumulative(std::string_view input) {
        detail::declare_cumulative(*record_, input);
        return *this;
    }

    /// Records in the schema that the engine answers conditions called `name` in this type's data
    /// files.
    Type& evaluator(std::string_view name) {
        detail::declare_evaluator(*record_, name);
        return *this;
    }

    /// Declares an event: an output that emits on every `Scene::emit`, and remembers nothing.
    template <class T = void>
    Output<T> event(std::string_view name, std::string_view description = {}) {
        return Output<T>(detail::declare_output(
            *record_, {name, detail::type_name<T>(), description, {}}, false));
    }

    /// Declares a state: an output that remembers its payload and emits only when that changes. A
    /// script that links to it later gets the current payload. If `first` is `std::nullopt`, the
    /// state has no payload until its first emission.
    template <class T>
    Output<T> state(std::string_view name, const std::optional<std::type_identity_t<T>>& first,
                    std::string_view description = {}) {
        std::optional<std::string> text;
        if (first) text = Payload(Convert<T>::write(*first)).text();
        return Output<T>(detail::declare_output(
            *record_, {name, Convert<T>::name, description, std::move(text)}, true));
    }

    /// The scene calls `handler(self)` when an alarm from `Scene::set_alarm` is due.
    template <class Handler>
    Type& on_alarm(Handler handler) {
        return serve(detail::Serves::alarm, {}, {},
                     detail::adapt<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// The scene calls `handler(self)` for each `Scene::call_when_settled`.
    template <class Handler>
    Type& on_settled(Handler handler) {
        return serve(detail::Serves::settled, {}, {},
                     detail::adapt<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// Accepts inputs of any name. The scene calls `handler(self, std::string_view channel, T
    /// payload)` for every input that is not declared.
    template <class Handler>
    Type& any_input(Handler handler) {
        return serve(
            detail::Serves::any_input, {}, {},
            detail::adapt_with_channel<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// Sets a handler like that of `any_input`, but only for the inputs that the factory adds with
    /// `Properties::add_input`.
    template <class Handler>
    Type& added_inputs(Handler handler) {
        return serve(
            detail::Serves::added_input, {}, {},
            detail::adapt_with_channel<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// Accepts outputs of any name. Every output that is not declared is an event.
    Type& any_event() {
        detail::declare_any_event(*record_);
        return *this;
    }

    /// Accepts outputs of any name. Every output that is not declared is a state that starts with
    /// `first`. For example, an inventory has a count of 0 for any item. Emit such a state by name.
    Type& any_state(Payload first) {
        detail::declare_any_state(*record_, first);
        return *this;
    }

    /// The scene calls `handler(self, SavedData&)` to store the object's data for a save, a
    /// snapshot or a reload. States and the alarm are saved without a hook. If the handler throws,
    /// the save fails.
    template <class Handler>
    Type& on_save(Handler handler) {
        detail::declare_save_hook(
            *record_, detail::save_hook<Object>(std::move(handler), Parameters<Handler>{}));
        return *this;
    }

    /// The scene calls `handler(self, const SavedData&)` to read back what `on_save` stored. The
    /// object may be new, or may have changed since the save.
    ///
    /// All components, all states and this component's alarm are already restored. The handler may
    /// set states and the alarm, but the scene drops any events and sends from it. If the handler
    /// throws, the restore fails.
    template <class Handler>
    Type& on_restore(Handler handler) {
        detail::declare_restore_hook(
            *record_, detail::save_hook<Object>(std::move(handler), Parameters<Handler>{}));
        return *this;
    }

    /// Promises that everything that changes in such a component during play is in its states, its
    /// alarm and its `Properties::data`. Snapshots then copy those directly, and call neither
    /// `on_save` nor `on_restore`. Saves and reloads still call both hooks.
    Type& plain() {
        detail::declare_plain(*record_);
        return *this;
    }

    /// For a `plain` type, the scene calls `handler(self)` after each `roll_back`, once all data is
    /// restored. Use it to rebuild what the object derives from its data, such as a subscription.
    template <class Handler>
    Type& on_roll_back(Handler handler) {
        detail::declare_roll_back_hook(
            *record_, [handler = std::move(handler)](detail::Recipient recipient) mutable {
                detail::call_handler(handler, detail::object_of<Object>(recipient));
            });
        return *this;
    }

    /// The scene calls `handler(object)` just before it destroys an object, for any reason. Use it
    /// to clean up an object that has no destructor, such as an entity handle. It must not throw.
    template <class Handler>
    Type& on_release(Handler handler) {
        detail::declare_release_hook(
            *record_, [handler = std::move(handler)](detail::Recipient doomed) mutable {
                detail::call_handler(handler, detail::object_of<Object>(doomed));
            });
        return *this;
    }

    /// Promises that a replay will have this same type, as `levelwire run` has the stock types. A
    /// `Recording` then leaves out what the type's handlers do, because the replay runs them
    /// itself.
    Type& replayable() {
        detail::declare_replayable(*record_);
        return *this;
    }

private:
    friend class Scene;
    Type(detail::SceneCore& scene, detail::TypeRecord& record) : scene_(&scene), record_(&record) {}

    template <class Handler>
    using Parameters = decltype(detail::parameters_of(std::declval<Handler>()));

    template <class Adapter>
    Type& serve(detail::Serves serves, std::string_view name, std::string_view description,
                Adapter adapter) {
        detail::declare_input(*record_, serves, {name, Adapter::payload_type, description, {}},
                              {Adapter::call, detail::Shared::of(std::move(adapter))});
        return *this;
    }

    template <class T>
    static std::string spell_default(const T& value) {
        if constexpr (std::is_same_v<T, bool>) return value ? "true" : "false";
        return Payload(Convert<T>::write(value)).text();
    }

    template <class T>
    static bool accepts(std::string_view text) {
        if constexpr (std::is_same_v<T, Component>) {
            return true;
        } else {
            return detail::read_property<T>(text).has_value();
        }
    }

    detail::SceneCore* scene_;
    detail::TypeRecord* record_;
};

}  // namespace lw
