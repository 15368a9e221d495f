#include "class_builder.hpp"

#include <deque>

namespace lw::godot {
namespace {

struct Bound {
    std::optional<Type> result;
    std::vector<Field> parameters;
    Method body;
    std::vector<std::int64_t> defaults;
};

/// Godot keeps pointers to these for as long as the library is loaded.
std::deque<Bound> bound_methods;

/// Fields as Godot wants them described, with the texts that those descriptions point to.
class Descriptions {
public:
    explicit Descriptions(const std::vector<Field>& fields) {
        constexpr std::uint32_t stored_and_shown = 2 | 4;
        constexpr std::uint32_t nil_is_variant = 1 << 17;
        for (const auto& [name, type] : fields) {
            const bool is_any = type == GDEXTENSION_VARIANT_TYPE_NIL;
            all.push_back({type, names_.emplace_back(name).pointer(), no_class_.pointer(), 0,
                           no_hint_.pointer(), stored_and_shown | (is_any ? nil_is_variant : 0)});
        }
    }

    std::vector<GDExtensionPropertyInfo> all;

private:
    std::deque<Name> names_;
    Name no_class_{""};
    String no_hint_{""};
};

GDExtensionObjectPtr create(void* class_name, GDExtensionBool notifies) {
    constexpr std::int64_t postinitialize = 0;
    GDExtensionObjectPtr object = engine.construct_object(Name("Node").pointer());
    const Variant node =
        Variant::wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object));
    engine.set_instance(object, Name(static_cast<const char*>(class_name)).pointer(),
                        std::make_unique<LevelNode>(node).release());
    if (notifies != 0) node.call("notification", postinitialize);
    return object;
}

void call_with_variants(void* method, void* self, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError* error) {
    const Bound& bound = *static_cast<const Bound*>(method);
    const auto most = static_cast<std::int32_t>(bound.parameters.size());
    const auto least = most - static_cast<std::int32_t>(bound.defaults.size());
    if (count < least) return void(*error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least});
    if (count > most) return void(*error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most});

    std::vector<Variant> arguments = Variant::copies(given, count);
    for (auto at = count; at < most; ++at) arguments.emplace_back(bound.defaults[at - least]);
    for (std::int32_t at = 0; at < most; ++at) {
        const Type type = bound.parameters[at].type;
        if (type != GDEXTENSION_VARIANT_TYPE_NIL &&
            engine.converts(arguments[at].type(), type) == 0) {
            return void(*error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, at,
                                  static_cast<std::int32_t>(type)});
        }
    }
    error->error = GDEXTENSION_CALL_OK;
    bound.body(*static_cast<LevelNode*>(self), arguments)
        .unwrap(GDEXTENSION_VARIANT_TYPE_NIL, result);
}

/// Typed GDScript calls in this way.
void call_with_bare_values(void* method, void* self, const GDExtensionConstTypePtr* given,
                           GDExtensionTypePtr result) {
    const Bound& bound = *static_cast<const Bound*>(method);
    std::vector<Variant> arguments;
    arguments.reserve(bound.parameters.size());
    for (const Field& parameter : bound.parameters)
        arguments.push_back(Variant::wrap(parameter.type, given[arguments.size()]));
    const Variant value = bound.body(*static_cast<LevelNode*>(self), arguments);
    if (!bound.result) return;
    // GDScript uses the room again, so it may still hold the result of an earlier call.
    if (bound.result == GDEXTENSION_VARIANT_TYPE_NIL) {
        engine.destroy_variant(result);
    } else if (const auto destroy = engine.destructor(*bound.result)) {
        destroy(result);
    }
    value.unwrap(*bound.result, result);
}

}  // namespace

ClassBuilder::ClassBuilder(const char* name) : name_(name) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    // The editor then has only a placeholder, so no level plays with the scene that is being
    // edited.
    info.is_runtime = 1;
    info.class_userdata = const_cast<char*>(name);
    info.create_instance_func = create;
    info.free_instance_func = [](void* /*class_name*/, void* self) {
        delete static_cast<LevelNode*>(self);
    };
    info.notification_func = [](void* self, std::int32_t what, GDExtensionBool /*is_reversed*/) {
        static_cast<LevelNode*>(self)->notify(what);
    };
    engine.register_class(engine.library, name_.pointer(), Name("Node").pointer(), &info);
}

void ClassBuilder::method(const char* name, std::optional<Type> result,
                          std::vector<Field> parameters, Method body,
                          std::vector<std::int64_t> defaults) const {
    Descriptions arguments(parameters);
    Descriptions returned({{"", result.value_or(GDEXTENSION_VARIANT_TYPE_NIL)}});
    std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    const std::vector<Variant> default_values(defaults.begin(), defaults.end());
    std::vector<GDExtensionVariantPtr> default_pointers;
    default_pointers.reserve(defaults.size());
    for (const Variant& value : default_values) default_pointers.push_back(value.pointer());
    const Name method_name(name);

    GDExtensionClassMethodInfo info{};
    info.name = method_name.pointer();
    info.call_func = call_with_variants;
    info.ptrcall_func = call_with_bare_values;
    info.method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT;
    info.has_return_value = result ? 1 : 0;
    info.return_value_info = returned.all.data();
    info.argument_count = static_cast<std::uint32_t>(parameters.size());
    info.arguments_info = arguments.all.data();
    info.arguments_metadata = metadata.data();
    info.default_argument_count = static_cast<std::uint32_t>(defaults.size());
    info.default_arguments = default_pointers.data();
    bound_methods.push_back({result, std::move(parameters), body, std::move(defaults)});
    info.method_userdata = &bound_methods.back();
    engine.register_method(engine.library, name_.pointer(), &info);
}

void ClassBuilder::property(Field field, Method get, Method set, const char* file_filter) const {
    // With this hint the inspector keeps the path, where the usual one would store a `uid://`.
    constexpr std::uint32_t file_path_hint = 44;
    const std::string getter = std::string("get_") + field.name;
    const std::string setter = std::string("set_") + field.name;
    method(getter.c_str(), field.type, {}, get);
    method(setter.c_str(), std::nullopt, {field}, set);

    Descriptions described({field});
    GDExtensionPropertyInfo& info = described.all.front();
    const String hint(file_filter);
    info.hint = *file_filter != '\0' ? file_path_hint : 0;
    info.hint_string = hint.pointer();
    engine.register_property(engine.library, name_.pointer(), &info, Name(setter).pointer(),
                             Name(getter).pointer());
}

void ClassBuilder::signal(const char* name, const std::vector<Field>& arguments) const {
    engine.register_signal(engine.library, name_.pointer(), Name(name).pointer(),
                           Descriptions(arguments).all.data(), std::ssize(arguments));
}

}  // namespace lw::godot
