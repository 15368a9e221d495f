#include "engine.hpp"

namespace lw::godot {

Engine engine;

bool find_engine(GDExtensionInterfaceGetProcAddress address_of,
                 GDExtensionClassLibraryPtr library) {
    bool has_all = true;
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(address_of(name));
        has_all = has_all && function != nullptr;
    };
    engine.library = library;
    find(engine.print_error, "print_error");
    find(engine.print_warning, "print_warning");
    find(engine.utility_function, "variant_get_ptr_utility_function");
    find(engine.copy_variant, "variant_new_copy");
    find(engine.destroy_variant, "variant_destroy");
    find(engine.construct_variant, "variant_construct");
    find(engine.call, "variant_call");
    find(engine.call_static, "variant_call_static");
    find(engine.get_named, "variant_get_named");
    find(engine.set_named, "variant_set_named");
    find(engine.get_keyed, "variant_get_keyed");
    find(engine.get_indexed, "variant_get_indexed");
    find(engine.type_of, "variant_get_type");
    find(engine.converts, "variant_can_convert_strict");
    find(engine.booleanize, "variant_booleanize");
    find(engine.stringify, "variant_stringify");
    find(engine.object_id, "variant_get_object_instance_id");
    find(engine.wrapper, "get_variant_from_type_constructor");
    find(engine.unwrapper, "get_variant_to_type_constructor");
    find(engine.destructor, "variant_get_ptr_destructor");
    find(engine.new_string, "string_new_with_utf8_chars_and_len2");
    find(engine.string_to_utf8, "string_to_utf8_chars");
    find(engine.new_name, "string_name_new_with_utf8_chars_and_len");
    find(engine.new_callable, "callable_custom_create2");
    find(engine.read_file, "file_access_get_buffer");
    find(engine.singleton, "global_get_singleton");
    find(engine.object_from_id, "object_get_instance_from_id");
    find(engine.set_instance, "object_set_instance");
    find(engine.construct_object, "classdb_construct_object2");
    find(engine.register_class, "classdb_register_extension_class5");
    find(engine.register_method, "classdb_register_extension_class_method");
    find(engine.register_property, "classdb_register_extension_class_property");
    find(engine.register_signal, "classdb_register_extension_class_signal");
    find(engine.unregister_class, "classdb_unregister_extension_class");
    return has_all;
}

}  // namespace lw::godot
