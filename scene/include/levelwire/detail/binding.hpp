#pragma once

// Joins typed engine code to the library behind the headers. Nothing in here is for users.

#include <new>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <levelwire/convert.hpp>
#include <levelwire/detail/hints.hpp>
#include <levelwire/properties.hpp>

namespace lw {
class SavedData;
}

namespace lw::detail {

class SceneCore;
struct OutputChannel;
struct SavedFields;
struct TypeRecord;

struct Declaration {
    std::string_view name;
    std::string_view type;
    std::string_view description;
    std::optional<std::string> default_text;
};

using Factory = Callback<void(const Properties&, Recipient&)>;
using Destroyer = void (*)(Recipient&);
using SaveHook = Callback<void(Recipient&, SavedData&)>;

/// What a handler is for.
enum class Serves { input, any_input, added_input, alarm, settled };

void declare_factory(TypeRecord& type, Factory factory);
void declare_property(TypeRecord& type, Declaration property, bool (*accepts)(std::string_view));
void declare_input(TypeRecord& type, Serves serves, const Declaration& input, Receiver receiver);
void declare_description(TypeRecord& type, std::string_view description);
const OutputChannel* declare_output(TypeRecord& type, Declaration output, bool is_state);
void declare_save_hook(TypeRecord& type, SaveHook hook);
void declare_restore_hook(TypeRecord& type, SaveHook hook);
void declare_release_hook(TypeRecord& type, Callback<void(Recipient&)> hook);
void declare_any_event(TypeRecord& type);
void declare_replayable(TypeRecord& type);

void emit(SceneCore& scene, Seat seat, const OutputChannel* channel, Payload payload);

// About the delivery that is going on.
Tagged receiving_channel(SceneCore& scene);
void refuse_payload(SceneCore& scene, Tagged payload);
void refuse_for_subscriber(SceneCore& scene, std::string_view type, Payload payload);

/// Nothing if the payload is neither an ID nor "".
std::optional<Component> read_component(const SceneCore& scene, Payload payload);

template <class T>
constexpr std::string_view type_name() {
    if constexpr (std::is_void_v<T>) {
        return "none";
    } else {
        return Convert<T>::name;
    }
}

/// Rules out the conversions that C++ makes silently: text to truth, 1.5 to an integer.
template <class Value, class T>
concept PassesAs =
    (std::is_same_v<T, bool> && std::is_same_v<Value, bool>) || (Integer<T> && Integer<Value>) ||
    (std::is_floating_point_v<T> && (std::is_floating_point_v<Value> || Integer<Value>)) ||
    (!std::is_arithmetic_v<T> && std::is_convertible_v<const Value&, T>) ||
    (std::is_same_v<T, std::string> && std::is_same_v<Value, std::string_view>) ||
    (std::is_same_v<T, Payload> && requires(const Value& value) { Convert<Value>::write(value); });

/// The result converts to a `Payload`, and must outlive it.
template <class T, class Value>
auto write(const Value& value) {
    if constexpr (std::is_arithmetic_v<T> ||
                  (std::is_same_v<T, Payload> && requires { Convert<Value>::write(value); })) {
        return Convert<Value>::write(value);
    } else {
        return Convert<T>::write(value);
    }
}

Component current(const SceneCore& scene, Component component);

/// The same, but a handle that follows a name stands for the component that has the name now.
template <class T, class Value>
auto write(const SceneCore& scene, const Value& value) {
    if constexpr (std::is_same_v<Value, Component>) {
        return write<T>(Seat(value).follows_name() ? current(scene, value) : value);
    } else {
        return write<T>(value);
    }
}

template <class T>
std::optional<T> read_as(const SceneCore& scene, const std::optional<Payload>& payload) {
    static_assert(!std::is_same_v<T, std::string_view>, "a view would dangle: use std::string");
    if (!payload) return std::nullopt;
    if constexpr (std::is_same_v<T, Component>) {
        return read_component(scene, *payload);
    } else {
        return Convert<T>::read(*payload);
    }
}

/// Calls `use` with the payload as a `T`. False if it is none.
template <class T, class Use>
bool read(const SceneCore& scene, Payload payload, Use&& use) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        TextBuffer buffer;
        use(text_of(tagged_of(payload), buffer));
        return true;
    } else {
        std::optional<T> value = read_as<T>(scene, payload);
        if (!value) return false;
        use(std::move(*value));
        return true;
    }
}

template <class T, class Subscriber>
Callback<void(Payload)> subscriber(SceneCore& scene, Subscriber callback) {
    if constexpr (std::is_void_v<T>) {
        return [callback = std::move(callback)](Payload /*payload*/) mutable { callback(); };
    } else {
        return [&scene, callback = std::move(callback)](Payload payload) mutable {
            if (!read<T>(scene, payload, callback))
                refuse_for_subscriber(scene, type_name<T>(), payload);
        };
    }
}

template <class... Parameters>
struct ParameterList {};

/// Only for `decltype`. A member function's first parameter is its object.
template <class Result, class... Parameters>
ParameterList<std::remove_cvref_t<Parameters>...> parameters_of(Result (*)(Parameters...));
template <class Result, class Object, class... Parameters>
ParameterList<Object, std::remove_cvref_t<Parameters>...> parameters_of(
    Result (Object::*)(Parameters...));
template <class Result, class Object, class... Parameters>
ParameterList<Object, std::remove_cvref_t<Parameters>...> parameters_of(
    Result (Object::*)(Parameters...) const);

template <class First, class... Rest>
ParameterList<Rest...> without_first(ParameterList<First, Rest...>);
template <class Lambda>
decltype(without_first(parameters_of(&Lambda::operator()))) parameters_of(const Lambda&);

template <class Handler, class Self, class... Arguments>
void call_handler(Handler& handler, Self&& self, Arguments&&... arguments) {
    if constexpr (std::is_member_function_pointer_v<Handler>) {
        (self.*handler)(std::forward<Arguments>(arguments)...);
    } else {
        handler(std::forward<Self>(self), std::forward<Arguments>(arguments)...);
    }
}

template <class Object>
constexpr bool fits_in_place =
    sizeof(Object) <= sizeof(Recipient::object) && std::is_trivially_destructible_v<Object>;

template <class Object>
Object& object_of(Recipient& recipient) {
    if constexpr (fits_in_place<Object>) {
        return *std::launder(reinterpret_cast<Object*>(recipient.object.data()));
    } else {
        return *object_of<Object*>(recipient);
    }
}

template <class Object, class Make>
Factory factory(Make make) {
    return [make = std::move(make)](const Properties& properties, Recipient& made) mutable {
        if constexpr (fits_in_place<Object>) {
            new (made.object.data()) Object(make(properties));
        } else {
            new (made.object.data()) Object*(new Object(make(properties)));
        }
    };
}

/// Null for a type that has no objects.
template <class Object>
Destroyer destroyer() {
    if constexpr (std::is_void_v<Object>) {
        return nullptr;
    } else {
        return []([[maybe_unused]] Recipient& doomed) {
            if constexpr (!fits_in_place<Object>) delete &object_of<Object>(doomed);
        };
    }
}

/// A handler's first argument: the component, or its object.
template <class Object, class Self>
decltype(auto) self_of(Recipient& recipient) {
    if constexpr (std::is_same_v<Self, Component>) {
        return Component(recipient.self);
    } else {
        static_assert(std::is_same_v<Self, Object> || std::is_base_of_v<Self, Object>,
                      "a handler's first parameter is the type's object or an lw::Component");
        return object_of<Object>(recipient);
    }
}

/// Calls a handler that takes `(Self)`, `(Self, T)` or `(Self, std::string_view channel, T)`.
template <class Object, class Handler, bool TakesChannel, class Self, class T = void>
struct Adapter {
    SceneCore& scene;
    Handler handler;

    static constexpr std::string_view payload_type = type_name<T>();

    static void call(void* adapter, Recipient& to, Tagged payload) {
        Adapter& self = *static_cast<Adapter*>(adapter);
        // What needs no converting goes straight through, with nothing saved on the stack.
        if constexpr (std::is_void_v<T>) {
            return self.invoke(to);
        } else if constexpr (std::is_same_v<T, double>) {
            if (payload.is_numeric()) [[likely]]
                return self.invoke(to, payload.number());
            return convert_apart(self, to, payload);
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            if (payload.is_text() && payload.is_true()) [[likely]]
                return self.invoke(to, std::string_view(payload.characters(), payload.size()));
            return convert_apart(self, to, payload);
        } else {
            return self.convert(to, payload);
        }
    }

    LEVELWIRE_NEVER_INLINE static void convert_apart(Adapter& self, Recipient& to, Tagged payload) {
        self.convert(to, payload);
    }

    void convert(Recipient& to, Tagged payload) {
        const auto use = [&](auto&& value) { invoke(to, std::forward<decltype(value)>(value)); };
        if (!read<T>(scene, Payload(payload), use)) refuse_payload(scene, payload);
    }

    template <class... Value>
    void invoke(Recipient& to, Value&&... value) {
        if constexpr (TakesChannel) {
            TextBuffer buffer;
            call_handler(handler, self_of<Object, Self>(to),
                         text_of(receiving_channel(scene), buffer), std::forward<Value>(value)...);
        } else {
            call_handler(handler, self_of<Object, Self>(to), std::forward<Value>(value)...);
        }
    }
};

template <class Object, class Handler, class... Parameters>
auto adapt(SceneCore& scene, Handler handler, ParameterList<Parameters...> /*list*/) {
    static_assert(sizeof...(Parameters) == 1 || sizeof...(Parameters) == 2,
                  "an input's handler takes (self) or (self, payload)");
    return Adapter<Object, Handler, false, Parameters...>{scene, std::move(handler)};
}

template <class Object, class Handler, class Self>
SaveHook save_hook(Handler handler, ParameterList<Self, SavedData> /*list*/) {
    return [handler = std::move(handler)](Recipient& recipient, SavedData& data) mutable {
        call_handler(handler, self_of<Object, Self>(recipient), data);
    };
}

template <class Object, class Handler, class Self, class T>
auto adapt_with_channel(SceneCore& scene, Handler handler,
                        ParameterList<Self, std::string_view, T> /*list*/) {
    return Adapter<Object, Handler, true, Self, T>{scene, std::move(handler)};
}

}  // namespace lw::detail
