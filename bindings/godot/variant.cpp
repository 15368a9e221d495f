#include "variant.hpp"

namespace lw::godot {
namespace {

std::vector<GDExtensionConstVariantPtr> pointers_to(Arguments arguments) {
    std::vector<GDExtensionConstVariantPtr> pointers;
    pointers.reserve(arguments.size());
    for (const Variant& argument : arguments) pointers.push_back(argument.pointer());
    return pointers;
}

Variant wrap_object(GDExtensionObjectPtr object) {
    if (object == nullptr) return {};
    return Variant::wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object));
}

}  // namespace

Variant::Variant(bool truth) : Variant(wrap(GDEXTENSION_VARIANT_TYPE_BOOL, &truth)) {}

Variant::Variant(std::int64_t number) : Variant(wrap(GDEXTENSION_VARIANT_TYPE_INT, &number)) {}

Variant::Variant(double number) : Variant(wrap(GDEXTENSION_VARIANT_TYPE_FLOAT, &number)) {}

Variant::Variant(std::string_view text)
    : Variant(wrap(GDEXTENSION_VARIANT_TYPE_STRING, String(text).pointer())) {}

Variant& Variant::operator=(Variant other) noexcept {
    bits_.swap(other.bits_);
    return *this;
}

Variant Variant::wrap(Type type, const void* value) {
    Variant made;
    if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
        engine.copy_variant(made.pointer(), value);
    } else {
        engine.wrapper(type)(made.pointer(), const_cast<void*>(value));
    }
    return made;
}

std::vector<Variant> Variant::copies(const GDExtensionConstVariantPtr* variants,
                                     GDExtensionInt count) {
    std::vector<Variant> made;
    made.reserve(count);
    for (const void* variant : std::span(variants, count))
        made.push_back(wrap(GDEXTENSION_VARIANT_TYPE_NIL, variant));
    return made;
}

Variant Variant::construct(Type type, Arguments arguments) {
    Variant made;
    GDExtensionCallError error{};
    engine.construct_variant(type, made.pointer(), pointers_to(arguments).data(),
                             static_cast<std::int32_t>(arguments.size()), &error);
    return made;
}

Variant Variant::call_static(Type type, std::string_view method, Arguments arguments) {
    Variant result;
    GDExtensionCallError error{};
    engine.call_static(type, Name(method).pointer(), pointers_to(arguments).data(),
                       std::ssize(arguments), result.pointer(), &error);
    return result;
}

Variant Variant::of_object(ObjectId id) { return wrap_object(engine.object_from_id(id)); }

Variant Variant::singleton(std::string_view name) {
    return wrap_object(engine.singleton(Name(name).pointer()));
}

void Variant::unwrap(Type type, void* room) const {
    if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
        engine.copy_variant(room, pointer());
    } else {
        engine.unwrapper(type)(room, pointer());
    }
}

std::int64_t Variant::integer() const {
    std::int64_t number = 0;
    if (type() == GDEXTENSION_VARIANT_TYPE_INT) unwrap(type(), &number);
    return number;
}

double Variant::number() const {
    auto number = static_cast<double>(integer());
    if (type() == GDEXTENSION_VARIANT_TYPE_FLOAT) unwrap(type(), &number);
    return number;
}

std::string Variant::text() const {
    const String string("");
    engine.stringify(pointer(), string.pointer());
    std::string utf8(engine.string_to_utf8(string.pointer(), nullptr, 0), '\0');
    engine.string_to_utf8(string.pointer(), utf8.data(), std::ssize(utf8));
    return utf8;
}

ObjectId Variant::id() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return 0;
    const ObjectId id = engine.object_id(pointer());
    return engine.object_from_id(id) != nullptr ? id : 0;
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> found;
    for (;;) {
        Variant item;
        GDExtensionBool is_valid = 0;
        GDExtensionBool is_past_end = 0;
        engine.get_indexed(pointer(), std::ssize(found), item.pointer(), &is_valid, &is_past_end);
        if (is_valid == 0 || is_past_end != 0) return found;
        found.push_back(std::move(item));
    }
}

Variant Variant::at(const char* key) const {
    Variant value;
    GDExtensionBool is_valid = 0;
    engine.get_keyed(pointer(), Variant(key).pointer(), value.pointer(), &is_valid);
    return value;
}

Variant Variant::get(std::string_view property) const {
    if (is_freed()) return {};
    Variant value;
    GDExtensionBool is_valid = 0;
    engine.get_named(pointer(), Name(property).pointer(), value.pointer(), &is_valid);
    return value;
}

bool Variant::set(std::string_view property, const Variant& value) const {
    if (is_freed()) return false;
    GDExtensionBool is_valid = 0;
    engine.set_named(pointer(), Name(property).pointer(), value.pointer(), &is_valid);
    return is_valid != 0;
}

std::optional<Variant> Variant::try_call(std::string_view method, Arguments arguments) const {
    if (is_freed()) return std::nullopt;
    Variant result;
    GDExtensionCallError error{};
    engine.call(pointer(), Name(method).pointer(), pointers_to(arguments).data(),
                std::ssize(arguments), result.pointer(), &error);
    if (error.error != GDEXTENSION_CALL_OK) return std::nullopt;
    return result;
}

}  // namespace lw::godot
