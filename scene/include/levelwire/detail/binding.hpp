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

struct SavedFields;
struct TypeRecord;

struct Declaration {
    std::string_view name;
    std::string_view type;
    std::string_view description;
    std::optional<std::string> default_text;
};

using Factory = Callback<void(const Properties&, Recipient)>;

/// How a type's objects are kept.
struct ObjectLayout {
    void (*destroy)(Recipient) = nullptr;  ///< Null if it has no objects.
    std::size_t size =
        0;  ///< 0 if they lie in their recipients. If not, the scene finds room for them.
    std::size_t alignment = 0;
};

using SaveHook = Callback<void(Recipient, SavedData&)>;

/// What a handler is for.
enum class Serves { input, any_input, added_input, alarm, settled };

void declare_factory(TypeRecord& type, Factory factory);
void declare_property(TypeRecord& type, Declaration property, bool (*accepts)(std::string_view));
void declare_input(TypeRecord& type, Serves serves, const Declaration& input, Receiver receiver);
void declare_relay(SceneCore& scene, TypeRecord& type, const Declaration& input, OutputKey output);
void declare_description(TypeRecord& type, std::string_view description);
OutputKey declare_output(TypeRecord& type, Declaration output, bool is_state);
void declare_save_hook(TypeRecord& type, SaveHook hook);
void declare_restore_hook(TypeRecord& type, SaveHook hook);
void declare_release_hook(TypeRecord& type, Callback<void(Recipient)> hook);
void declare_roll_back_hook(TypeRecord& type, Callback<void(Recipient)> hook);
void declare_plain(TypeRecord& type);
void declare_cumulative(TypeRecord& type, std::string_view input);
void declare_evaluator(TypeRecord& type, std::string_view name);
void declare_any_event(TypeRecord& type);
void declare_any_state(TypeRecord& type, Payload first);
void declare_replayable(TypeRecord& type);

/// The payload is no text.
void emit_value(SceneCore& scene, SlotHandle handle, OutputKey channel, Value payload);
void emit_other(SceneCore& scene, SlotHandle handle, OutputKey channel, Payload payload);

/// For a truth or a number the test is made as the engine compiles.
LEVELWIRE_INLINE void emit(SceneCore& scene, SlotHandle handle, OutputKey channel,
                           Payload payload) {
    if (tagged_of(payload).is_numeric())
        return emit_value(scene, handle, channel, Value::of_numeric(tagged_of(payload)));
    emit_other(scene, handle, channel, payload);
}

// About the delivery that is going on.
std::string_view receiving_channel(SceneCore& scene);
void refuse_payload(SceneCore& scene, Value payload);
/// It lasts until the handler returns.
Tagged unpack(const SceneCore& scene, Value payload);
/// Where joined texts lie.
const char* scratch_texts(const SceneCore& scene);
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
template <class Given, class T>
concept PassesAs =
    (std::is_same_v<T, bool> && std::is_same_v<Given, bool>) || (Integer<T> && Integer<Given>) ||
    (std::is_floating_point_v<T> && (std::is_floating_point_v<Given> || Integer<Given>)) ||
    (!std::is_arithmetic_v<T> && std::is_convertible_v<const Given&, T>) ||
    (std::is_same_v<T, std::string> && std::is_same_v<Given, std::string_view>) ||
    (std::is_same_v<T, Payload> && requires(const Given& value) { Convert<Given>::write(value); });

/// The result converts to a `Payload`, and must outlive it.
template <class T, class Given>
auto write(const Given& value) {
    if constexpr (std::is_arithmetic_v<T> ||
                  (std::is_same_v<T, Payload> && requires { Convert<Given>::write(value); })) {
        return Convert<Given>::write(value);
    } else {
        return Convert<T>::write(value);
    }
}

Component current(const SceneCore& scene, Component component);

/// The same, but a handle that follows a name stands for the component that has the name now.
template <class T, class Given>
auto write(const SceneCore& scene, const Given& value) {
    if constexpr (std::is_same_v<Given, Component>) {
        return write<T>(SlotHandle(value).follows_name() ? current(scene, value) : value);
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
    sizeof(Object) <= sizeof(ObjectRoom) && std::is_trivially_destructible_v<Object>;

template <class Object>
Object& object_of(Recipient recipient) {
    if constexpr (fits_in_place<Object>) {
        return *std::launder(reinterpret_cast<Object*>(recipient.object->bytes.data()));
    } else {
        return *static_cast<Object*>(object_of<void*>(recipient));
    }
}

template <class Object, class Make>
Factory factory(Make make) {
    return [make = std::move(make)](const Properties& properties, Recipient made) mutable {
        if constexpr (fits_in_place<Object>) {
            new (made.object->bytes.data()) Object(make(properties));
        } else {
            ::new (object_of<void*>(made)) Object(make(properties));
        }
    };
}

template <class Object>
ObjectLayout layout_of() {
    if constexpr (std::is_void_v<Object>) {
        return {};
    } else if constexpr (fits_in_place<Object>) {
        return {[](Recipient /*doomed*/) {}};
    } else {
        return {[](Recipient doomed) { object_of<Object>(doomed).~Object(); }, sizeof(Object),
                alignof(Object)};
    }
}

/// A handler's first argument: the component, or its object.
template <class Object, class Self>
decltype(auto) self_of(Recipient recipient) {
    if constexpr (std::is_same_v<Self, Component>) {
        return Component(*recipient.self);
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
    const char* scratch = scratch_texts(scene);

    static constexpr std::string_view payload_type = type_name<T>();

    static void call(void* adapter, Recipient to, Value payload) {
        Adapter& self = *static_cast<Adapter*>(adapter);
        // What needs no converting goes straight through, with nothing saved on the stack.
        if constexpr (std::is_void_v<T>) {
            return self.invoke(to);
        } else if constexpr (std::is_same_v<T, bool>) {
            return self.invoke(to, !payload.is_false());
        } else if constexpr (std::is_same_v<T, double>) {
            if (payload.is_numeric()) [[likely]]
                return self.invoke(to, payload.number());
        } else if constexpr (std::is_same_v<T, Payload>) {
            if (payload.is_numeric()) [[likely]]
                return self.invoke(to, Payload(payload.numeric_payload()));
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            if (payload.has(Value::Tag::scratch))
                return self.invoke(to, payload.text_in(self.scratch));
        }
        if constexpr (!std::is_void_v<T>) return convert(self, to, payload);
    }

    LEVELWIRE_NEVER_INLINE static void convert(Adapter& self, Recipient to, Value payload) {
        const auto use = [&](auto&& value) {
            self.invoke(to, std::forward<decltype(value)>(value));
        };
        if (!read<T>(self.scene, Payload(unpack(self.scene, payload)), use))
            refuse_payload(self.scene, payload);
    }

    template <class... Argument>
    void invoke(Recipient to, Argument&&... argument) {
        if constexpr (TakesChannel) {
            call_handler(handler, self_of<Object, Self>(to), receiving_channel(scene),
                         std::forward<Argument>(argument)...);
        } else {
            call_handler(handler, self_of<Object, Self>(to), std::forward<Argument>(argument)...);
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
    return [handler = std::move(handler)](Recipient recipient, SavedData& data) mutable {
        call_handler(handler, self_of<Object, Self>(recipient), data);
    };
}

template <class Object, class Handler, class Self, class T>
auto adapt_with_channel(SceneCore& scene, Handler handler,
                        ParameterList<Self, std::string_view, T> /*list*/) {
    return Adapter<Object, Handler, true, Self, T>{scene, std::move(handler)};
}

}  // namespace lw::detail
