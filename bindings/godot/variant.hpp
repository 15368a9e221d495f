#pragma once

// Godot's values. Methods are called by name, so no hash of one Godot's API is compiled in.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"

namespace lw::godot {

using ObjectId = GDObjectInstanceID;
using Type = GDExtensionVariantType;

/// Godot's `String` or `StringName`. Each is one pointer.
template <Type Kind>
class Text {
public:
    explicit Text(std::string_view utf8) {
        if constexpr (Kind == GDEXTENSION_VARIANT_TYPE_STRING) {
            engine.new_string(pointer(), utf8.data(), std::ssize(utf8));
        } else {
            engine.new_name(pointer(), utf8.data(), std::ssize(utf8));
        }
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { engine.destructor(Kind)(pointer()); }

    [[nodiscard]] void* pointer() const { return &bits_; }

private:
    mutable std::uintptr_t bits_ = 0;
};

using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using Name = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

class Variant;
using Arguments = std::span<const Variant>;

class Variant {
public:
    Variant() = default;
    Variant(bool truth);
    Variant(std::int64_t number);
    Variant(double number);
    Variant(std::string_view text);
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}

    Variant(const Variant& other) { engine.copy_variant(pointer(), other.pointer()); }
    Variant(Variant&& other) noexcept { bits_.swap(other.bits_); }
    Variant& operator=(Variant other) noexcept;
    ~Variant() { engine.destroy_variant(pointer()); }

    /// From a bare value of that type. `NIL` stands for a variant, as in Godot's own calls.
    static Variant wrap(Type type, const void* value);
    static std::vector<Variant> copies(const GDExtensionConstVariantPtr* variants,
                                       GDExtensionInt count);
    static Variant construct(Type type, Arguments arguments);
    static Variant call_static(Type type, std::string_view method, Arguments arguments);
    /// Null if it has been freed.
    static Variant of_object(ObjectId id);
    static Variant singleton(std::string_view name);

    /// The reverse of `wrap`. The value at `room` must be empty.
    void unwrap(Type type, void* room) const;

    [[nodiscard]] Type type() const { return engine.type_of(pointer()); }
    [[nodiscard]] bool truth() const { return engine.booleanize(pointer()) != 0; }
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string text() const;
    /// 0 unless it is an object that has not been freed.
    [[nodiscard]] ObjectId id() const;

    /// Of an array or a vector. It is empty for what has no items.
    [[nodiscard]] std::vector<Variant> items() const;
    /// Of a dictionary.
    [[nodiscard]] Variant at(const char* key) const;
    [[nodiscard]] Variant get(std::string_view property) const;
    [[nodiscard]] bool set(std::string_view property, const Variant& value) const;

    /// Nothing if Godot refuses the call.
    [[nodiscard]] std::optional<Variant> try_call(std::string_view method,
                                                  Arguments arguments) const;
    /// Null if Godot refuses the call.
    template <class... Values>
    [[nodiscard]] Variant ask(std::string_view method, const Values&... values) const {
        const std::array<Variant, sizeof...(Values)> arguments{Variant(values)...};
        return try_call(method, arguments).value_or(Variant());
    }
    template <class... Values>
    void call(std::string_view method, const Values&... values) const {
        static_cast<void>(ask(method, values...));
    }

    [[nodiscard]] void* pointer() const { return bits_.data(); }

private:
    /// Only a debug build of Godot notices this by itself.
    [[nodiscard]] bool is_freed() const {
        return type() == GDEXTENSION_VARIANT_TYPE_OBJECT && id() == 0;
    }

    /// There is room for a Godot with double precision. All zeros are null.
    mutable std::array<std::uint64_t, 5> bits_ = {};
};

}  // namespace lw::godot
