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

/// Names an output that a type declares, for as long as its scene lives. `T` is what it carries; an
/// `Output<>` has nothing to say, and carries 1.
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

/// Declares what the components of a type have. The scene keeps the declarations; this only refers
/// to them. Declare all before the first such component exists: a late or repeated declaration is
/// reported as an error, and has no effect.
///
/// `Object` is what each component keeps, if anything: your class, or your engine's entity handle.
/// A handler's first parameter is that object or the `Component`, as it prefers, so a member
/// function is a handler too. The scene keeps handlers, and copies names and descriptions. A
/// description is one line, for level designers.
template <class Object = void>
class Type {
public:
    /// `make(const Properties&)` returns a component's object, which the scene destroys with the
    /// component. A state that it emits from `self()` is that state's first payload. If it throws,
    /// the load or spawn fails.
    template <class Make>
    Type& factory(Make make) {
        detail::declare_factory(*record_, detail::factory<Object>(std::move(make)));
        return *this;
    }

    /// For the schema.
    Type& describe(std::string_view description) {
        detail::declare_description(*record_, description);
        return *this;
    }

    /// A level that gives it a value that is no `T` does not load. Infinity is no number here.
    template <class T>
    Type& property(std::string_view name, const std::type_identity_t<T>& default_value,
                   std::string_view description = {}) {
        detail::declare_property(
            *record_, {name, Convert<T>::name, description, spell_default<T>(default_value)},
            accepts<T>);
        return *this;
    }

    /// Nor does one that leaves this out.
    template <class T>
    Type& required_property(std::string_view name, std::string_view description = {}) {
        detail::declare_property(*record_, {name, Convert<T>::name, description, {}}, accepts<T>);
        return *this;
    }

    /// `handler(self)` or `handler(self, T payload)`. A payload that is no `T` gives a warning at
    /// its pipe instead of a call.
    template <class Handler>
    Type& input(std::string_view name, Handler handler, std::string_view description = {}) {
        return serve(detail::Serves::input, name, description,
                     detail::adapt<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// An input that emits its payload from an output of this type. It is quicker than a handler
    /// that does the same.
    Type& relay(std::string_view name, Output<Payload> output, std::string_view description = {}) {
        detail::declare_relay(*scene_, *record_, {name, Convert<Payload>::name, description, {}},
                              output.channel_);
        return *this;
    }

    /// Says that each delivery to that declared input counts, as with `add` or `spawn`. A reload
    /// then does not send it a constant again only because that has been tuned.
    Type& cumulative(std::string_view input) {
        detail::declare_cumulative(*record_, input);
        return *this;
    }

    /// For the schema: the engine answers the conditions of that name in this type's files.
    Type& evaluator(std::string_view name) {
        detail::declare_evaluator(*record_, name);
        return *this;
    }

    /// An event emits whenever it is told to.
    template <class T = void>
    Output<T> event(std::string_view name, std::string_view description = {}) {
        return Output<T>(detail::declare_output(
            *record_, {name, detail::type_name<T>(), description, {}}, false));
    }

    /// A state emits only changes, and tells a new link how it stands. With `std::nullopt` it has
    /// no payload until its first emission.
    template <class T>
    Output<T> state(std::string_view name, const std::optional<std::type_identity_t<T>>& first,
                    std::string_view description = {}) {
        std::optional<std::string> text;
        if (first) text = Payload(Convert<T>::write(*first)).text();
        return Output<T>(detail::declare_output(
            *record_, {name, Convert<T>::name, description, std::move(text)}, true));
    }

    /// `handler(self)` is called when the time of `Scene::set_alarm` has come.
    template <class Handler>
    Type& on_alarm(Handler handler) {
        return serve(detail::Serves::alarm, {}, {},
                     detail::adapt<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// `handler(self)` is called for each `Scene::call_when_settled`.
    template <class Handler>
    Type& on_settled(Handler handler) {
        return serve(detail::Serves::settled, {}, {},
                     detail::adapt<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// `handler(self, std::string_view channel, T payload)` takes every input that is not declared.
    template <class Handler>
    Type& any_input(Handler handler) {
        return serve(
            detail::Serves::any_input, {}, {},
            detail::adapt_with_channel<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// The same, but only for the inputs that the factory adds with `Properties::add_input`.
    template <class Handler>
    Type& added_inputs(Handler handler) {
        return serve(
            detail::Serves::added_input, {}, {},
            detail::adapt_with_channel<Object>(*scene_, std::move(handler), Parameters<Handler>{}));
    }

    /// Every output that is not declared is an event.
    Type& any_event() {
        detail::declare_any_event(*record_);
        return *this;
    }

    /// Every output that is not declared is a state with that first payload, as an inventory has a
    /// count of 0 for any item. Emit one by its name.
    Type& any_state(Payload first) {
        detail::declare_any_state(*record_, first);
        return *this;
    }

    /// `handler(self, SavedData&)` puts what the object knows into a save, a snapshot or a reload.
    /// States and the alarm need no hook. If it throws, there is no save.
    template <class Handler>
    Type& on_save(Handler handler) {
        detail::declare_save_hook(
            *record_, detail::save_hook<Object>(std::move(handler), Parameters<Handler>{}));
        return *this;
    }

    /// `handler(self, const SavedData&)` takes that back, into a new object or one that has been
    /// played with since. All components and states are back by then. So is its alarm. It may
    /// set those; its events and sends are dropped. If it throws, the restore fails.
    template <class Handler>
    Type& on_restore(Handler handler) {
        detail::declare_restore_hook(
            *record_, detail::save_hook<Object>(std::move(handler), Parameters<Handler>{}));
        return *this;
    }

    /// Says that all that play changes of such a component is in its states, its alarm and its
    /// `Properties::data`. Snapshots then copy that, and call neither `on_save` nor `on_restore`.
    /// Saves and reloads still call both.
    Type& plain() {
        detail::declare_plain(*record_);
        return *this;
    }

    /// For a `plain` type: `handler(self)` is called after each `roll_back`, when all data is back,
    /// to renew what the object derives from its data, such as a subscription.
    template <class Handler>
    Type& on_roll_back(Handler handler) {
        detail::declare_roll_back_hook(
            *record_, [handler = std::move(handler)](detail::Recipient recipient) mutable {
                detail::call_handler(handler, detail::object_of<Object>(recipient));
            });
        return *this;
    }

    /// `handler(object)` is called just before an object is destroyed, for whatever reason. It is
    /// the destructor of one that has none, such as an engine's entity handle, and must not throw.
    template <class Handler>
    Type& on_release(Handler handler) {
        detail::declare_release_hook(
            *record_, [handler = std::move(handler)](detail::Recipient doomed) mutable {
                detail::call_handler(handler, detail::object_of<Object>(doomed));
            });
        return *this;
    }

    /// Says that a replay has this very type, as `levelwire run` has the stock ones. A `Recording`
    /// then leaves out what its handlers do.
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
