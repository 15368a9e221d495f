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

/// An empty number is a slip here, rather than 0.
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

/// Names and values, written as a level would write them.
using PropertyValues = std::vector<std::pair<std::string, std::string>>;

/// What a level says about one component. It lasts until the factory that was given it returns.
class Properties {
public:
    /// The component that is being made.
    [[nodiscard]] Component self() const;

    /// Whether a restore, a reload or streaming is making it again. What the factory then emits,
    /// sends, spawns, loads or sets an alarm for is dropped, since that comes back by itself.
    [[nodiscard]] bool is_made_again() const;

    /// The property, or else the default that the type declares. If there is neither, or the text
    /// is no `T`, the load fails with an error at its place, and the factory goes on with `T{}`.
    ///
    /// A `Component` follows its name, as `@Name` does in a script, and so do the `Field`s and
    /// subscriptions that are made from it. It is an error if no component has the name yet.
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

    /// For a property that the type does not declare.
    template <class T>
    [[nodiscard]] T get(std::string_view name, T fallback) const {
        return has(name) ? get<T>(name) : std::move(fallback);
    }

    /// The name that `get<Component>` follows, even while no component has it: in a prefab, the
    /// whole path, such as `North/Door`. It is an ID if the engine gave one, and "" for none.
    [[nodiscard]] std::string component_name(std::string_view name) const;

    /// Whether the level gives it.
    [[nodiscard]] bool has(std::string_view name) const;

    /// All that it gives a value, in the order written. The views last as long as this.
    [[nodiscard]] std::vector<std::string_view> names() const;

    /// Calls `visit(std::string_view)` for each of the `names`, and allocates nothing.
    template <class Visit>
    void for_each_name(Visit visit) const {
        std::size_t position = 0;
        while (const auto name = next_name(position)) visit(*name);
    }

    /// Where the component is in the scene: in a prefab, composed with its instances' transforms.
    /// At the origin if nothing says otherwise.
    [[nodiscard]] Transform transform() const;

    /// The prefab that the property names, for this component to spawn; none if it is "". The
    /// component's transform, and the properties that its type does not declare, are the arguments.
    /// What is spawned from it is unloaded with this component's level, and a reset of its instance
    /// destroys that.
    [[nodiscard]] Prefab prefab(std::string_view name) const;

    /// Where the path in the property leads from the file that it is written in. It starts with
    /// `Options::root`, and the file need not exist.
    [[nodiscard]] std::string path(std::string_view name) const;

    /// What `read(const DataFile&, std::vector<Diagnostic>&)` makes of the file that the property
    /// names, from the level's folder. It is called once for all components of the type, and each
    /// gets a copy, so return a shared pointer. Nothing if there are errors, which fail the load.
    /// When the file changes, a reload makes the component again.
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

    /// Room for `count` objects of plain data, each a `T()` at first. The scene owns it, and a
    /// snapshot copies it with no call to a hook; see `Type::plain`. It stays at its address for
    /// as long as the component's object lives. A `Component` or a `StoredPayload` is plain data,
    /// and a pointer to anything that play can free is not.
    template <class T>
    [[nodiscard]] std::span<T> data(std::size_t count = 1) const {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
        T* const first = static_cast<T*>(allocate_data(count * sizeof(T)));
        for (std::size_t at = 0; at < count; ++at) new (first + at) T();
        return {first, count};
    }

    /// Fails the load, with an error at the property. `reason` is for the level's designer.
    void refuse(std::string_view name, std::string_view reason) const;

    /// Channels of this component alone, such as one for each of its properties. A name that it has
    /// already is left as it is. The inputs go to the type's `added_inputs`.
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
