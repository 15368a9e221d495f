#pragma once

// A scene holds components, and the scripts that wire their outputs to their inputs.
//
// One emission is one *wave*. First every operator that it reaches is updated, once. Then the pipes
// deliver, in the order written, and only then does your code run. Whatever your handlers emit
// waits in a queue, first in, first out, and the outermost call returns when that queue is empty.
// The same calls in the same order always give the same deliveries.
//
// A scene belongs to one thread at a time. It never prints or exits: faults, and exceptions from
// your handlers, go to `on_diagnostic`, and the scene plays on.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <levelwire/connection.hpp>
#include <levelwire/level.hpp>
#include <levelwire/limits.hpp>
#include <levelwire/type.hpp>

namespace lw {

struct Options {
    /// IDs derive from it and from the components' names.
    std::uint64_t seed = 0;
    Limits limits = {};
    /// The type that stands in for those that are not defined. With none, such a tag is an error.
    std::string fallback_type = {};
    /// Whether a `@Name` that no component has gets one of the fallback type.
    bool invent_components = false;
};

class Scene {
public:
    explicit Scene(Options options = {});
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    // Types

    /// Makes `name` a tag that levels can use. An `Object` with no default constructor needs a
    /// factory.
    template <class Object = void>
    Type<Object> define(std::string_view name) {
        Type<Object> type(*core_, add_type(name, !std::is_void_v<Object>));
        if constexpr (std::is_default_constructible_v<Object>) {
            type.factory([](const Properties& /*properties*/) { return Object(); });
        }
        return type;
    }

    template <class Object, class Make>
    Type<Object> define(std::string_view name, Make factory) {
        return Type<Object>(*core_, add_type(name, true)).factory(std::move(factory));
    }

    // Levels. Paths are UTF-8, and one that ends in `.script` is a script with no level around it.

    /// Changes nothing and reports nothing.
    [[nodiscard]] LevelFile read(std::string_view path) const;
    /// As if the file at `path` held `text`.
    [[nodiscard]] LevelFile read(std::string_view path, std::string text) const;

    /// All or nothing. Makes the components, in the order written, and then starts the scripts.
    Level load(const LevelFile& file);
    Level load(std::string_view path) { return load(read(path)); }

    // Components

    /// No component if none has that name.
    [[nodiscard]] Component find(std::string_view name) const;
    /// No component if the payload is no ID. One that has been destroyed is found, but not `alive`.
    [[nodiscard]] Component find_id(Payload id) const;
    [[nodiscard]] bool alive(Component component) const;
    /// "" if it has none or is gone. The view lasts as long as the component.
    [[nodiscard]] std::string_view name(Component component) const;

    /// It receives and emits nothing more, though what it had emitted still arrives. Its object is
    /// destroyed when the outermost call returns, so a handler may destroy its own component.
    void destroy(Component component);

    // Channels

    template <class T, detail::PassesAs<T> Value>
    void emit(Component component, Output<T> output, const Value& value) {
        emit_payload(component, output.channel_, detail::write<T>(value));
    }
    void emit(Component component, Output<> output) {
        emit_payload(component, output.channel_, true);
    }

    /// Nothing if the state has no payload yet. A `Payload` from here lasts until the state
    /// changes.
    template <class T>
    [[nodiscard]] std::optional<T> state(Component component, Output<T> output) const {
        static_assert(!std::is_same_v<T, std::string_view>, "declare the state as std::string");
        std::optional<T> result;
        if (const auto payload = state_payload(component, output.channel_)) {
            detail::read<T>(*core_, *payload, [&](T value) { result = std::move(value); });
        }
        return result;
    }

    // Time

    /// Moves scene time on, and plays what comes due, each at its own time. Not for handlers.
    void tick(double seconds);

    // Subscriptions

    /// Called as the outermost call ends.
    Connection on_diagnostic(std::function<void(const Diagnostic&)> callback);
    /// Called just before a component is destroyed.
    Connection on_removal(std::function<void(Component)> callback);

    /// Lets a handler object to its payload. The warning is placed at the pipe that delivered it,
    /// and each pipe warns once.
    void warn(std::string_view message);

private:
    friend class Playthrough;

    detail::TypeRecord& add_type(std::string_view name, bool needs_factory);
    void emit_payload(Component component, const detail::OutputChannel* channel, Payload payload);
    [[nodiscard]] std::optional<Payload> state_payload(Component component,
                                                       const detail::OutputChannel* channel) const;

    std::unique_ptr<detail::SceneCore> core_;
};

}  // namespace lw
