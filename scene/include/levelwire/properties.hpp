#pragma once

#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <levelwire/data_file.hpp>
#include <levelwire/geometry.hpp>
#include <levelwire/prefab.hpp>

namespace lw {
namespace detail {

class PropertyReader;
using DataReader = Callback<Shared(const DataFile&, std::vector<Diagnostic>&)>;

/// Converts a property's text. An empty text is a mistake for a number here, and does not mean 0.
template <class T>
std::optional<T> read_property(std::string_view text) {
    if constexpr (std::is_same_v<T, bool>) {
        return read_truth_property(text);
    } else if constexpr (std::is_same_v<T, std::string_view>) {
        return text;
    } else {
        return std::is_arithmetic_v<T> && text.empty() ? std::nullopt : Convert<T>::read(text);
    }
}

}  // namespace detail

/// Holds the names and values of properties, as the texts that a level would contain.
using PropertyValues = std::vector<std::pair<std::string, std::string>>;

/// Gives a factory the properties that the level has set for one component. It is valid until the
/// factory returns.
class Properties {
public:
    /// Returns the component that is being created.
    [[nodiscard]] Component self() const;

    /// Returns whether a restore, a reload or streaming is creating the component again. In that
    /// case the scene drops the factory's emissions, sends, spawns, loads and alarms, because it
    /// restores their effects itself.
    [[nodiscard]] bool is_made_again() const;

    /// Returns the property's value, or else the default that the type declares. If there is
    /// neither, or the text does not convert to `T`, the load fails with an error at the property.
    /// The call then returns `T{}`, so the factory can finish.
    ///
    /// `get<Component>` returns a handle that follows the name, as `@Name` does in a script. A
    /// `Field` or a subscription made from that handle follows the name too. It is an error if no
    /// component has the name yet.
    template <class T>
    [[nodiscard]] T get(std::string_view name) const {
        if constexpr (std::is_same_v<T, Component>) {
            return component(name);
        } else {
            const auto text = required_text(name, std::is_same_v<T, bool>);
            auto value = text ? detail::read_property<T>(*text) : T{};
            if (!value) refuse_as(name, Convert<T>::name);
            return value ? *std::move(value) : T{};
        }
    }

    /// Returns the property's value, or `fallback` if the level does not set it. Use this for a
    /// property that the type does not declare.
    template <class T>
    [[nodiscard]] T get(std::string_view name, T fallback) const {
        return has(name) ? get<T>(name) : std::move(fallback);
    }

    /// Returns the name that `get<Component>` follows, even if no component has it now. In a prefab
    /// this is the full path, such as `North/Door`. The result is an ID if the engine passed an ID,
    /// and "" if the property is empty.
    [[nodiscard]] std::string component_name(std::string_view name) const;

    /// Returns whether the level sets the property. A declared default does not count.
    [[nodiscard]] bool has(std::string_view name) const;

    /// Returns the names of all properties that the level gives a value, in the order written. The
    /// views are valid until the factory returns.
    [[nodiscard]] std::vector<std::string_view> names() const;

    /// Calls `visit(std::string_view)` for each of the `names`, without allocating.
    template <class Visit>
    void for_each_name(Visit visit) const {
        std::size_t position = 0;
        while (const auto name = next_name(position)) visit(*name);
    }

    /// Returns the component's transform in the scene, from its `transform` or else its `position`.
    /// For a part of a prefab, this includes the transforms of the instances around it. The default
    /// is the identity, at the origin.
    [[nodiscard]] Transform transform() const;

    /// Returns the prefab that the property names, for this component to spawn. The result converts
    /// to false if the property is "". The prefab's arguments are the component's transform and
    /// those of its properties that its type does not declare.
    ///
    /// Instances spawned from the result are unloaded with this component's level. They are
    /// destroyed when the instance that contains this component is reset.
    [[nodiscard]] Prefab prefab(std::string_view name) const;

    /// Returns the path in the property, resolved relative to the file in which the property is
    /// written. The result starts with `Options::root`. The file at that path need not exist.
    [[nodiscard]] std::string path(std::string_view name) const;

    /// Reads the data file that the property names, at the location that `path` gives. Returns the
    /// result of `read(const DataFile&,
    /// std::vector<Diagnostic>&)`. If there are errors, this returns `std::nullopt` and the load
    /// fails.
    ///
    /// The scene calls `read` once for all components of the type that name the file. Each gets a
    /// copy of the result, so have `read` return a shared pointer. When the file changes, a reload
    /// creates the component again.
    template <class Read>
    [[nodiscard]] auto file(std::string_view name, Read read) const {
        using Made = std::invoke_result_t<Read&, const DataFile&, std::vector<Diagnostic>&>;
        const void* made =
            read_file(name, [&](const DataFile& data, std::vector<Diagnostic>& found) {
                return detail::Shared::of(read(data, found));
            });
        return made != nullptr ? std::optional<Made>(*static_cast<const Made*>(made))
                               : std::nullopt;
    }

    /// Allocates `count` objects of plain data, each initialised to `T()`. The scene owns the
    /// memory, and snapshots copy it without calling a hook; see `Type::plain`. Its address stays
    /// the same as long as the component's object lives.
    ///
    /// The data may contain a `Component` or a `StoredPayload`. It must not contain a pointer to
    /// anything that can be freed during play.
    template <class T>
    [[nodiscard]] std::span<T> data(std::size_t count = 1) const {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
        T* const first = static_cast<T*>(allocate_data(count * sizeof(T)));
        for (std::size_t at = 0; at < count; ++at) new (first + at) T();
        return {first, count};
    }

    /// Fails the load with an error at the property. Word `reason` for the level's designer.
    void refuse(std::string_view name, std::string_view reason) const;

    /// These three add a channel to this component only, such as one for each of its properties. A
    /// channel that already exists is left unchanged. Payloads for added inputs go to the type's
    /// `added_inputs` handler.
    void add_input(std::string_view name) const;
    void add_event(std::string_view name) const;
    void add_state(std::string_view name, Payload first) const;

    explicit Properties(detail::PropertyReader& reader) : reader_(&reader) {}

private:
    [[nodiscard]] std::optional<std::string_view> required_text(std::string_view name,
                                                                bool as_truth) const;
    [[nodiscard]] Component component(std::string_view name) const;
    [[nodiscard]] const void* read_file(std::string_view name,
                                        const detail::DataReader& read) const;
    /// Moves `position` past the name that it returns.
    [[nodiscard]] std::optional<std::string_view> next_name(std::size_t& position) const;
    [[nodiscard]] void* allocate_data(std::size_t bytes) const;
    void refuse_as(std::string_view name, std::string_view type) const;

    detail::PropertyReader* reader_;
};

}  // namespace lw
